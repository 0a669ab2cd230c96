"""What must hold for every paper."""

import pytest

import embedviz
from embedviz.errors import Notice
from embedviz.papers.registry import PAPERS
from embedviz.studies.glossary import GLOSSARY
from embedviz.studies.lesson import ordinal
from tests.people import session_of


@pytest.mark.parametrize("paper", PAPERS.values(), ids=PAPERS)
def test_the_headline_is_a_claim_and_the_lesson_uses_the_glossary(paper, home):
    study, result = paper.default_run(session_of())
    ids = [claim.id for claim in study.claims]
    assert paper.headline in ids
    assert len(set(ids)) == len(ids)
    assert result is None
    assert set(paper.lesson.terms) <= set(GLOSSARY)
    assert paper.lesson.expected in paper.lesson.choices
    assert all(isinstance(exercise.view, paper.view) for exercise in paper.lesson.exercises)
    assert not home.exists()


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("window", {"window": 3}, "window study does not take window"),
        ("window", {"target": "bible-de"}, "does not take target"),
        ("window", {"retrieval": "csls"}, "does not take retrieval"),
        ("window", {"self_learning": True}, "does not take self_learning"),
        ("window", {"experiment": "japanese"}, "no experiment 'japanese'. Choose from: fixed, random"),
        ("window", {"data": "msr"}, "no optional data set for this study 'msr'"),
        ("style", {"seeds": 2}, "from 3 to 20"),
        ("ngrams", {"experiment": "size", "learning_rate": 0.1}, "“size” does not take learning_rate"),
        ("windows", {}, "no study 'windows'"),
    ],
)
def test_an_option_that_does_not_apply_is_refused(name, options, message, home):
    with pytest.raises(embedviz.UserError, match=message):
        embedviz.study(name, **options)
    assert not home.exists()


def test_a_study_says_which_data_it_does_without_and_named_data_settles_its_measures():
    with pytest.warns(Notice, match="runs without .*MEN"):
        options, study = PAPERS["window"].planned(session_of(), {})
    assert set(options.data) == {"wordsim353", "simlex999"}
    assert "men" not in study.metrics
    _, study = PAPERS["window"].planned(session_of(), {"data": "men"})
    assert list(study.metrics) == ["Part-of-speech agreement", "men"]


def test_ordinals():
    assert " ".join(map(ordinal, [1, 2, 3, 4, 11, 12, 21, 113, 1002])) == "1st 2nd 3rd 4th 11th 12th 21st 113th 1,002nd"
