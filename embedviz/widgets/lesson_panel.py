"""The Lesson tab that every study page shares: predict, reveal, explain, and try your own."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from embedviz.lessons import lesson_for
from embedviz.studies.glossary import GLOSSARY
from embedviz.studies.lesson import Example, Lab, Lesson
from embedviz.widgets.choosers import example_corpus
from embedviz.widgets.code import show_code
from embedviz.widgets.study_panel import BADGES, study_tabs
from embedviz.ui.teaching import page_link
from embedviz.widgets.text import plain
from embedviz.widgets.waiting import require
from embedviz.widgets.words import WordColumn, word_columns

LESSON = "Lesson"
_STEPS = _PREDICT, _REVEAL, _EXPLAIN, _TRY = ("Predict", "Reveal", "Explain", "Try your own")


def lesson_tabs(name: str, measure: Callable[[], None], *more: str) -> tuple[str, Any]:
    """As `study_tabs`, with the study's lesson among them."""
    label, tab = study_tabs(measure, *more, LESSON)
    if label == LESSON:
        with tab:
            lesson_panel(lesson_for(name))
        st.stop()
    return label, tab


def lesson_panel(lesson: Lesson) -> None:
    with st.container():
        corpora: dict[str, Any] = {}  # so that a notice about one is shown once
        lab = Lab(require, lambda name: corpora.get(name) or corpora.setdefault(name, example_corpus(name)))
        example = lesson.example(lab)
    step = st.segmented_control(
        "Step", _STEPS, default=_PREDICT, required=True, label_visibility="collapsed", key="step", bind="query-params"
    )
    left, right = st.columns([5, 6] if step != _EXPLAIN else [7, 5], gap="large")
    with left.container(key="lesson_text"):
        if step == _PREDICT:
            _predict(lesson, example)
        elif step == _REVEAL:
            _reveal(lesson, example)
        elif step == _EXPLAIN:
            _explain(lesson, example, lab)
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
            show_code(example.code)


def _predict(lesson: Lesson, example: Example) -> None:
    st.markdown(example.setting)
    st.markdown(f"**{example.question}**")
    with st.container(horizontal=True):
        for choice in lesson.choices:
            st.button(choice, on_click=_guess, args=(lesson, choice))


def _guess(lesson: Lesson, choice: str) -> None:
    st.session_state.update({f"guess {lesson.name}": choice, "step": _REVEAL})


def _reveal(lesson: Lesson, example: Example) -> None:
    st.caption(example.question)
    st.subheader(example.answer, anchor=False)
    st.markdown(example.seen)
    if guess := st.session_state.get(f"guess {lesson.name}"):
        right = guess == example.answer
        st.markdown(":blue-badge[:material/check: As you predicted]" if right else f":orange-badge[You said: {guess}]")
    _onward("Why?", _EXPLAIN)


def _explain(lesson: Lesson, example: Example, lab: Lab) -> None:
    if example.answer != lesson.expected:
        st.warning(
            f"The reasoning below predicts “{lesson.expected}”, but this run gave “{example.answer}”. Its text may be "
            "too small to show the effect, or of another kind."
        )
    st.markdown(lesson.reason)
    if (claims := lesson.claims(lab)) is None:
        st.markdown(
            "One example can be luck. The study tests the paper's claims with three seeds, and has not been run yet."
        )
    else:
        verdict = claims.set_index("claim")["verdict"][lesson.claim]
        st.markdown(
            f"One example can be luck, so the study tests a claim with three seeds. *{plain(lesson.claim)}* {BADGES[verdict]}"
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        _onward("Try your own", _TRY)
        page_link(lesson.name, "Measure it", tab="Measure it")


def _terms(lesson: Lesson) -> None:
    with st.container(border=True):
        for term in lesson.terms:
            st.markdown(f"**{term}.** {GLOSSARY[term]}")


def _exercises(lesson: Lesson) -> None:
    for number, exercise in enumerate(lesson.exercises, 1):
        with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(f"**{number}.** {exercise.text}", width="stretch")
            page_link(lesson.name, "Open", **exercise.address)


def _onward(label: str, step: str) -> None:
    st.button(
        label,
        type="primary",
        icon=":material/arrow_forward:",
        icon_position="right",
        on_click=st.session_state.update,
        args=({"step": step},),
    )
