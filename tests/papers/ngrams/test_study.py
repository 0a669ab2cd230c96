import numpy as np
import pytest

import embedviz
from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.downloads import fetch
from embedviz.files.benchmarks import Pairs, read_user_benchmark
from embedviz.files.user_file import open_file
from embedviz.papers.ngrams.phrases import ngrams_of
from embedviz.papers.ngrams.tuning import split_pairs
from embedviz.store.models import training_text
from tests.people import workspace_of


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
    table = ngrams_of(bigrams, training_text(workspace_of(), bigrams), "new")
    assert table.values[0, :3].tolist() == ["new york", 300, 0.5]
    texts = ["new york", "York new", "unheard of"]
    assert plain.sentence_vectors(texts)[0] == pytest.approx(
        plain.vectors[plain.vocabulary.rows(["new", "york"])].mean(axis=0), abs=1e-6
    )
    assert np.array_equal(*plain.sentence_vectors(texts)[:2])
    assert not np.allclose(*bigrams.sentence_vectors(texts)[:2])
    assert not bigrams.sentence_vectors(texts)[2].any()


def test_a_model_without_word_ngrams_is_refused(planted_file):
    with pytest.raises(embedviz.UserError, match="has no word n-grams"):
        embedviz.word_ngrams(embedviz.train(planted_file, epochs=1), "old7")
