import json

import numpy as np
import pytest
from gensim.test.utils import datapath

import embedviz
from embedviz.analysis.benchmarks import evaluate
from embedviz.analysis.clusters import cluster_labels
from embedviz.analysis.contexts import example_units, shared_contexts
from embedviz.analysis.puzzles import analogy, axis_positions, odd_one_out
from embedviz.errors import UserError
from embedviz.files.benchmarks import Analogies, Pairs, read_user_benchmark
from embedviz.files.user_file import UserFile
from embedviz.files.vector_export import keyed_vectors
from tests.planted import corpus_of, random_space, space_of


def test_scores_equal_gensims(real_data, cli):
    real_data("wikipedia")
    oracle = embedviz.to_gensim(embedviz.train("wikipedia", "wiki"))
    scores = {row["benchmark"]: row for row in json.loads(cli("evaluate", "wiki", "--json").stdout)}
    for name, file in [("wordsim353", "wordsim353.tsv"), ("simlex999", "simlex999.txt")]:
        _, spearman, unknown_percent = oracle.evaluate_word_pairs(datapath(file))
        assert (scores[name]["score"], scores[name]["coverage"]) == pytest.approx(
            (spearman[0], 1 - unknown_percent / 100), abs=1e-5
        )
    accuracy, sections = oracle.evaluate_word_analogies(datapath("questions-words.txt"))
    assert scores["google"]["score"] == pytest.approx(accuracy) and accuracy > 0.01
    assert scores["google"]["covered"] == len(sections[-1]["correct"]) + len(sections[-1]["incorrect"])
    assert scores["google-semantic"]["items"] == 8869


@pytest.mark.parametrize(("rule", "method"), [("3cosadd", "most_similar"), ("3cosmul", "most_similar_cosmul")])
def test_analogy_rules_equal_gensims_across_blocks(monkeypatch, rule, method):
    monkeypatch.setattr("embedviz.analysis.vectors._BLOCK_SCORES", 900)
    space = random_space(200, 8)
    oracle = getattr(keyed_vectors(space.words, space.vectors), method)
    ours = analogy(space, "w1", "w2", "w3", rule)
    assert dict(zip(ours.word, ours.similarity, strict=True)) == pytest.approx(
        dict(oracle(["w2", "w3"], ["w1"])), rel=1e-4
    )
    questions = [["w0", "w1", f"w{n}", oracle(["w1", f"w{n}"], ["w0"])[n % 2][0]] for n in range(2, 22)]
    scored = evaluate({"": space}, [Analogies("half right", [*questions, ["w0", "w1", "w2", "absent"]])], rule)
    assert (scored.score[0], scored.covered[0]) == (0.5, 20)


def test_several_spaces_are_scored_on_the_words_that_they_share():
    large, small = (
        space_of(a=[1, 0], b=[1, 1], c=[0, 1], d=[-1, 0], e=[1, 0]),
        space_of(A=[1, 0], b=[-1, 0], c=[0, 1], d=[1, 1]),
    )
    pairs = Pairs("p", [("a", "b"), ("a", "c"), ("a", "d"), ("a", "e")], [3, 2, 1, 0])
    table = evaluate({"large": large, "small": small}, [pairs])
    assert (list(table.score), list(table.coverage)) == (pytest.approx([1, -1]), [0.75, 0.75])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "owl fox 1.5\nnull eel 2"),
        ("a.tsv", '"owl"\t"fox"\t"1.5"\n"null"\t"eel"\t"2"'),
        ("a.csv", "Title\n\nw1;w2;score\nowl;fox;1,5\nnull;eel;2\n"),
        ("a.txt", "owl,fox,1.5\nnull,eel,2"),
    ],
)
def test_a_users_word_pairs(name, text):
    assert read_user_benchmark(UserFile(name, text.encode())) == [
        Pairs(name, [("owl", "fox"), ("null", "eel")], [1.5, 2])
    ]


def test_odd_one_out_and_axes_by_hand():
    space = space_of(he=[1, 0, 0], she=[0, 1, 0], queen=[0, 3, 4], bread=[0, 0, -1])
    odd = odd_one_out(space, ["she", "queen", "bread"])
    assert dict(zip(odd.word, odd.similarity, strict=True)) == pytest.approx({"bread": -0.4, "queen": -0.1, "she": 0.3})
    assert odd.word.iloc[0] == "bread"
    assert list(axis_positions(space, ["queen", "he"], [("he", "she")]).x) == pytest.approx([0.6 / 2**0.5, -(0.5**0.5)])
    with pytest.raises(UserError, match="three different"):
        odd_one_out(space, ["he", "He", "she"])


def test_shared_contexts_by_hand():
    corpus = corpus_of("owl hunts", "owl flies", "hunts fox", "fox digs", "x x x x")
    assert shared_contexts(corpus, "owl", "fox", 1).values.tolist() == [["hunts", 1, 1, 3]]
    assert example_units(corpus, "fox", "owl", ["hunts"], 1) == [2, 3]


def test_clusters_are_named_after_their_own_words():
    vectors = np.eye(8)[np.arange(24) % 2] + 0.01 * np.random.default_rng(0).standard_normal((24, 8))
    labels = cluster_labels([f"{'ab'[n % 2]}{n}" for n in range(24)], vectors)
    assert [{word[0] for word in label.split(", ")} for label in labels] == [{"a"}, {"b"}] * 12


def test_a_row_without_a_rating_is_named():
    with pytest.raises(UserError, match="owl fox n/a"):
        read_user_benchmark(UserFile("a.csv", b"a,b,rating\nowl,fox,n/a\neel,oak,1\nelm,oak,2"))
