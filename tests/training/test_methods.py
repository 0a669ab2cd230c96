"""Keys stay as they were released, and a method is all that its declaration says."""

from dataclasses import asdict, dataclass

import numpy as np
import pytest

from embedviz.analysis.model import train_model
from embedviz.errors import UserError
from embedviz.training.cost import training_seconds
from embedviz.training.method import Method
from embedviz.training.methods import METHODS, method_field
from embedviz.training.recipe import Recipe, make_recipe
from embedviz.widgets.settings import changeable_settings
from tests.planted import corpus_of, planted_lines


@pytest.mark.parametrize(
    ("method", "settings", "key"),
    [
        ("cbow", {}, "3002c12db9f2ece5999d"),
        ("skipgram", {}, "67866d94828142f05d26"),
        ("cbow-all", {}, "839ad841bab50afbe8cd"),
        ("cbow-dist", {}, "c7cc3e11b6d99e5a4dae"),
        ("cbow-sep", {}, "27bf3c740a3eed484bfb"),
        ("cbow-char", {}, "319430c031da51972d0d"),
        ("sent2vec", {}, "315a2042912258ba097f"),
        ("skipgram", {"fixed_window": True, "in_order": True, "steps": "stem,negation"}, "43a4879c0337c778b526"),
        ("sent2vec", {"word_ngrams": 2, "subsample": 0, "steps": ()}, "50c879e3376221c1dda6"),
    ],
)
def test_recipes_keep_their_released_keys(method, settings, key):
    assert make_recipe("c", 10**6, method, **settings).key == key


def test_a_later_setting_changes_a_key_only_when_it_is_used():
    @dataclass(frozen=True, kw_only=True)
    class Later(Recipe):
        momentum: float = 0.0

    recipe = make_recipe("c", 10**6)
    assert Later(**asdict(recipe)).key == recipe.key != Later(**asdict(recipe), momentum=0.5).key


def test_a_toy_method_follows_from_its_declaration(monkeypatch):
    cbow = METHODS["cbow"]
    toy = Method(
        title="Two halves",
        about="CBOW with its vector cut in two.",
        defaults=cbow.defaults | {"dim": 32},
        kernel=cbow.kernel,
        parts=("left", "right"),
        cost=lambda recipe: 7,
    )
    monkeypatch.setitem(METHODS, "toy", toy)
    corpus = corpus_of(*planted_lines(lines=200))
    recipe, plain = make_recipe("c", 0, "toy", epochs=2), make_recipe("c", 0, "cbow", epochs=2, dim=32)
    model, whole = train_model(corpus, recipe, "toy"), train_model(corpus, plain, "cbow").vectors
    np.testing.assert_array_equal(model.space("left").vectors, whole[:, :16])
    np.testing.assert_array_equal(model.space().vectors, whole[:, 16:])
    assert training_seconds(1000, recipe) == pytest.approx(7 * training_seconds(1000, plain))
    assert method_field().setting.choices["toy"] == "Two halves"
    assert set(changeable_settings(plain)) - set(changeable_settings(recipe)) == {"fixed_window"}
    with pytest.raises(UserError, match="Choose left or right"):
        model.space("style")
    with pytest.raises(UserError, match="9 is odd"):
        make_recipe("c", 0, "toy", dim=9)
