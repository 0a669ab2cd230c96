from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from embedviz.server.explore.lasso import lasso_rows, lasso_text
from tests.planted import random_space

SPACE = replace(random_space(101, 2), key="model-meaning")


@given(st.sets(st.integers(0, 100), min_size=1))
def test_a_lasso_comes_back_from_its_text(rows):
    assert list(lasso_rows(SPACE, lasso_text(SPACE, np.array(list(rows))))) == sorted(rows)


def test_a_lasso_that_is_cut_short_or_of_another_space_gives_no_words():
    text = lasso_text(SPACE, np.arange(0, 101, 3))
    assert lasso_rows(replace(SPACE, key="model-style"), text) is None
    assert all(lasso_rows(SPACE, text[:length]) is None for length in range(len(text)))
