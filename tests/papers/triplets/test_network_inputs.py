"""What SkipThought and InferSent read. None of it needs PyTorch."""

import sys

import numpy as np
import pytest

import embedviz
from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.downloads import fetch
from embedviz.errors import UserError
from embedviz.files.units import Units
from embedviz.files.user_file import UserFile, open_file
from embedviz.papers.triplets.entailment import read_user_pairs
from embedviz.papers.triplets.sentence_neighbors import distractors, is_followed, is_held_out, without_held_out
from embedviz.papers.triplets.sentence_sets import read_sick
from embedviz.paths import SAMPLE_DATA
from embedviz.text.corpus import build_corpus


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


@pytest.mark.parametrize("encoder", ["skipthought", "infersent"])
def test_without_torch_an_encoder_says_how_to_install_it(monkeypatch, encoder):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(UserError, match=r'needs PyTorch.*pip install "\.\[neural\]"'):
        embedviz.study("triplets", encoders=encoder, transformer="")
