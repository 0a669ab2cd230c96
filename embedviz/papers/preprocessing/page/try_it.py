"""The Preprocessing page's first tab: what the steps do to a sentence, to a corpus and to a word."""

import html
from collections.abc import Iterable
from difflib import SequenceMatcher

import pandas as pd
import streamlit as st

from embedviz.analysis.model import Model
from embedviz.api.session import Session
from embedviz.api.text import preprocess
from embedviz.api.words import neighbors, similarity
from embedviz.catalogue.downloads import is_downloaded
from embedviz.palette import GREY, MEANING, PLAIN, STYLE
from embedviz.papers.preprocessing.conditions import STEP_NAMES
from embedviz.papers.preprocessing.figures import shrinkage_figure
from embedviz.papers.preprocessing.options import DEFAULT_CORPUS
from embedviz.papers.preprocessing.view import PreprocessingView
from embedviz.tasks.corpora import CorpusRef
from embedviz.tasks.downloads import step_downloads
from embedviz.text.steps import STEPS, ordered, preprocess_text, steps_for
from embedviz.widgets import controls
from embedviz.widgets.choosers import corpus_box
from embedviz.widgets.code import show_code
from embedviz.widgets.layout import chart
from embedviz.widgets.saving import show_table
from embedviz.widgets.text import plain
from embedviz.widgets.words import WordColumn, first_word, known_word, word_box, word_columns

_TITLE_STYLE = "text-align:left;white-space:nowrap;width:1%;padding:.35rem 1.5rem .35rem 0"
_BEFORE = "Split into tokens"


def steps_tab(session: Session, view: PreprocessingView) -> None:
    _sentence(session, view)
    st.subheader("What is left of a corpus", anchor=False)
    corpus_box(session, DEFAULT_CORPUS)
    corpus = view.text(session)
    _sizes(session, view, corpus)
    st.subheader("How a word's neighbours move", anchor=False)
    _word(session, view, corpus)


def warm_up() -> None:
    """Loads the steps' dictionaries, if they have been downloaded."""
    view = PreprocessingView()
    if all(is_downloaded(file) for download in step_downloads(view.steps) for file in download.entry.files):
        preprocess_text(view.sentence, "en", ordered(view.steps))


def _sentence(session: Session, view: PreprocessingView) -> None:
    controls.text_box("Sentence", "sentence", max_chars=500, live="300ms")
    steps = ordered(controls.pills("Steps", "steps", _named(STEPS), label_visibility="collapsed"))
    with st.spinner("Loading the dictionaries"):
        stages = [session.ask_if_ready(preprocess, view.sentence, steps[:done]) for done in range(len(steps) + 1)]
    rows, before = [], None
    for title, tokens in zip([_BEFORE, *(STEPS[step] for step in steps)], stages, strict=True):
        if tokens is None:  # The step is waiting for its download.
            break
        marked = _marked(tokens if before is None else before, tokens)
        rows.append(
            f'<tr style="border-top:1px solid {GREY}40"><th style="{_TITLE_STYLE}">{title}</th><td>{marked}</td></tr>'
        )
        before = tokens
    st.html(
        f'<table aria-label="The sentence after each step" style="width:100%;border-collapse:collapse">{"".join(rows)}</table>'
    )
    st.caption(
        "Each step works on the line above it. Struck words go, and blue ones come. Stop words are the commonest words of "
        "a language; content words are nouns, verbs, adjectives and adverbs; a stem or a lemma stands for all forms of a word."
    )
    show_code(session, "sentence")


def _marked(before: list[str], after: list[str]) -> str:
    pieces = []
    for kind, old_start, old_stop, start, stop in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        old, new = html.escape(" ".join(before[old_start:old_stop])), html.escape(" ".join(after[start:stop]))
        if kind == "equal":
            pieces.append(new)
        if kind in ("delete", "replace"):
            pieces.append(f'<del style="color:{STYLE}">{old}</del>')
        if kind in ("insert", "replace"):
            pieces.append(f'<b style="background:{MEANING}38;padding:0 .25rem;border-radius:.25rem">{new}</b>')
    return " ".join(pieces)


def _sizes(session: Session, view: PreprocessingView, corpus: CorpusRef) -> None:
    if missing := [STEP_NAMES[step].lower() for step in ordered(view.steps) if step not in view.corpus_steps(corpus)]:
        st.info(f"These steps do not exist for this corpus's language: {', '.join(missing)}.")
    if (sizes := view.sizes(session, corpus)) is None:
        return
    labels = [STEPS.get(step, _BEFORE) for step in sizes["step"]]
    left, right = st.columns(2)
    with left:
        chart(shrinkage_figure(labels, sizes["tokens"], "Tokens", MEANING), "tokens")
    with right:
        chart(shrinkage_figure(labels, sizes["vocabulary"], "Different tokens (vocabulary)", PLAIN), "vocabulary")
    show_code(session, "sizes")


def _word(session: Session, view: PreprocessingView, corpus: CorpusRef) -> None:
    row, step = st.container(horizontal=True), view.compared_step(corpus)
    with row:
        controls.select_box("With and without", "without", _named([*steps_for(corpus.language), step]), step, width=220)
    without, with_step, _ = trained = view.models(session, corpus)
    models = dict(zip(["Without", "With", "Without, another seed"], trained, strict=True))
    with row:
        query = word_box(first_word(with_step.vocabulary, "happy"), width=200)
        usual = ", ".join(word for word in ("sad", "joy") if word in without.vocabulary.index)
        others = controls.text_box("How close to", "others", usual, max_chars=200, width=240)
    if not known_word(with_step.vocabulary, query):
        return
    if partners := [other.strip() for other in others.split(",") if other.strip()]:
        cosines = {title: _cosines(session, model, query, partners) for title, model in models.items()}
        show_table(pd.DataFrame({"Words": [f"{query} and {other}" for other in partners], **cosines}), "cosines")
    notes, colors = ["The step is left out", STEPS[step], "What chance alone changes"], [PLAIN, MEANING, GREY]
    columns = []
    for (title, model), note, color in zip(models.items(), notes, colors, strict=True):
        table = pd.DataFrame() if model.vocabulary.get(query) is None else session.ask(neighbors, model, query)
        columns.append(WordColumn(title, note, color, table, "It has no vector here."))
    word_columns(columns, "step_neighbors", linked=True)
    assert without.recipe
    st.caption(
        f"Numbers are cosine similarity. CBOW on {plain(corpus.title)}: {corpus.words:,} words, "
        f"{without.recipe.epochs} passes."
    )
    show_code(session, "word")


def _cosines(session: Session, model: Model, word: str, others: list[str]) -> list[str]:
    cosines = session.ask(similarity, model, word, others)["similarity"]
    return ["no vector" if pd.isna(cosine) else f"{cosine:.2f}" for cosine in cosines]


def _named(steps: Iterable[str]) -> dict[str, str]:
    return {step: STEP_NAMES[step] for step in steps}
