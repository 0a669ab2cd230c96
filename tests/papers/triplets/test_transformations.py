import json
from collections import Counter

import pytest

import embedviz
from embedviz.catalogue.wordnet import wordnet
from embedviz.papers.triplets.sentences import own_sentences
from embedviz.papers.triplets.transformations import RESOURCES, transform
from embedviz.papers.triplets.transformations.synonym import relatives, verb_choices
from embedviz.papers.triplets.triplet_tests import TESTS, make_triplets
from embedviz.text.tokenizer import tokenize

MADE = {
    "not-negation": [
        ("She does not like tea.", "She likes tea."),
        ("He isn't happy.", "He is happy."),
        ("She never eats meat.", "She eats meat."),
        ("We didn't see anything.", "We saw something."),
        ("I can't swim.", "I can swim."),
        ("She won't sell the house.", "She will sell the house."),
        ("They can open the door.", "They cannot open the door."),
        ("You should leave.", "You should not leave."),
        ("The thief stole a ring.", "The thief did not steal a ring."),
        ("The dogs chase the cat.", "The dogs do not chase the cat."),
        ("He has a car.", "He does not have a car."),
        ("It's been a long day.", "It has not been a long day."),
        ("He opened the door and went in.", "He did not open the door and go in."),
        ("There is no owl in the tree.", "There is an owl in the tree."),
        ("Close the door.", "Do not close the door."),
        ("Does she like tea?", "Does she not like tea?"),
        ("Doesn't she like tea?", "Does she like tea?"),
        ("Who wrote the book?", "Who did not write the book?"),
        ('"I am tired," she said.', 'She did not say, "I am tired."'),
    ],
    "quantifier-negation": [
        ("A girl is dancing.", "There is no girl dancing."),
        ("Two dogs are running and are barking", "There are no dogs running and barking"),
        ("A child broke the window.", "There was no child that broke the window."),
        ("There is a cat on the roof.", "There is no cat on the roof."),
    ],
    "synonym": [
        ("A woman bought an old piano.", "A woman purchased an old piano."),
        ("A truck hit the bus.", "A truck struck the bus."),
        ("The man is cutting a zucchini.", "The man is slicing a zucchini."),
        ("She calculated the cost.", "She computed the cost."),
        ("Does she like tea?", "Does she enjoy tea?"),
    ],
    "embedded-clause": [
        ("He said that the train was late.", "The train was late."),
        ("My sister thinks the film is too long.", "The film is too long."),
        ('"The bridge is too narrow," the engineer said.', "The bridge is too narrow."),
    ],
    "passive": [
        ("She saw him", "He was seen by her"),
        ("They saw me.", "I was seen by them."),
        ("The dogs chase the cat.", "The cat is chased by the dogs."),
        ("She has written two letters.", "Two letters have been written by her."),
        ("A cat is eating the birds.", "The birds are being eaten by a cat."),
        ("She won't sell the house.", "The house will not be sold by her."),
        ("John did not take the keys.", "The keys were not taken by John."),
        ("The teacher asked the boy to open the window.", "The boy was asked by the teacher to open the window."),
    ],
    "argument-swap": [
        ("She saw him", "He saw her"),
        ("I like them.", "They like me."),
        ("The dogs chase the cat.", "The cat chases the dogs."),
        ("A cat is watching the birds.", "The birds are watching a cat."),
        ("He told her to leave.", "She told him to leave."),
        ("A lawyer urged the witness to speak.", "The witness urged a lawyer to speak."),
    ],
    "inversion": [("A girl is chasing a dog.", "A dog chasing a girl is.")],
}


@pytest.fixture(autouse=True)
def grammar(real_data):
    real_data(*RESOURCES)


@pytest.mark.parametrize(("name", "sentence", "expected"), [(name, *case) for name in MADE for case in MADE[name]])
def test_what_a_transformation_makes(name, sentence, expected):
    assert transform(sentence)[name] == (expected, "")


@pytest.mark.parametrize(
    ("name", "sentence", "reason"),
    [
        ("passive", "Does she like tea?", "question"),
        ("passive", "The baby is sleeping.", "no direct object"),
        ("passive", "He has a car.", "does not act"),
        ("passive", "A man is brushing his hair.", "“his” may point back"),
        ("argument-swap", "The cake was eaten by a boy.", "passive already"),
        ("quantifier-negation", "John is dancing.", "name or a pronoun"),
        ("quantifier-negation", "A girl is not dancing.", "negative already"),
        ("not-negation", "She hardly eats.", "“hardly”"),
        ("not-negation", "He did not leave until noon.", "“until”"),
        ("embedded-clause", "He denied that the train was late.", "kin"),
        ("synonym", "The man is playing a flute.", "no synonym"),
        ("synonym", "The government cut taxes.", "no synonym"),
        ("inversion", "She runs.", "three words"),
    ],
)
def test_one_that_does_not_apply_says_why(name, sentence, reason):
    made = transform(sentence)[name]
    assert made.sentence == ""
    assert reason in made.reason


@pytest.mark.parametrize(
    "text", ["Der Hund jagt die Katze.", "Le chat mange la souris.", "犬が走る", "Собака бежит.", "1 2 3"]
)
def test_text_that_is_not_english(text):
    assert set(transform(text).values()) == {("", "This does not look like an English sentence.")}


@pytest.mark.parametrize(
    ("text", "message"), [("", "is empty"), (" \n", "is empty"), ("owl " * 300, "1,200 characters")]
)
def test_text_that_is_no_sentence(text, message):
    with pytest.raises(embedviz.UserError, match=message):
        embedviz.triplets(text)


@pytest.mark.parametrize("sentence", ["He now lives in the U.S.", "She didn’t pay $3.50, he said.", "It rose to 3."])
def test_inversion_keeps_every_token(sentence):
    before, after = tokenize(sentence), tokenize(transform(sentence)["inversion"].sentence)
    assert after != before
    assert sorted(after) == sorted(before)


def test_every_chosen_synonym_is_linked_in_wordnet():
    chosen = [(verb, row["synonym"]) for verb, rows in verb_choices().items() for row in rows]
    assert len(chosen) > 100
    assert [pair for pair in chosen if pair[1] not in relatives(wordnet(), pair[0])] == []


def test_our_sentences_make_a_hundred_triplets_a_test():
    counts = Counter(triplet.test for triplet in make_triplets(own_sentences()))
    assert min(counts[test] for test in TESTS) >= 100


def test_the_command(cli):
    rows = json.loads(cli("triplets", "She saw him", "--json").stdout)
    assert {row["transformation"]: row["sentence"] for row in rows} == {
        "not-negation": "She did not see him",
        "quantifier-negation": None,
        "synonym": None,
        "embedded-clause": None,
        "passive": "He was seen by her",
        "argument-swap": "He saw her",
        "inversion": "Him saw she",
    }
    assert all(bool(row["reason"]) != bool(row["sentence"]) for row in rows)
