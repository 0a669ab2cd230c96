"""SkipThought and InferSent at a tiny size, on a made-up language in which only the right mechanism can succeed."""

import json
import random
from dataclasses import replace

import numpy as np
import pytest

pytest.importorskip("torch")

import embedviz
from embedviz.analysis.space import Space, Vocabulary
from embedviz.api.code import script
from embedviz.api.session import Call
from embedviz.errors import UserError
from embedviz.neural import recipe
from embedviz.papers.triplets import infersent, skipthought
from embedviz.papers.triplets.entailment import Pair, read_user_pairs
from embedviz.papers.triplets.paper import TRIPLETS
from embedviz.papers.triplets.sentences import own_sentences
from embedviz.paths import SAMPLE_DATA
from embedviz.progress import silent
from tests.people import session_of, workspace_of
from tests.planted import corpus_of

WORDS = [f"w{n}" for n in range(24)]
SPACE = Space(Vocabulary(WORDS), np.random.default_rng(0).normal(size=(24, 24)).astype(np.float32))
TINY = {"network_width": 8, "network_words": 1000, "dim": 16, "epochs": 2, "min_count": 1}


def tiny(full, words=30_000):
    return replace(full, width=16, words=words, passes=100, batch_words=300, learning_rate=0.02)


def test_skipthought_learns_what_follows_and_only_if_something_does():
    draw = random.Random(0)
    lines = [" ".join(draw.choices(WORDS[n % 8 * 3 :][:3], k=4)) for n in range(4000)]
    ordered, shuffled = (
        skipthought.train(corpus_of(*each), SPACE, tiny(recipe.SKIPTHOUGHT), silent).held_out[:, 0].mean()
        for each in (lines, draw.sample(lines, len(lines)))
    )
    assert ordered > 0.85  # one stranger in eight is as good as the true one
    assert shuffled == pytest.approx(0.5, abs=0.12)


def entailment_pairs():
    """w0 is "not"."""
    draw, pairs = random.Random(0), []
    for n in range(400):
        words, nots = " ".join(draw.choices(WORDS[1:], k=draw.randint(3, 5))), draw.choices(["", "w0 "], k=2)
        pairs.append(Pair(nots[0] + words, nots[1] + words, "same" if nots[0] == nots[1] else "opposite", n < 100))
    return pairs


def test_infersent_learns_negation_and_encodes_each_sentence_alone():
    trained = infersent.train(entailment_pairs(), [], SPACE, tiny(recipe.INFERSENT), silent)
    assert trained.held_out[:, 0].mean() > 0.95
    encoder = infersent.encoder(trained, SPACE)
    together = encoder.encode(["w1 w2", "w5 w6 w7 w8 w9", "unknown", "w2 w1"])
    assert together[0] == pytest.approx(encoder.encode(["W1, w2 unknown"])[0], abs=1e-6)
    assert not together[2].any() and together[0] != pytest.approx(together[3], abs=1e-3)


def test_infersent_learns_from_no_test_pair_and_no_triplets_sentence():
    pairs = [Pair("a dog", "b", ""), Pair("b", "A  dog!", ""), Pair("a dog runs", "b", ""), Pair("c", "d", "", True)]
    assert infersent.training_pairs(pairs, ["A dog."], "en").tolist() == [2]


def test_too_little_to_learn_from():
    with pytest.raises(UserError, match="SkipThought found 0 pairs"):
        skipthought.train(corpus_of("w1 w2 w3"), SPACE, recipe.SKIPTHOUGHT, silent)
    with pytest.raises(UserError, match="Only 0 entailment pairs"):
        infersent.train([Pair("un chien", "w1", "yes")] * 30, [], SPACE, recipe.INFERSENT, silent)


@pytest.fixture
def english(tmp_path):
    (path := tmp_path / "english.txt").write_text("\n".join(own_sentences().paraphrases))
    return path


def test_the_command_judges_skipthought_and_infersent(cli, english, tmp_path):
    (own := tmp_path / "own.csv").write_text(
        "test,sentence,similar,different\nFixed-point reorder,the dog saw a girl,The dog saw a girl!,a girl saw the dog\n"
    )
    tiny = [part for name, value in TINY.items() for part in (f"--{name.replace('_', '-')}", value)]
    choices = ["--encoders", "SkipThought,infersent", "--pairs", SAMPLE_DATA / "entailment.csv", "--transformer", ""]
    printed = json.loads(cli("study", "triplets", "--corpus", english, "--test", own, *choices, *tiny, "--json").stdout)
    claims = {claim["claim"]: claim["estimate"] for claim in printed["claims"]}
    assert claims["SkipThought beats averaging at fixed-point reorder."] == 1
    assert claims["InferSent beats averaging at fixed-point reorder."] == 1
    held_out = [(row["seed"], row["items"]) for row in printed["rows"] if row["metric"] == "Held-out accuracy"]
    assert held_out[3:] == [(1, 5), (2, 5), (3, 5)]


def test_chosen_columns_go_to_the_triplets_and_to_the_pairs_and_into_the_shown_code(tmp_path):
    (tmp_path / "own.csv").write_text("Owls sleep.,Owls hunt.,Owls prey.\n")
    (tmp_path / "pairs.csv").write_text("".join(f"{n % 2},first {n},second {n}\n" for n in range(30)))
    columns = {"sentence": "2", "similar": "3", "different": "1", "label": "1", "premise": "2", "hypothesis": "3"}
    files = {"tests": [tmp_path / "own.csv"], "pairs": tmp_path / "pairs.csv", "test_header": False, "columns": columns}
    options, _ = TRIPLETS.planned(session_of(), {"encoders": "infersent", "transformer": "", **files})
    assert options.triplets.user_sentences[0].triplets == (("", "Owls hunt.", "Owls prey.", "Owls sleep."),)
    assert read_user_pairs(options.pairs)[0][:3] == ("first 0", "second 0", "0")
    code = script(
        workspace_of(), [Call(embedviz.study, ("triplets",), {"tests": options.tests, "pairs": options.pairs})]
    )
    assert all(f"{role!r}: {column!r}" in code for role, column in columns.items())
