from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from embedviz.keys import describe, digest


@dataclass(frozen=True)
class Owl:
    wings: int = 2


@dataclass(frozen=True)
class Hawk:
    wings: int = 2


def test_a_key_is_the_start_of_the_sha256_of_sorted_json():
    # printf '{"a": [1, null], "b": "x"}' | sha256sum
    assert digest({"b": "x", "a": (1, None)}) == "2742c95f2d00ab3d46d7"


def test_values_that_differ_have_keys_that_differ():
    numbers = np.zeros(4, np.float32)
    arrays = [numbers, numbers + 1, numbers.reshape(2, 2), numbers.view(np.int32)]
    values = [None, "", "1", 1, 1.5, True, b"1", b"2", [], [1], [[1]], [1, 2], [2, 1], {"a": 1}, {"b": 1}, {"a": 2}]
    values += [*arrays, Owl(), Owl(1), Hawk(), digest, describe]
    assert len({digest(describe(value)) for value in values}) == len(values)


def test_the_same_value_in_another_form_has_the_same_key():
    assert describe((np.int64(1), np.float32(0.5), range(2))) == describe([1, 0.5, (0, 1)])
    assert describe(np.arange(6)[::2]) == describe(np.array([0, 2, 4]))


def test_a_value_with_a_key_stands_as_that_key():
    assert describe([SimpleNamespace(key="abc", more=object())]) == ["abc"]
    with pytest.raises(TypeError, match="empty key"):
        describe(SimpleNamespace(key=""))


@pytest.mark.parametrize("value", [Path("a.txt"), {1, 2}, object(), lambda: 1])
def test_what_does_not_show_all_its_content_is_refused(value):
    with pytest.raises(TypeError, match="cannot be part of a key"):
        describe(value)
