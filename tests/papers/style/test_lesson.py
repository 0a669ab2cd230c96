import re

import pytest

import embedviz
from embedviz.api.inputs import corpus_named
from embedviz.files.user_corpus import Reading
from embedviz.papers.style.lesson import LESSON
from embedviz.studies.lesson import nearest
from tests.people import session_of


@pytest.mark.parametrize("seed", [1, 7, 8])  # those of test_training.py; benchmarks/lessons.py has every lesson
def test_the_lesson_holds_on_real_text(real_data, seed):
    real_data("style-mix")
    example = LESSON.example(session_of(), seed)
    assert example.answer == "The meaning list"
    words = embedviz.neighbors(embedviz.train("style-mix", method="cbow-sep", seed=seed), "thy").word
    assert f"**{nearest(list(words).index('your') + 1)}** to *thy* in meaning" in example.seen


def session_on(path):
    session = session_of()
    session.example_corpus = lambda _name: corpus_named(session, path, Reading("other"))
    return session


def test_the_lesson_says_so_when_its_text_goes_the_other_way(planted_file, tmp_path):
    """Two words of different voices and different slots, which neither list can join."""
    text = re.sub(r"\bposh25\b", "your", re.sub(r"\bold7\b", "thy", planted_file.read_text()))
    (tmp_path / "apart.csv").write_text(text)
    example = LESSON.example(session_on(tmp_path / "apart.csv"), 1)
    assert example.answer == "Neither"
    assert not any(each.table["marked"].any() for each in example.lists)
    with pytest.raises(embedviz.UserError, match="lacks the words that this lesson is about"):
        LESSON.example(session_on(planted_file), 1)
