import streamlit as st

from embedviz.papers.ngrams import page as panels
from embedviz.papers.ngrams.study import ORDERS
from embedviz.widgets.choosers import example_corpus
from embedviz.widgets.layout import heading
from embedviz.widgets.lesson_panel import lesson_tabs
from embedviz.widgets.study_panel import corpus_box
from embedviz.widgets.words import known_word, word_box, word_buttons

heading(
    "N-grams",
    "If *new york* has a vector of its own, *new* no longer has to stand for a city. So training pairs and triples of words, "
    "and then throwing them away, should leave better word vectors (Gupta, Pagliardini and Jaggi, 2019).",
)
_, try_it = lesson_tabs("ngrams", panels.measure)
with try_it:
    controls, waits = st.container(horizontal=True, vertical_alignment="bottom"), st.container()
    with waits:
        default = example_corpus()
    with controls:
        word_slot, examples_slot = st.container(width=180), st.container()
        order = st.segmented_control(
            "Up to", [2, 3], default=2, required=True, format_func=ORDERS.__getitem__, key="order", bind="query-params"
        )
        with st.popover("Settings", icon=":material/tune:"):
            corpus = corpus_box("ngrams", default)
    with waits:
        without, with_ngrams = panels.two_models(corpus, order)
    with word_slot:
        query = word_box(panels.examples(without)[0])
    with examples_slot:
        word_buttons("Examples", panels.examples(without), "examples")
    if word := known_word(without.vocabulary, query):
        panels.with_and_without(without, with_ngrams, word)
