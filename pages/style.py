import streamlit as st

from embedviz.papers.style import page as panels
from embedviz.widgets.choosers import chosen_models, model_box
from embedviz.widgets.layout import heading
from embedviz.widgets.lesson_panel import lesson_tabs
from embedviz.widgets.words import known_word, word_box

heading(
    "Style and meaning",
    "A speaker's style lasts through a whole utterance, while meaning shows in the nearest few words. So a model that "
    "reads near and far words separately can give each word one vector for how it sounds and one for what it means "
    "(Akama et al., 2018).",
)
view, tab = lesson_tabs("style", panels.measure, "Say it like…", "All five models")
restyling = view == "Say it like…"
with tab:
    controls, notices = st.container(horizontal=True), st.container()
    word_slot, examples_slot = controls.container(width=160), controls.container()
    with controls:
        name = model_box(method="cbow-sep", width=185)
    with notices:
        (model,) = chosen_models(name)
        panels.warn_of_short_lines(model)
    with word_slot:
        query = word_box(panels.examples_for(model, restyling)[0])
    with examples_slot:
        panels.example_buttons(model, restyling)
    if not (word := known_word(model.vocabulary, query)):
        st.stop()
    if view == "Try it":
        panels.neighbor_columns(model, word)
        panels.twin_maps(model, word)
        panels.mechanism(model, word)
    elif restyling:
        panels.restyle(model, word)
    else:
        with controls:
            window = panels.near_box(model)
        panels.five_models(model, word, window)
