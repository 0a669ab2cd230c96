import streamlit as st

from embedviz.papers.window.lesson import FIXED
from embedviz.papers.window.study import WINDOWS
from embedviz.papers.window import page as panels
from embedviz.widgets.choosers import example_corpus
from embedviz.widgets.layout import heading
from embedviz.widgets.lesson_panel import lesson_tabs
from embedviz.widgets.study_panel import corpus_box
from embedviz.widgets.words import first_word, known_word, word_box, word_buttons

heading(
    "The window",
    "A model that sees only the next word learns which words work alike. One that sees ten learns which words go together "
    "(Ri and Tsuruoka, 2020).",
)
_, try_it = lesson_tabs("window", panels.measure)
with try_it:
    controls, waits = st.container(horizontal=True, vertical_alignment="bottom"), st.container()
    with waits:
        default = example_corpus()
    with controls:
        word_slot, examples_slot = st.container(width=180), st.container()
        tip = "Marks that window's list, and what it sees in the line below."
        window = st.select_slider("Window", WINDOWS, 2, help=tip, key="window", bind="query-params", width=200)
        with st.popover("Settings", icon=":material/tune:"):
            corpus = corpus_box("window", default)
            tip = "If not, the window shrinks at random, and reaches across dropped words."
            fixed = st.toggle("Fixed window", FIXED, help=tip, key="fixed", bind="query-params")
    with waits:
        models = panels.window_models(corpus, fixed)
    answer = st.container()
    classes = panels.classes_of(corpus)
    with word_slot:
        query = word_box(first_word(models[window].vocabulary, "sword"))
    with examples_slot:
        word_buttons("Words that show it best", panels.telling_words(models, classes), "examples")
    with answer:
        if word := known_word(models[window].vocabulary, query):
            panels.window_columns(models, word, window, classes)
