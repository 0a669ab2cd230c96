"""Labelled tables and sets, their splits, and the linear classifier."""

from collections import Counter

import numpy as np
import pytest
from sklearn.metrics import f1_score

from embedviz.analysis.samples import f1_sample
from embedviz.analysis.space import Space, Vocabulary
from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.downloads import fetch
from embedviz.errors import UserError
from embedviz.files.labelled import read_user_labelled
from embedviz.files.units import Units
from embedviz.files.user_file import UserFile, open_file
from embedviz.papers.preprocessing import classifier
from embedviz.papers.preprocessing.cleaning import cleaned_corpus
from embedviz.papers.preprocessing.details import confusion, flipped
from embedviz.papers.preprocessing.labelled_sets import read_labelled
from embedviz.papers.preprocessing.overlap import repeating
from embedviz.papers.preprocessing.splits import Labels, labels_of, split_task, without_test_texts
from embedviz.paths import SAMPLE_DATA
from embedviz.text.corpus import build_corpus
from tests.papers.preprocessing.feelings import feeling_lines


def corpus_of(*lines):
    return build_corpus(Units(list(lines), [""] * len(lines)))


def table(text):
    return read_user_labelled(UserFile("mine.csv", text.encode()))


def test_the_sample_table():
    examples = read_user_labelled(open_file(SAMPLE_DATA / "labelled.csv"))
    assert examples[1] == ("I was not happy with the cold soup", ("negative",))
    assert Counter(labels for _, labels in examples) == {("positive",): 10, ("negative",): 10}


def test_labels_are_told_apart_by_meaning_not_spelling():
    examples = table("Review;Stars\n" + "a fine film;1\nso good;1.0\na poor film;NA\nso bad;na\nno label;\n" * 3)
    assert Counter(labels for _, labels in examples) == {("1",): 6, ("NA",): 6}


def test_a_text_may_have_several_labels_or_none():
    examples = table("text,label\n" + "wow,joy | surprise\nyay,joy\nhm,\n" * 5)
    assert examples[:3] == [("wow", ("joy", "surprise")), ("yay", ("joy",)), ("hm", ())]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("text\nhello there\n", "needs a column of texts and one of labels"),
        ("label\ngood\nbad\n", "needs a column of texts and one of labels"),
        ("text,id,mood\nhello there,1,a\n", "Call them “text” and “label”"),
        ("text,label\nhello there,a\n", "has 1 different labels"),
        ("text,label\n" + "hi,a\nho,b\n" * 5 + "hu,bb\n", "fewer than 5 texts have the label 'bb'"),
    ],
)
def test_a_table_that_is_no_task(text, message):
    with pytest.raises(UserError, match=message):
        table(text)


@pytest.mark.parametrize(
    ("name", "texts", "labels"),
    [
        ("vader-tweets", 4200, 3),
        ("airline", 14640, 3),
        ("semeval", 14284, 3),
        ("isear", 7666, 7),
        ("ssec", 4870, 8),
        ("onion", 26709, 2),
        ("iac", 6520, 2),
        ("rotten-tomatoes", 8530, 2),
    ],
)
def test_catalogue_tasks(real_data, name, texts, labels):
    real_data(name)
    examples = read_labelled(dataset(name), fetch(dataset(name)))
    assert (len(examples), len({label for _, own in examples for label in own})) == (texts, labels)


def test_basic_cleaning():
    corpus = cleaned_corpus(["<b>Tom</b> &amp; 2 cats<br />in 3D, 1 < 2 http://a.b/c"], [""], "en")
    assert corpus.unit_tokens(0) == ["tom", "&", "cats", "in", "3d", ",", "<"]


def test_what_counts_as_repeating_a_text():
    tests = corpus_of("Great film!", "one two three four five", "a b c d e f g h i j k l m n")
    expected = {
        "GREAT, film": True,
        "a great film": False,
        "he said: one two three four five, twice": True,
        "one two three four": False,
        "c d e f g": True,
        "x b c d e f g h i j k l m x": True,
        "x b c d e f g h i j k l x": False,
        "four five a b c": False,  # it spans two texts
    }
    assert dict(zip(expected, repeating(corpus_of(*expected), tests), strict=True)) == expected


def test_no_test_text_is_learned_from_even_when_repeated_or_cut_into_paragraphs():
    examples = [(f"w{n}a w{n}b<br />w{n}c", ("odd" if n % 2 else "even",)) for n in range(50)]
    task = split_task(examples + [(text.upper() + "!", labels) for text, labels in examples], "en", None)
    labels = labels_of(task)
    assert (len(task), labels.table[labels.is_test].sum(axis=0).tolist()) == (50, [5, 5])
    paragraphs = corpus_of(*(part for text, _ in examples for part in text.split("<br />")))
    training_words = set(task.selected(np.flatnonzero(~labels.is_test)).words) - {"!"}
    assert set(without_test_texts(paragraphs, [task], 10**6).words) == training_words


def test_a_table_of_repeats_is_refused():
    with pytest.raises(UserError, match="too few are left"):
        split_task([("same", ("a",)), ("Same!", ("b",))] * 10, "en", None)


def test_a_texts_vector_is_the_mean_of_its_known_words():
    space = Space(Vocabulary(["Owl", "fox"]), np.array([[2, 0], [0, 5]], np.float32))
    texts = corpus_of("owl owl owl fox yak", "yak")
    assert classifier.text_vectors(space, texts).tolist() == [[0.75, 0.25], [0, 0]]
    assert classifier.known_share(space.vocabulary, texts) == pytest.approx(4 / 6)


def test_several_labels_are_learned_and_scored_as_scikit_learn_does():
    truth = np.random.default_rng(0).random((200, 3)) < [0.5, 0.3, 0.1]
    labels = Labels(list("abc"), truth, np.arange(200) % 5 == 0)
    predicted, true = classifier.predict_from_vectors(truth[:, :2].astype(float), labels), truth[labels.is_test]
    assert (predicted[:, :2] == true[:, :2]).all()
    assert f1_sample(predicted, true).score == pytest.approx(f1_score(true, predicted, average="weighted"))


def test_confusions_and_flipped_texts():
    task = split_task([(text, (label,)) for text, label in feeling_lines(20, 0)], "en", None)
    labels = labels_of(task)
    true = labels.table[labels.is_test]
    right, always_bad = f1_sample(true, true), f1_sample(classifier.predict_majority(labels), true)
    assert confusion(always_bad, task).to_dict("index") == {"bad": {"bad": 2, "good": 0}, "good": {"bad": 2, "good": 0}}
    flips = flipped(always_bad, right, task)
    assert flips.drop(columns="text").values.tolist() == [["better", "good", "bad", "good"]] * 2
    assert flips["text"].str.startswith("good").all()
