"""What the neural models read and how they are scored. None of it needs PyTorch."""

import itertools
import subprocess
import sys

import conllu
import numpy as np
import pytest

import embedviz
from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.downloads import fetch
from embedviz.errors import UserError
from embedviz.files.units import Units
from embedviz.files.user_file import UserFile, open_file
from embedviz.neural.recipe import LSTM
from embedviz.papers.crosslingual.treebanks import Tree, read_treebank
from embedviz.papers.crosslingual.trees import attachment_scores, best_tree, chain
from embedviz.papers.triplets.entailment import read_user_pairs
from embedviz.papers.triplets.sentence_neighbors import distractors, is_followed, is_held_out, without_held_out
from embedviz.papers.triplets.sentence_sets import read_sick
from embedviz.paths import SAMPLE_DATA
from embedviz.text.corpus import build_corpus
from tests.papers.preprocessing.feelings import write_feelings


def is_tree(heads):
    reached = {0}
    for _ in heads:
        reached |= {word for word, head in enumerate(heads, 1) if head in reached}
    return len(reached) == len(heads) + 1 and list(heads).count(0) == 1


@pytest.mark.parametrize("size", [1, 2, 3, 5])
def test_the_decoder_finds_the_tree_that_trying_all_finds(size):
    trees = np.array([heads for heads in itertools.product(range(size + 1), repeat=size) if is_tree(heads)])
    for scores in np.random.default_rng(size).normal(size=(100, size + 1, size + 1)):
        totals = scores[np.arange(1, size + 1), trees].sum(axis=1)
        assert best_tree(scores).tolist() == trees[totals.argmax()].tolist()


def test_even_equal_scores_give_a_tree():
    assert is_tree(best_tree(np.zeros((301, 301))))


def test_attachment_scores_count_words_and_baselines_are_chains():
    true = [Tree(list("abc"), [2, 0, 2], ["det", "root", "obj"]), Tree(["a"], [0], ["root"])]
    guess = [Tree(list("abc"), [2, 0, 1], ["amod", "root", "obj"]), true[1]]
    assert {name: each.score for name, each in attachment_scores(guess, true).items()} == {"UAS": 0.75, "LAS": 0.5}
    assert (chain(true[0], 1).heads, chain(true[0], -1).heads) == ([2, 3, 0], [0, 1, 2])


def row(number, word, head, relation="dep"):
    return f"{number}\t{word}\t_\t_\t_\t_\t{head}\t{relation}\t_\t_\n"


def test_a_treebank_keeps_only_syntactic_words():
    text = "# text = du #\n" + row("1-2", "du", "_") + row(1, "de", 2, "case:x") + row(2, "#", 0, "root")
    text += row("2.1", "gone", "_") + " \n\n" + row(1, "10 000", 0, "root").rstrip()
    expected = [Tree(["de", "#"], [2, 0], ["case", "root"]), Tree(["10 000"], [0], ["root"])]
    for data in (text.encode(), text.replace("\n", "\r\n").encode("utf-16")):
        assert read_treebank(UserFile("mine.conllu", data)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# only a comment\n", "holds no sentences"),
        ("A plain sentence.\n", "mine.conllu is not CoNLL-U"),
        (row(1, "a", 0) + row(1, "b", 0), "Sentence 1 of mine.conllu should hold word 2"),
        (row(1, "a", "_"), "has the head '_'"),
        (row(1, "a", 0) + row(2, "b", 3), "Sentence 1 of mine.conllu has the head '3'"),
        (row(1, "a", 1), "has the head '1'"),
        ("".join(row(n + 1, "a", n) for n in range(301)), "over 300 words"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_treebank(text, message):
    with pytest.raises(UserError, match=message):
        read_treebank(UserFile("mine.conllu", text.encode()))


def test_pud_is_read_as_the_conllu_library_reads_it(real_data):
    real_data("pud")
    french = next(path for path in fetch(dataset("pud")) if path.name.startswith("fr"))
    sentences = [each.filter(id=lambda n: isinstance(n, int)) for each in conllu.parse(french.read_text("utf-8"))]
    expected = [([word["form"] for word in each], [word["head"] for word in each]) for each in sentences]
    assert [tree[:2] for tree in read_treebank(open_file(french), "fr")] == expected
    assert len(expected) == 1000


def test_sick_has_semevals_split(real_data):
    real_data("sick")
    pairs = read_sick(fetch(dataset("sick")))
    assert (len(pairs), sum(pair.is_test for pair in pairs)) == (9840, 4906)


def test_a_users_pairs_are_split_by_their_text_whatever_the_headings_and_order():
    sample = SAMPLE_DATA / "entailment.csv"
    pairs = read_user_pairs(open_file(sample))
    assert pairs[0][:3] == ("A girl is riding a horse", "A child is riding an animal", "entailment")
    assert (len(pairs), sum(pair.is_test for pair in pairs)) == (24, 5)
    rows = sample.read_text().replace("neutral", "NEUTRAL", 1).splitlines()[1:]
    other = "\n".join(["sentence1,sentence2,gold_label", *rows[::-1], rows[0], "No one,agreed,-"])
    assert sorted(read_user_pairs(UserFile("snli.csv", other.encode()))) == sorted(pairs)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("premise,label\na b,yes\n", "no column “hypothesis”"),
        ("premise,hypothesis,label\na b,,yes\n", "a sentence missing: 'a b'"),
        ("premise,hypothesis,label\n" + "a,b,yes\nc,d,no\n" * 20, "has 2 different labelled pairs"),
        ("premise,hypothesis,label\n" + "".join(f"a{n},b,{n}\n" for n in range(30)), "from 2 to 10 labels"),
        ("premise,hypothesis,label\n" + "a,b,no\n" * 100_001, "the limit is 100,000"),
    ],
    ids=lambda value: value[-20:],
)
def test_what_are_no_entailment_pairs(text, message):
    with pytest.raises(UserError, match=message):
        read_user_pairs(UserFile("mine.csv", text.encode()))


@pytest.mark.parametrize(("sources", "expected"), [("xxxy", [1, 1, 1, 1, 0]), ("xyxy", [1, 0, 0, 1, 0])])
def test_neighbours_never_span_two_sources(sources, expected):
    corpus = build_corpus(Units(["a. b.", "c", "d. e", "f"], list(sources)))
    assert is_followed(corpus, corpus.in_sentences()).tolist() == expected


def test_shuffled_lines_are_no_neighbours_even_from_one_source():
    corpus = build_corpus(Units(["a. b.", "c", "d", "e", "f"], list("xxyxy")))
    assert is_followed(corpus, corpus.in_sentences()).tolist() == [1, 0, 0, 0, 0]


def test_skipthoughts_word_vectors_never_see_its_test_and_its_rivals_share_a_source():
    corpus = build_corpus(Units([f"w{n} . w{n + 1} ." for n in range(0, 400, 2)], [""] * 200))
    held_out = np.flatnonzero(is_held_out(400))
    assert len(held_out) == 20
    assert set(corpus.words) - set(without_held_out(corpus).words) == {f"w{n}" for n in held_out}
    others = distractors(held_out, np.arange(400) % 2)
    assert (others % 2 == held_out % 2).all() and (others != held_out).all()


@pytest.mark.parametrize(("size", "message"), [({"width": 0}, "from 8 to 512"), ({"width": 10}, "a multiple of 4")])
def test_sizes_are_checked(size, message):
    with pytest.raises(UserError, match=message):
        LSTM.sized(1, **size)


@pytest.mark.parametrize(
    ("name", "choice"),
    [
        ("triplets", {"encoders": "skipthought", "transformer": ""}),
        ("triplets", {"encoders": "infersent", "transformer": ""}),
        ("preprocessing", {"classifier": "lstm"}),
        ("preprocessing", {"methods": "bert"}),
        ("crosslingual", {"experiment": "parsing"}),
    ],
)
def test_without_torch_a_choice_says_how_to_install_it(monkeypatch, name, choice):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(UserError, match=r'needs PyTorch.*pip install "\.\[neural\]"'):
        embedviz.study(name, **choice)


def test_nothing_else_imports_torch(tmp_path):
    corpus, labelled = write_feelings(tmp_path)
    script = f"""
import importlib, pkgutil, sys, embedviz
for module in pkgutil.walk_packages(embedviz.__path__, "embedviz."):
    if not module.name.startswith(("embedviz.neural.", "embedviz.__main__")):
        importlib.import_module(module.name)
embedviz.study("preprocessing", {str(corpus)!r}, tests=[{str(labelled)!r}], language="other", dim=8, epochs=1)
assert "torch" not in sys.modules
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
