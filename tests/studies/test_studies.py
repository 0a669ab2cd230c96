import json

import numpy as np
import pytest

import embedviz
from embedviz.analysis.model import Model
from embedviz.analysis.space import Sources, Vocabulary
from embedviz.analysis.word_classes import class_agreement
from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.downloads import fetch
from embedviz.files.benchmarks import Pairs, read_user_benchmark
from embedviz.files.user_file import open_file
from embedviz.jobs.scheduler import Jobs
from embedviz.papers.ngrams.phrases import ngrams_of
from embedviz.papers.ngrams.tuning import split_pairs
from embedviz.papers.style.measures import rating_agreement
from embedviz.papers.style.restyling import say_it_like
from embedviz.paths import SAMPLE_DATA
from embedviz.store import models
from embedviz.tasks.examples import JAPANESE_EXAMPLE, example_task, japanese_corpus
from embedviz.text.endings import join_endings
from embedviz.text.syntax import word_classes
from embedviz.training.recipe import make_recipe
from tests.planted import corpus_of, space_of

OWN = {"language": "other", "source_column": "voice", "dim": 32, "epochs": 3}


@pytest.fixture
def same_meaning(tmp_path):
    """Rated high if the meaning is the same, and low if the voice is."""
    rows = [f"old{n},{other},{rating}" for n in range(30) for other, rating in ((f"new{n}", 9), (f"old{n + 10}", 1))]
    (tmp_path / "mine.csv").write_text("\n".join(rows))
    return tmp_path / "mine.csv"


def test_the_style_study_on_a_users_corpus_and_test(cli, planted_file, same_meaning, monkeypatch):
    options = [part for name, value in OWN.items() for part in (f"--{name.replace('_', '-')}", value)]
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

    monkeypatch.setattr(models, "train_model", None)  # another test file reuses every model
    again = embedviz.study("style", planted_file, **OWN)
    assert list(again.rows.value) == pytest.approx(
        [row["value"] for row in printed["rows"] if row["metric"] != "mine.csv"]
    )


@pytest.mark.parametrize(
    ("name", "condition", "settings"),
    [
        ("window", "window 2", {"method": "skipgram", "window": 2, "fixed_window": True}),
        ("ngrams", "Sent2Vec, bigrams", {"method": "sent2vec", "word_ngrams": 2}),
    ],
)
def test_a_studys_row_is_the_score_of_its_recipe(planted_file, same_meaning, name, condition, settings):
    rows = embedviz.study(name, planted_file, tests=[same_meaning], subsample=1e-3, **OWN).rows
    model = embedviz.train(planted_file, seed=3, subsample=1e-3, **OWN, **settings)
    assert rows[(rows.condition == condition) & (rows.seed == 3)].value.item() == pytest.approx(
        embedviz.evaluate(model, same_meaning).score[0]
    )


def test_the_size_curve_is_the_difference_of_its_lines(tmp_path):
    pairs = read_user_benchmark(open_file(fetch(dataset("wordsim353"))[0]))[0].pairs[:150]
    (tmp_path / "text.txt").write_text("".join(f"{a} and {b} {a}\n" for a, b in pairs * 30))
    result = embedviz.study("ngrams", tmp_path / "text.txt", experiment="size", dim=16, subsample=0)
    estimates = result.summary.set_index("condition").estimate
    assert estimates["18,000"] == pytest.approx(estimates["trigrams, 18,000"] - estimates["unigrams, 18,000"])
    assert result.claims.estimate[0] == pytest.approx(estimates["18,000"] - estimates["2,000"])


def test_tuning_and_reported_pairs_never_meet():
    pairs = [(f"a{n}", f"b{n}") for n in range(40)]
    tuning, reported = split_pairs(
        [Pairs("one", pairs, list(range(40))), Pairs("turned", [(b.upper(), a) for a, b in pairs], [0] * 40)]
    )
    assert sorted(tuning.pairs + reported.pairs) == sorted(pairs)
    assert min(len(tuning.pairs), len(reported.pairs)) > 10


def test_agreements_by_hand():
    space = space_of(owl=[1, 0], fox=[1, 1], runs=[0, 1])
    sample = class_agreement(space, {"owl": "noun", "fox": "noun", "runs": "verb", "absent": "verb"})
    assert (sample.score, list(sample.covered)) == (pytest.approx(1 / 3), [True, True, True, False])
    assert rating_agreement(space, {"owl": 1, "fox": 2, "runs": 3}).score == pytest.approx(
        -1
    )  # each is left out of its own mean


def test_japanese_parts_of_speech_and_endings():
    corpus = corpus_of(*["犬が走るからね。猫だ"] * 20, "猫が走るのさ", language="ja")
    assert word_classes(corpus, ["犬", "走る", "が"]) == ["noun", "verb", "function word"]
    joined = join_endings(corpus)
    assert joined.unit_tokens(0) == ["犬", "が", "走る", "からね", "。", "猫", "だ"]
    assert joined.unit_tokens(20) == ["猫", "が", "走る", "の", "さ"]  # too rare to join


def test_english_parts_of_speech(real_data):
    real_data("english-syntax")
    corpus = corpus_of("the old owl quickly ate a mouse .")
    assert word_classes(corpus, ["the", "old", "quickly", "ate", "mouse"]) == [
        "function word",
        "adjective",
        "adverb",
        "verb",
        "noun",
    ]


def test_a_samurai_says_i(real_data):
    real_data("aozora")
    model = Jobs().run(example_task(JAPANESE_EXAMPLE, japanese_corpus()))
    assert {"俺", "私"} & set(model.neighbors("拙者", "meaning").word)
    assert "ござる" in set(model.neighbors("拙者", "style").word)
    assert "夏目漱石" in model.vocabulary.sources.names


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
        assert say_it_like(model, model.space(), "you", like).word.iloc[0] == "thou"
    assert say_it_like(model, model.space(), "hath", "new").word.iloc[0] == "has"


def test_say_it_like_on_real_text(real_data):
    real_data("style-mix")
    model = embedviz.train("style-mix", method="cbow-sep")
    assert {"thou", "thee"} <= set(embedviz.say_it_like(model, "you", "Shakespeare").word)
    pairs = [line.split("\t") for line in (SAMPLE_DATA / "archaic_pairs.tsv").read_text().splitlines()[1:]]
    assert np.mean([old in list(embedviz.say_it_like(model, new, source, 3).word) for new, old, source in pairs]) >= 0.4


def test_ngrams_take_over_and_order_matters(tmp_path):
    lines = [
        "new york has tall towers",
        "a new shoe is clean leather",
        "boston has tall towers",
        "a fresh shoe is clean leather",
    ]
    (tmp_path / "text.txt").write_text("\n".join(lines * 300))
    plain, bigrams = (
        embedviz.train(tmp_path / "text.txt", method="sent2vec", word_ngrams=n, dropout=1, subsample=0) for n in (1, 2)
    )
    table = ngrams_of(bigrams, models.training_text(bigrams), "new")
    assert table.values[0, :3].tolist() == ["new york", 300, 0.5]
    texts = ["new york", "York new", "unheard of"]
    assert plain.sentence_vectors(texts)[0] == pytest.approx(
        plain.vectors[plain.vocabulary.rows(["new", "york"])].mean(axis=0), abs=1e-6
    )
    assert np.array_equal(*plain.sentence_vectors(texts)[:2])
    assert not np.allclose(*bigrams.sentence_vectors(texts)[:2])
    assert not bigrams.sentence_vectors(texts)[2].any()


def test_sent2vec_reads_sentences():
    cut = corpus_of(("One. Two two! Three", "a"), ("Four.", "b")).in_sentences()
    assert [(" ".join(cut.unit_tokens(n)), cut.unit_source(n)) for n in range(len(cut))] == [
        ("one .", "a"),
        ("two two !", "a"),
        ("three", "a"),
        ("four .", "b"),
    ]


def test_letters_give_an_unseen_word_a_vector(planted_file):
    embedviz.train(planted_file, "letters", "cbow-char", epochs=3)
    assert {word[:5] for word in embedviz.neighbors("letters", "slangy").word} == {"slang"}
