import subprocess
import sys

import pytest

import embedviz
from benchmarks.preprocessing import filter_agreement
from embedviz.analysis.space import UnknownWord
from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.downloads import fetch
from embedviz.errors import UserError
from embedviz.files.units import Units
from embedviz.store.items import forget_loaded
from embedviz.store.models import training_text
from embedviz.text.corpus import build_corpus
from embedviz.text.steps import _STEPS, ordered, preprocess, steps_for
from embedviz.text.steps.contractions import expanded
from tests.people import workspace_of


def after(steps, text, language="en"):
    return " ".join(embedviz.preprocess(text, steps, language))


def lines_after(steps, *lines):
    corpus = preprocess(build_corpus(Units(list(lines), [""] * len(lines))), ordered(steps))
    return [" ".join(corpus.unit_tokens(unit)) for unit in range(len(corpus))]


@pytest.mark.parametrize(
    ("steps", "text", "expected"),
    [
        ("none", "Well, don't!", "well , don't !"),
        ("punctuation", "Well, don't!", "well don't"),
        ("spelling", "Teh moive was definately sooooo wierd", "the movie was definitely so weird"),
        ("spelling", "I can't, won't and dont; it's Ann's", "i can not , will not and do not ; it is ann's"),
        ("spelling", "we met Hapy and @freind", "we met hapy and @ freind"),
        ("spelling", "we met hapy and freind", "we met happy and friend"),
        ("spelling", "my favorite uninventive dvd", "my favorite uninventive dvd"),
        ("pos", "Oh, she has quickly eaten the 2 red apples in Rome.", "quickly eaten red apples rome"),
        ("pos", "it's not good and it wasn't", "not good wasn't"),
        ("stopwords", "It wasn't a very good film.", "good film ."),
        ("stem", "The ponies were running happily", "the poni were run happili"),
        ("stem,stopwords", "becoming ponies", "poni"),
    ],
)
def test_steps_by_hand(steps, text, expected):
    assert after(steps, text) == expected


@pytest.mark.parametrize(
    ("steps", "text", "expected"),
    [
        ("negation", "I am not happy", "i am unhappy"),
        ("negation", "I wasn’t happy", "i was unhappy"),
        ("negation", "We can't win, and never win", "we can lose , and lose"),
        ("negation", "not good", "bad"),  # evil is the rarer antonym
        ("negation", "not a chair", "not a chair"),
        ("negation", "it isn't even funny", "it isn't even funny"),
        ("negation", "not not happy", "not unhappy"),
        ("negation", "whether or not good people agree", "whether or not good people agree"),
        ("punctuation,negation", "I think not. Happy days!", "i think not happy days"),
        ("stem,stopwords,negation,spelling", "I wasnt hapy", "unhappi"),
        ("lemma", "She saw the geese leaving this evening", "she see the goose leave this evening"),
    ],
)
def test_steps_that_read_wordnet(real_data, steps, text, expected):
    real_data("wordnet")
    assert after(steps, text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("she'd left", "she had left"),
        ("she'd never walked", "she had never walked"),
        ("she'd really like it", "she would really like it"),
        ("you'd better go", "you had better go"),
        ("i'd rather go", "i would rather go"),
        ("i'd found it", "i had found it"),
        ("he's bought a car", "he has bought a car"),
        ("he's recieved a letter", "he has received a letter"),
        ("it's been raining", "it has been raining"),
        ("she's knitted a hat", "she has knitted a hat"),
        ("she's got time", "she has got time"),
        ("she's tired", "she is tired"),
        ("she's reading", "she is reading"),
        ("it's made of wood", "it is made of wood"),
        ("it's written by monks", "it is written by monks"),
        ("thats a cat", "that is a cat"),
        ("where's he been", "where has he been"),
        ("what's it like", "what is it like"),
        ("i ain't late", "i am not late"),
        ("they aint got it", "they have not got it"),
    ],
)
def test_spelling_reads_a_contraction_from_its_context(text, expected):
    assert after("spelling", text) == expected


@pytest.mark.parametrize(
    "text",
    ["he'd put it there", "it's closed all day", "he's called a genius", "what's he want", "where'd you go", "she'd"],
)
def test_spelling_keeps_a_contraction_that_has_two_readings(text):
    assert after("spelling", text) == text


def test_a_contraction_is_read_within_its_line():
    lines = ["she'd", "left", "she'd left", "she'd go", "i", "ain't late"]
    assert lines_after("spelling", *lines) == ["she'd", "left", "she had left", "she would go", "i", "ain't late"]


def test_a_revised_step_is_run_again_and_older_models_still_open(tmp_path, monkeypatch):
    (path := tmp_path / "text.txt").write_text("she'd left the house\n" * 9)

    def train(name, steps):
        return embedviz.train(path, name=name, steps=steps, min_count=1, dim=4)

    with monkeypatch.context() as patch:
        earlier = _STEPS["spelling"]._replace(run=lambda text: text.rewritten(map(expanded, text.words)), revision=0)
        patch.setitem(_STEPS, "spelling", earlier)
        old, stemmed = train("old", "spelling"), train("stemmed", "stem")
    forget_loaded()
    assert "had" in train("new", "spelling").vocabulary.words
    reopened = embedviz.load("old")
    assert (reopened.recipe.key, "would" in reopened.vocabulary.words) == (old.key, True)
    assert (train("again", "stem").key, stemmed.recipe.trainer) == (stemmed.key, 1)


def test_negation_stays_in_its_line_and_emptied_lines_remain(real_data):
    real_data("wordnet")
    lines = ["not happy", "I am not", "happy", "it is the", "either this or"]
    assert lines_after("negation,pos", *lines) == ["unhappy", "not", "happy", "", ""]


def test_spelling_leaves_a_frequent_word_alone():
    assert lines_after("spelling", *["a freind"] * 4) == ["a friend"] * 4
    assert lines_after("spelling", *["a freind"] * 5) == ["a freind"] * 5


@pytest.mark.parametrize(
    ("language", "steps", "text", "expected"),
    [
        ("de", "stopwords,stem", "Die Katzen laufen", "katz lauf"),
        ("fr", "stopwords", "l'homme et la mer", "homme mer"),
        ("ja", "pos", "犬が走る。", "犬 走る"),
    ],
)
def test_other_languages(language, steps, text, expected):
    assert after(steps, text, language) == expected


@pytest.mark.parametrize("language", ["en", "ja", "pl", "hi", "other"])
@pytest.mark.parametrize("text", ["", "?!"])
def test_a_text_without_words_gives_no_tokens(real_data, language, text):
    real_data("wordnet")
    assert embedviz.preprocess(text, steps_for(language), language) == []


def test_a_missing_step_is_refused_before_the_corpus_is_read(home):
    with pytest.raises(UserError, match=r"no negation or stem step for Japanese\. Its steps are: punctuation, pos"):
        embedviz.train("aozora", steps="stem,negation")
    assert not home.exists()


def test_a_query_goes_through_the_models_steps(tmp_path):
    (path := tmp_path / "text.txt").write_text("the blorks were running with ponies\n" * 9 + "we met Hapy\n")
    model = embedviz.train(path, steps="stem,stopwords,spelling", min_count=1, dim=4, subsample=0)
    vocabulary = model.vocabulary
    found = [vocabulary.words[vocabulary.find(query)] for query in ("Runs", "runnning", "blorks", "hapy")]
    assert found == ["run", "run", "blork", "hapi"]
    assert training_text(workspace_of(), model).unit_tokens(0) == ["blork", "run", "poni"]
    with pytest.raises(UnknownWord, match="filtered out"):
        vocabulary.find("were")


def test_sent2vec_still_finds_its_sentences_after_steps_that_drop_full_stops(tmp_path):
    (lines := tmp_path / "lines.txt").write_text("owls hunt mice.\nfoxes dig holes.\n" * 20)
    (joined := tmp_path / "joined.txt").write_text("owls hunt mice. foxes dig holes.\n" * 20)
    first, second = (embedviz.train(path, method="sent2vec", steps="pos,stem", dim=4) for path in (lines, joined))
    assert (first.vectors == second.vectors).all()


def test_the_filter_agrees_with_gold_tags(real_data):
    real_data("ewt")
    share, tokens = filter_agreement(fetch(dataset("ewt"))[1])
    assert (tokens, share >= 0.92) == (25_094, True)


def test_the_command_prints_tokens(cli):
    assert cli("preprocess", "Running, dogs!", "--steps", "stem,punctuation").stdout == "run dog\n"


def test_the_steps_libraries_load_only_when_used():
    script = "import sys, embedviz.text.steps; print({'spacy', 'symspellpy', 'Stemmer', 'pandas'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"
