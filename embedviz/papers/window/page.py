"""The Window page's panels."""

import pandas as pd
import streamlit as st

from embedviz.analysis.model import Model
from embedviz.analysis.space import Space
from embedviz.analysis.word_classes import class_agreement
from embedviz.catalogue.datasets import dataset
from embedviz.api.code import study_code
from embedviz.studies.lesson import LISTED
from embedviz.papers.window.lesson import models_task, neighbors_code
from embedviz.palette import CATEGORIES, GREY, MEANING
from embedviz.papers.window import study
from embedviz.studies.study import Options
from embedviz.text.syntax import TAGGED_LANGUAGES
from embedviz.widgets.code import show_code
from embedviz.widgets.passage import context_passage
from embedviz.widgets.study_panel import corpus_box, seeds_box, study_panel, test_files
from embedviz.widgets.waiting import require, result_of
from embedviz.widgets.words import WordColumn, typical_words, word_columns
from embedviz.tasks.corpora import CorpusRef, catalogue_corpus
from embedviz.tasks.examples import EXAMPLE_CORPUS
from embedviz.store.models import training_text
from embedviz.tasks.tagging import TAGGED_WORDS, classes_task

_CLASS_COLORS = dict(
    zip(["noun", "verb", "adjective", "adverb"], [CATEGORIES[n] for n in (0, 7, 2, 3)], strict=True)
) | {"other": GREY}
_NOTES = {1: "Words that work like it", 10: "Words that go with it"}


def window_models(corpus: CorpusRef, fixed: bool) -> dict[int, Model]:
    return dict(zip(study.WINDOWS, require(models_task(corpus, fixed)), strict=True))


def classes_of(corpus: CorpusRef) -> dict[str, str]:
    return (result_of(classes_task(corpus)) if corpus.language in TAGGED_LANGUAGES else None) or {}


@st.cache_data(max_entries=8, show_spinner=False)
def _telling_words(key: str, _narrow: Space, _wide: Space, _classes: dict[str, str]) -> list[str]:
    narrow, wide = (class_agreement(space, _classes).terms[:, 1] for space in (_narrow, _wide))
    table = pd.DataFrame({"word": list(_classes), "kind": list(_classes.values()), "drop": narrow - wide}).iloc[:2500]
    table = table[table["kind"].isin(["noun", "verb", "adjective"]) & table["word"].str.isalpha() & (table["drop"] > 0)]
    return list(table.sort_values("drop", ascending=False, kind="stable").groupby("kind").head(2)["word"])


def telling_words(models: dict[int, Model], classes: dict[str, str]) -> list[str]:
    """Those whose neighbours most stop sharing their part of speech as the window grows."""
    narrow, wide = models[study.WINDOWS[0]].space(), models[study.WINDOWS[-1]].space()
    return (_telling_words(narrow.key, narrow, wide, classes) if classes else []) or typical_words(narrow.vocabulary, 6)


def window_columns(models: dict[int, Model], word: str, window: int, classes: dict[str, str]) -> None:
    columns = []
    for each, model in models.items():
        space = model.space()
        table = space.neighbors(word, LISTED, among=TAGGED_WORDS)
        table["kind"] = table["word"].map(classes).fillna("other")
        columns.append(WordColumn(f"Window {each}", _NOTES.get(each, ""), MEANING if each == window else GREY, table))
    word_columns(columns, "window_neighbors", _CLASS_COLORS if classes else None, "kind", linked=True)
    if corpus := training_text(models[window]):
        context_passage(corpus, word, window, MEANING, None)
        st.caption(
            f"Neighbours among the {min(TAGGED_WORDS, len(space)):,} commonest words. "
            f"Skip-gram on {len(corpus.tokens):,} words, seed 1."
        )
    show_code(neighbors_code(models, word))


def measure() -> None:
    with st.container(horizontal=True):
        kind = st.segmented_control(
            "Window",
            study.EXPERIMENTS,
            default="fixed",
            required=True,
            format_func=lambda kind: f"{kind.capitalize()} window",
            label_visibility="collapsed",
            key="kind",
            bind="query-params",
        )
        with st.popover("Settings", icon=":material/tune:"):
            corpus = corpus_box("window study", catalogue_corpus(dataset(EXAMPLE_CORPUS)))
            options = Options(corpus, seeds_box("window"), kind, tests=test_files("window"))
    study_panel(study.plan(options), study_code("window", options))
