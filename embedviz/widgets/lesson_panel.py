"""The Lesson tab that every paper's page shares: predict, reveal, explain, and try your own."""

from typing import get_args

import streamlit as st

from embedviz.api.session import Session
from embedviz.api.view import View
from embedviz.studies.glossary import GLOSSARY
from embedviz.studies.lesson import Example, Lesson
from embedviz.studies.paper import MEASURE_IT, LessonStep, Paper, PaperView
from embedviz.widgets import controls
from embedviz.widgets.address import change_view, show_view
from embedviz.widgets.code import show_code
from embedviz.widgets.study_panel import BADGES
from embedviz.widgets.text import plain
from embedviz.widgets.words import WordColumn, word_columns

_STEPS = _PREDICT, _REVEAL, _EXPLAIN, _TRY = get_args(LessonStep)
_ARROW = ":material/arrow_forward:"


def lesson_panel(session: Session, view: PaperView, paper: Paper, lesson: Lesson) -> None:
    with st.container():
        example = lesson.example(session, 1)
    step = controls.segments("Step", "step", _STEPS, label_visibility="collapsed")
    left, right = st.columns([7, 5] if step == _EXPLAIN else [5, 6], gap="large")
    with left.container(key="lesson_text"):
        if step == _PREDICT:
            _predict(lesson, example)
        elif step == _REVEAL:
            _reveal(example, view.guess if view.guess in lesson.choices else None)
        elif step == _EXPLAIN:
            _explain(session, paper, lesson, example)
        else:
            _exercises(lesson)
    with right:
        if step == _EXPLAIN:
            _terms(lesson)
            return
        with st.container(key="lesson_veiled" if step == _PREDICT else "lesson_shown"):
            word_columns([WordColumn(*each) for each in example.lists], "lesson_lists", clickable=False)
        st.caption(example.basis)
        if step != _PREDICT:
            show_code(session, "lesson")


def _predict(lesson: Lesson, example: Example) -> None:
    st.markdown(example.setting)
    st.markdown(f"**{example.question}**")
    with st.container(horizontal=True):
        for choice in lesson.choices:
            st.button(choice, on_click=change_view, kwargs={"guess": choice, "step": _REVEAL})


def _reveal(example: Example, guess: str | None) -> None:
    st.caption(example.question)
    st.subheader(example.answer, anchor=False)
    st.markdown(example.seen)
    if guess == example.answer:
        st.markdown(":blue-badge[:material/check: As you predicted]")
    elif guess:
        st.markdown(f":orange-badge[You said: {guess}]")
    _onward("Why?", _EXPLAIN)


def _explain(session: Session, paper: Paper, lesson: Lesson, example: Example) -> None:
    if example.answer != lesson.expected:
        st.warning(
            f"The reasoning below predicts “{lesson.expected}”, but this run gave “{example.answer}”. Its text may be "
            "too small to show the effect, or of another kind."
        )
    st.markdown(lesson.reason)
    study, result = paper.default_run(session)
    if result is None:
        st.markdown(
            "One example can be luck. The study tests the paper's claims with three seeds, and has not been run yet."
        )
    else:
        badge = BADGES[result.verdict(paper.headline)]
        claim = plain(study.claim(paper.headline).text)
        st.markdown(f"One example can be luck, so the study tests a claim with three seeds. *{claim}* {badge}")
    with st.container(horizontal=True, vertical_alignment="center"):
        _onward("Try your own", _TRY)
        _way_in(MEASURE_IT, paper.view(tab=MEASURE_IT), "measure")


def _terms(lesson: Lesson) -> None:
    with st.container(border=True):
        for term in lesson.terms:
            st.markdown(f"**{term}.** {GLOSSARY[term]}")


def _exercises(lesson: Lesson) -> None:
    for number, exercise in enumerate(lesson.exercises, 1):
        with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(f"**{number}.** {exercise.text}", width="stretch")
            _way_in("Open", exercise.view, f"exercise {number}")


def _onward(label: str, step: str) -> None:
    st.button(label, type="primary", icon=_ARROW, icon_position="right", on_click=change_view, kwargs={"step": step})


def _way_in(label: str, view: View, key: str) -> None:
    st.button(label, key, on_click=show_view, args=(view,), type="tertiary", icon=_ARROW, icon_position="right")
