"""Treebanks, and the decoding and scoring of trees. None of it needs PyTorch."""

import itertools
import sys

import conllu
import numpy as np
import pytest

import embedviz
from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.downloads import fetch
from embedviz.errors import UserError
from embedviz.files.user_file import UserFile, open_file
from embedviz.papers.crosslingual.treebanks import Tree, read_treebank
from embedviz.papers.crosslingual.trees import attachment_scores, best_tree, chain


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


def test_without_torch_the_experiment_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(UserError, match=r'needs PyTorch.*pip install "\.\[neural\]"'):
        embedviz.study("crosslingual", experiment="parsing")
