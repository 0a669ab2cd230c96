"""Keeping letter case, taking text as tokenized, and joining phrases."""

import json

import numpy as np
import pytest
from gensim.models.phrases import Phrases

import embedviz
from embedviz.errors import UserError
from embedviz.text.steps import ordered, preprocess, preprocess_text
from tests.planted import corpus_of

LINE = "The U.S. <unk> saw dog/NN, İz"


@pytest.mark.parametrize(
    ("steps", "tokens"),
    [
        ("case", "The U.S. < unk > saw dog / NN , İz"),
        ("tokenized", "the u.s. <unk> saw dog/nn, iz"),
        ("tokenized,case", LINE),
        ("case,punctuation,pos", "U.S. unk saw dog NN İz"),
    ],
)
def test_a_corpus_and_a_query_are_cut_alike(steps, tokens):
    assert preprocess(corpus_of("first", LINE), ordered(steps)).unit_tokens(1) == tokens.split()
    assert preprocess_text(LINE, "en", ordered(steps)) == tokens.split()


def test_steps_that_need_lower_case_say_so():
    with pytest.raises(UserError, match="stem step works on lower-case words"):
        embedviz.preprocess("Owls", "case,stem")


def travel_lines():
    generator = np.random.default_rng(0)
    words = [f"w{n}" for n in range(30)] + ["New York", "Apple", "apple", "dog/NN"]
    return [" ".join(generator.choice(words, 12)) for _ in range(300)]


def test_phrases_are_those_that_gensim_joins():
    plain = corpus_of(*(line.replace("/", "") for line in travel_lines()), *["Rio de Janeiro ! ?"] * 9)
    units = [plain.unit_tokens(unit) for unit in range(len(plain))]
    oracle, joined = Phrases(units, 5, 0.5, scoring="npmi"), preprocess(plain, ("phrases",))
    assert [joined.unit_tokens(unit) for unit in range(300)] == [oracle[tokens] for tokens in units[:300]]
    assert joined.unit_tokens(300) == ["rio_de", "janeiro", "!", "?"]
    assert preprocess_text("In New York, new w1", "en", ("phrases",), joined.index) == [
        "in",
        "new_york",
        ",",
        "new",
        "w1",
    ]


def test_from_the_command_line_to_a_query(cli, tmp_path):
    (tmp_path / "a.txt").write_text("\n".join(travel_lines()))
    options = ["--keep-case", "--tokenized", "--phrases", "--unit", "sentences", "--epochs", 1]
    cli("train", tmp_path / "a.txt", "--name", "m", *options)
    vocabulary = embedviz.load("m").vocabulary
    assert vocabulary.steps == ("case", "tokenized", "punctuation", "phrases")
    assert {word for word in vocabulary.words if word[0] != "w"} == {
        "New_York",
        "Apple",
        "apple",
        "dog/NN",
    }
    for word in ("Apple", "apple", "dog/NN", "New_York"):
        assert vocabulary.words[vocabulary.find(word)] == word
    queries = {"New York": "New_York", "new york": "New_York", "Apple": "Apple", "apple": "apple"}
    assert [vocabulary.words[row] for row in vocabulary.rows(queries)] == list(queries.values())
    expected = embedviz.load("m").vectors[vocabulary.rows(["apple", "New_York"])].mean(axis=0)
    assert embedviz.load("m").sentence_vectors(["apple New York"])[0] == pytest.approx(expected, abs=1e-6)
    assert "apple" in [row["word"] for row in json.loads(cli("neighbors", "m", "Apple", "--top", 40, "--json").stdout)]
