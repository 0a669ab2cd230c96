"""Every page's view comes back from its address."""

from dataclasses import dataclass, fields
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints
from urllib.parse import parse_qs, urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from embedviz.api.view import View
from embedviz.papers.registry import PAPERS
from embedviz.server.start.view import StartView
from embedviz.server.tools import TOOLS
from embedviz.server.train.view import TrainView
from embedviz.tasks.corpora import catalogue_corpus
from tests.people import session_of


@dataclass(frozen=True, kw_only=True)
class ToyView(View):
    word: str | None = None
    share: float = 0.5
    size: Literal[1, 2] = 1
    on: bool = True
    pets: tuple[str, ...] = ("cat",)
    windows: tuple[int, ...] | None = None


def values_of(hint):
    """None is left to the fields' defaults, and no control puts an empty text into a tuple."""
    origin, inner = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return st.one_of(values_of(each) for each in inner if each is not NoneType)
    if origin is tuple:
        return st.lists(values_of(inner[0]).filter(lambda item: item != ""), max_size=3).map(tuple)
    return st.floats(allow_nan=False) if hint is float else st.from_type(hint)


@pytest.mark.parametrize("kind", [ToyView, StartView, *(page.view for page in (*PAPERS.values(), *TOOLS))])
@given(data=st.data())
def test_a_view_comes_back_from_its_address(kind, data):
    hints = get_type_hints(kind)
    chosen = {
        field.name: values_of(hints[field.name]) for field in fields(kind) if field.name not in kind.private_fields
    }
    view = kind(**data.draw(st.fixed_dictionaries({}, optional=chosen)))
    address = urlencode(view.query(), doseq=True)
    assert kind.from_query(parse_qs(address, keep_blank_values=True)) == (view, [])


def test_an_address_holds_only_what_was_chosen():
    assert ToyView().query() == {}
    view = ToyView(on=False, pets=(), windows=(1, 5))
    assert view.query() == {"on": ["false"], "pets": [""], "windows": ["1", "5"]}


def test_values_that_a_view_cannot_hold_are_named():
    query = {"word": ["owl"], "share": ["half"], "size": ["3"], "on": ["yes"], "windows": ["1", "x"], "other": ["1"]}
    assert ToyView.from_query(query) == (ToyView(word="owl"), ["share", "size", "on", "windows"])


def test_the_train_page_uses_the_settings_that_its_method_has():
    settings, corpus = (
        ("word_ngrams.2", "window.3", "steps.", "in_order.1", "subsample.1e-05"),
        catalogue_corpus("news"),
    )
    for method, word_ngrams in [("cbow", 1), ("sent2vec", 2)]:
        recipe = TrainView(method=method, settings=settings).training(session_of(), corpus).recipe
        assert (recipe.word_ngrams, recipe.steps, recipe.in_order, recipe.subsample) == (word_ngrams, (), True, 1e-5)
        assert (recipe.window == 3) == (method == "cbow")
