"""The Window page's panels."""

import pandas as pd
import streamlit as st

from embedviz.analysis.model import Model
from embedviz.analysis.space import Space
from embedviz.analysis.word_classes import class_agreement
from embedviz.api.session import Session
from embedviz.api.words import neighbors
from embedviz.palette import CATEGORIES, GREY, MEANING
from embedviz.papers.window.study import WINDOWS
from embedviz.papers.window.view import WindowView
from embedviz.store.models import training_text
from embedviz.studies.lesson import LISTED
from embedviz.studies.paper import TRY_IT, Panels
from embedviz.tasks.examples import EXAMPLE_CORPUS
from embedviz.tasks.tagging import TAGGED_WORDS
from embedviz.widgets import controls
from embedviz.widgets.attachments import attachment_box
from embedviz.widgets.choosers import corpus_box, seeds_box
from embedviz.widgets.code import show_code
from embedviz.widgets.layout import settings_popover
from embedviz.widgets.passage import context_passage
from embedviz.widgets.words import (
    WordColumn,
    first_word,
    known_word,
    typical_words,
    word_box,
    word_buttons,
    word_columns,
)

_CLASS_COLORS = {
    "noun": CATEGORIES[0],
    "verb": CATEGORIES[7],
    "adjective": CATEGORIES[2],
    "adverb": CATEGORIES[3],
    "other": GREY,
}
_NOTES = {1: "Words that work like it", 10: "Words that go with it"}


def try_it(session: Session, view: WindowView) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        word_slot, examples_slot = st.container(width=180), st.container()
        tip = "Marks that window's list, and what it sees in the line below."
        controls.slider("Window", "window", WINDOWS, help=tip, width=200)
        with settings_popover():
            corpus_box(session, EXAMPLE_CORPUS)
            _kind_box()
    with st.container():
        models = view.models(session, corpus := view.text(session))
    answer = st.container()
    classes, vocabulary = view.classes(session, corpus), models[view.window].vocabulary
    with word_slot:
        query = word_box(first_word(vocabulary, "sword"))
    with examples_slot:
        word_buttons("Words that show it best", _telling_words(models, classes), "examples")
    with answer:
        if word := known_word(vocabulary, query):
            _columns(session, models, word, view.window, classes)


def study_form(session: Session, _view: WindowView) -> None:
    with st.container(horizontal=True):
        _kind_box()
        with settings_popover():
            corpus_box(session, EXAMPLE_CORPUS)
            seeds_box()
            attachment_box(session)


def _kind_box() -> None:
    titles = {"fixed": "Fixed window", "random": "Random window"}
    controls.segments("Kind of window", "kind", titles, label_visibility="collapsed")


def _columns(session: Session, models: dict[int, Model], word: str, marked: int, classes: dict[str, str]) -> None:
    columns = []
    for window, model in models.items():
        table = session.ask(neighbors, model, word, top=LISTED, among=TAGGED_WORDS)
        table["kind"] = table["word"].map(classes).fillna("other")
        color = MEANING if window == marked else GREY
        columns.append(WordColumn(f"Window {window}", _NOTES.get(window, ""), color, table))
    word_columns(columns, "window_neighbors", _CLASS_COLORS if classes else None, "kind", linked=True)
    if corpus := training_text(session.workspace, models[marked]):
        context_passage(corpus, word, marked, MEANING, None)
        st.caption(
            f"Neighbours among the {min(TAGGED_WORDS, len(models[marked].vocabulary)):,} commonest words. "
            f"Skip-gram on {len(corpus.tokens):,} words, seed 1."
        )
    show_code(session, "neighbors")


def _telling_words(models: dict[int, Model], classes: dict[str, str]) -> list[str]:
    narrow, wide = models[WINDOWS[0]].space(), models[WINDOWS[-1]].space()
    words = _largest_drops(narrow.key, narrow, wide, classes) if classes else []
    return words or typical_words(narrow.vocabulary, 6)


@st.cache_data(max_entries=8, show_spinner=False)
def _largest_drops(key: str, _narrow: Space, _wide: Space, _classes: dict[str, str]) -> list[str]:
    """The words whose neighbours most stop sharing their part of speech as the window grows."""
    narrow, wide = (class_agreement(space, _classes).terms[:, 1] for space in (_narrow, _wide))
    table = pd.DataFrame({"word": list(_classes), "kind": list(_classes.values()), "drop": narrow - wide}).iloc[:2500]
    table = table[table["kind"].isin(["noun", "verb", "adjective"]) & table["word"].str.isalpha() & (table["drop"] > 0)]
    return list(table.sort_values("drop", ascending=False, kind="stable").groupby("kind").head(2)["word"])


PANELS = Panels({TRY_IT: try_it}, study_form)
