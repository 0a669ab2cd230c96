import streamlit as st

from embedviz.lessons.crosslingual import translation_code
from embedviz.studies.window import WINDOWS
from embedviz.ui import crosslingual_panels as panels
from embedviz.ui.code import show_code
from embedviz.ui.layout import heading
from embedviz.ui.lesson_panel import lesson_tabs
from embedviz.ui.words import known_word, word_box, word_buttons
from embedviz.workspace.models import load_model

heading(
    "Across languages",
    "Languages trained apart have much the same shape, so one rotation can translate. The larger the window, the better "
    "the shapes match (Ri and Tsuruoka, 2020).",
)
_, try_it = lesson_tabs("crosslingual", panels.measure)
with try_it:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        word_slot, examples_slot = st.container(width=170), st.container()
        language = panels.language_box()
        window = st.select_slider("Window", WINDOWS, 10, key="window", bind="query-params", width=150)
        with st.popover("Settings", icon=":material/tune:"):
            choices, names = panels.choices_form(language), panels.own_models_box()
    with st.container():
        aligned = panels.aligned(choices, names, window)
    hits, misses = panels.held_out_words(aligned, 4, True), panels.held_out_words(aligned, 1, False)
    with word_slot:
        query = word_box([*hits, *misses, aligned.source.words[0]][0])
    with examples_slot:
        word_buttons("Held-out words", hits + misses, "examples", dict.fromkeys(misses, " (a miss)"))
    if word := known_word(aligned.source.vocabulary, query):
        panels.translation(aligned, word)
        source, target = (load_model(space.key.partition("-")[0]) for space in aligned[:2])
        file = next(iter(choices.files), None)
        show_code(translation_code({"": (source, target)}, word, choices.how, file))
