import pytest

import embedviz
from embedviz.analysis.word_classes import class_agreement
from tests.planted import PLANTED_OPTIONS, space_of


@pytest.mark.parametrize(
    ("name", "condition", "settings"),
    [
        ("window", "window 2", {"method": "skipgram", "window": 2, "fixed_window": True}),
        ("ngrams", "Sent2Vec, bigrams", {"method": "sent2vec", "word_ngrams": 2}),
    ],
)
def test_a_studys_row_is_the_score_of_its_recipe(planted_file, same_meaning, name, condition, settings):
    rows = embedviz.study(name, planted_file, tests=[same_meaning], subsample=1e-3, **PLANTED_OPTIONS).rows
    model = embedviz.train(planted_file, seed=3, subsample=1e-3, **PLANTED_OPTIONS, **settings)
    assert rows[(rows.condition == condition) & (rows.seed == 3)].value.item() == pytest.approx(
        embedviz.evaluate(model, same_meaning).score[0]
    )


def test_class_agreement_by_hand():
    space = space_of(owl=[1, 0], fox=[1, 1], runs=[0, 1])
    sample = class_agreement(space, {"owl": "noun", "fox": "noun", "runs": "verb", "absent": "verb"})
    assert (sample.score, list(sample.covered)) == (pytest.approx(1 / 3), [True, True, True, False])
