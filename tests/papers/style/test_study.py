import json

import pytest

import embedviz
from embedviz.papers.style.measures import rating_agreement
from embedviz.tasks import training
from embedviz.tasks.examples import JAPANESE_EXAMPLE
from tests.planted import PLANTED_OPTIONS, space_of


def test_the_style_study_on_a_users_corpus_and_test(cli, planted_file, same_meaning, monkeypatch):
    options = [part for name, value in PLANTED_OPTIONS.items() for part in (f"--{name.replace('_', '-')}", value)]
    printed = json.loads(
        cli("study", "style", "--corpus", planted_file, "--test", same_meaning, *options, "--json").stdout
    )
    assert len(printed["rows"]) == 5 * 2 * 3
    assert {(row["metric"], row["seed"]) for row in printed["rows"]} == {
        (m, s) for m in ("Same-source share", "mine.csv") for s in (1, 2, 3)
    }
    claims = {claim["claim"]: claim for claim in printed["claims"]}
    assert claims["The style vector carries more style than the meaning vector."]["verdict"] == "supported"
    assert (
        "needs English or Japanese" in claims["The meaning vector carries more syntax than the style vector."]["note"]
    )

    monkeypatch.setattr(training, "train_model", None)  # another test file reuses every model
    again = embedviz.study("style", planted_file, **PLANTED_OPTIONS)
    assert list(again.rows.value) == pytest.approx(
        [row["value"] for row in printed["rows"] if row["metric"] != "mine.csv"]
    )


def test_a_samurai_says_i(real_data):
    real_data("aozora")
    model = embedviz.example(JAPANESE_EXAMPLE)
    assert {"俺", "私"} & set(model.neighbors("拙者", "meaning").word)
    assert "ござる" in set(model.neighbors("拙者", "style").word)
    assert "夏目漱石" in model.vocabulary.sources.names


def test_rating_agreement_by_hand():
    space = space_of(owl=[1, 0], fox=[1, 1], runs=[0, 1])
    # Each word is left out of its own neighbours' mean, so with three words the order is reversed.
    assert rating_agreement(space, {"owl": 1, "fox": 2, "runs": 3}).score == pytest.approx(-1)
