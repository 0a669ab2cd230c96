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
        ("He's bought a new car", "He has not bought a new car"),
        ("It's been raining", "It has not been raining"),
        ("It's made of wood", "It is not made of wood"),
        ("He's left", "He's not left"),
        ("She'd left before noon", "She had not left before noon"),
        ("He'd put the keys there", "He'd not put the keys there"),
        ("Tom's sleeping", "Tom is not sleeping"),
        ("John's got a new job", "John has not got a new job"),
        ("The cat's knocked the vase over", "The cat's not knocked the vase over"),
        ("You'd better go", "You'd better not go"),
        ("They had better hurry", "They had better not hurry"),
        ("I'd rather stay home", "I'd rather not stay home"),
        ("I should've called you", "I should not have called you"),
        ("She ought to call", "She ought not to call"),
        ("Let's go home", "Let's not go home"),
        ("We got lost", "We did not get lost"),
        ("He didn't get fired", "He got fired"),
        ("I had no fun", "I had some fun"),
        ("He gave me no advice", "He gave me some advice"),
        ("There's no furniture in the room", "There's some furniture in the room"),
        ("There is no man praying", "There is a man praying"),
        ("The hotel has no lift", "The hotel has a lift"),
        ("We have no pasta", "We have some pasta"),
        ("They have no equipment", "They have some equipment"),
        ("She's knitted a jumper", "She has not knitted a jumper"),
        ("I have no idea", "I have an idea"),
        ("There is no woman cooking fish", "There is a woman cooking fish"),
        ("Dogs chase cats", "Dogs do not chase cats"),
        ("Workers demand raises", "Workers do not demand raises"),
        ("I have some money", "I do not have any money"),
        ("I like it too", "I do not like it either"),
        ("There's sand in my shoes", "There is not any sand in my shoes"),
        ("Can you help me", "Can you not help me"),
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
        ("The garden needs some rain", "There is no garden that needs any rain"),
        ("The baby's crying", "There is no baby crying"),
        ("A girl with two dogs is walking", "There is no girl with two dogs walking"),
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
        ("He's bought a new car", "A new car has been bought by him"),
        ("Dogs chase cats", "Cats are chased by dogs"),
        ("She studies physics.", "Physics is studied by her."),
        ("She teaches mathematics", "Mathematics is taught by her"),
        ("He watched the news", "The news was watched by him"),
        ("The farmer sold the cattle", "The cattle were sold by the farmer"),
        ("Garlic improves the sauce", "The sauce is improved by garlic"),
        ("Kittens like string", "String is liked by kittens"),
        ("Mark fixed the tap", "The tap was fixed by Mark"),
        ("Wolves hunt deer", "Deer are hunted by wolves"),
        ("He caught two fish", "Two fish were caught by him"),
        ("A woman is scrubbing a zucchini", "A zucchini is being scrubbed by a woman"),
        ("The music woke the baby", "The baby was woken by the music"),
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
        ("She teaches mathematics", "Mathematics teaches her"),
        ("We'd booked a table", "A table had booked us"),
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
        ("passive", "He'd put the keys on the table", "more than one verb"),
        ("passive", "I'd rather pay cash", "no natural passive"),
        ("not-negation", "Fruit rots fast in summer", "not grammatical"),
        ("passive", "Can you help me", "question"),
        ("passive", "They've been fixing the road", "been being"),
        ("passive", "I'd like a cup of tea", "no natural passive"),
        ("passive", "We moved house last month", "set phrase"),
        ("passive", "They painted the house red", "two objects"),
        ("passive", "He didn't lift a finger", "only with its negation"),
        ("not-negation", "We don't have much time", "“much”"),
        ("not-negation", "I can't stand the noise", "only with its negation"),
        ("not-negation", "You needn't worry", "“need not”"),
        ("not-negation", "We haven't met in years", "“in years”"),
        ("not-negation", "It's pretty good", "“pretty”"),
        ("not-negation", "It's no use", "set phrase"),
        ("not-negation", "Not everyone likes cheese", "already"),
        ("not-negation", "The dog's bowl", "no main verb"),
        ("not-negation", "Got a minute", "subject is left out"),
        ("not-negation", "I gotta go", "spoken form"),
        ("not-negation", "hes got a cold", "apostrophe"),
        ("synonym", "He'd put the keys on the table", "no synonym"),
        ("synonym", "She got married last year", "no synonym"),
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
