import pytest

from embedviz.errors import UserError
from embedviz.tasks.corpora import catalogue_corpus
from embedviz.tasks.links import link_text, read_link
from embedviz.tasks.training import Training
from embedviz.training.methods import METHODS
from embedviz.training.recipe import make_recipe

CORPUS = catalogue_corpus("style-mix")


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "settings", [{}, {"steps": (), "subsample": 0}, {"steps": "stem,negation", "subsample": 1e-5, "in_order": True}]
)
def test_a_link_gives_back_its_recipe(method, settings):
    recipe = make_recipe(CORPUS.key, 1000, method, seed=2**32 - 1, **settings)
    assert read_link(link_text("a~name.b & c", recipe)) == ("a~name.b & c", Training(CORPUS, recipe))


def test_only_catalogue_corpora_are_carried():
    assert link_text("mine", make_recipe("0123456789abcdef0123", 1000)) is None


@pytest.mark.parametrize(
    "text", ["", "style-mix~dim.1", "/etc~name.x", "style-mix~corpus.x~name.x", "style-mix~epochs.nan~name.x"]
)
def test_a_broken_link_says_so(text):
    with pytest.raises(UserError, match="cannot be read"):
        read_link(text)
