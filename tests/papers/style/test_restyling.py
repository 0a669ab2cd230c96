import numpy as np

import embedviz
from embedviz.analysis.model import Model
from embedviz.analysis.space import Sources, Vocabulary
from embedviz.papers.style.restyling import restyled
from embedviz.paths import SAMPLE_DATA
from embedviz.training.recipe import make_recipe


def test_say_it_like_needs_both_the_meaning_and_the_style():
    words = {
        "you": (0, 0),
        "yours": (0, 0),
        "thou": (1, 0),
        "hath": (1, 1),
        "doth": (1, 2),
        "has": (0, 1),
        "does": (0, 2),
    }
    vectors = np.array([[*np.eye(3)[style], *np.eye(3)[meaning]] for style, meaning in words.values()], np.float32)
    sources = Sources(["new", "old"], np.array([style for style, _ in words.values()]), np.ones(7))
    model = Model("m", Vocabulary(list(words), np.full(7, 99), sources), vectors, make_recipe("", 0, "cbow-sep", dim=6))
    for like in ("old", "hath doth"):
        assert restyled(model, model.space(), "you", like).word.iloc[0] == "thou"
    assert restyled(model, model.space(), "hath", "new").word.iloc[0] == "has"


def test_say_it_like_on_real_text(real_data):
    real_data("style-mix")
    model = embedviz.train("style-mix", method="cbow-sep")
    assert {"thou", "thee"} <= set(embedviz.say_it_like(model, "you", "Shakespeare").word)
    pairs = [line.split("\t") for line in (SAMPLE_DATA / "archaic_pairs.tsv").read_text().splitlines()[1:]]
    assert np.mean([old in list(embedviz.say_it_like(model, new, source, 3).word) for new, old, source in pairs]) >= 0.4
