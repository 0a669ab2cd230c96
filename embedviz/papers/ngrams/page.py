"""The N-grams page's panels."""

import streamlit as st

from embedviz.analysis.model import Model
from embedviz.api.session import Session
from embedviz.api.words import neighbors
from embedviz.palette import GREY, MODEL_COLORS
from embedviz.papers.ngrams.options import CURVES, EXPERIMENTS, ORDERS, default_corpus
from embedviz.papers.ngrams.verbs import word_ngrams
from embedviz.papers.ngrams.view import COMMON_WORDS, NgramView
from embedviz.studies.paper import TRY_IT, Panels
from embedviz.tasks.corpora import CorpusRef
from embedviz.tasks.examples import EXAMPLE_CORPUS
from embedviz.widgets import controls
from embedviz.widgets.attachments import attachment_box
from embedviz.widgets.choosers import corpus_box, seeds_box
from embedviz.widgets.code import show_code
from embedviz.widgets.layout import settings_popover
from embedviz.widgets.text import plain
from embedviz.widgets.words import WordColumn, known_word, typical_words, word_box, word_buttons, word_columns

_LISTED = 9
_EXAMPLES = ["new", "united", "white", "north", "special", "holy", "health", "middle"]


def try_it(session: Session, view: NgramView) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        word_slot, examples_slot = st.container(width=180), st.container()
        controls.segments("Up to", "order", {order: ORDERS[order] for order in (2, 3)})
        with settings_popover():
            corpus_box(session, EXAMPLE_CORPUS)
    with st.container():
        models = view.models(session, corpus := view.text(session))
    vocabulary = models[0].vocabulary
    examples = [word for word in _EXAMPLES if word in vocabulary.index] or typical_words(vocabulary)
    with word_slot:
        query = word_box(examples[0])
    with examples_slot:
        word_buttons("Examples", examples, "examples")
    if word := known_word(vocabulary, query):
        _with_and_without(session, corpus, models, word)


def study_form(session: Session, view: NgramView) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.select_box("Experiment", "experiment", EXPERIMENTS, width=330)
        with settings_popover():
            corpus_box(session, default_corpus(view.experiment))
            seeds_box()
            if view.experiment not in CURVES:
                attachment_box(session)
    if view.experiment in CURVES and view.tests:
        session.notice("This experiment tunes on the catalogue's benchmarks, so it does not use your test files.")


def _with_and_without(session: Session, corpus: CorpusRef, models: list[Model], word: str) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        alone, with_ngrams = (session.ask(neighbors, model, word, top=_LISTED, among=COMMON_WORDS) for model in models)
        columns = [
            WordColumn("Words alone", "", GREY, alone),
            WordColumn("With n-grams", "", MODEL_COLORS[0], with_ngrams),
        ]
        word_columns(columns, "ngram_neighbors", linked=True)
    with right:
        st.markdown(f"**What its n-grams took over from “{plain(word)}”**")
        if (table := session.ask(word_ngrams, models[1], word)).empty:
            st.caption("The word is in no frequent n-gram, so it keeps all of its context.")
        for row in table.itertuples():
            st.markdown(f"**{plain(row.ngram)}** :small[{row.share:.0%} of its uses] → {plain(row.nearest)}")
    st.caption(
        f"Sent2Vec on {corpus.words:,} words, seed 1; neighbours among at most the {COMMON_WORDS:,} commonest. "
        "After each n-gram are the words nearest to its own vector.",
        help="N-grams are hashed into shared buckets, so a rare one's vector is partly another's.",
    )
    show_code(session, "neighbors")


PANELS = Panels({TRY_IT: try_it}, study_form)
