import streamlit as st

from embedviz.server.explore import panels
from embedviz.server.explore.tools import tools
from embedviz.server.train.uploads import import_popover, imported_name
from embedviz.tasks.comparison import Chosen
from embedviz.widgets.choosers import chosen_models, model_box
from embedviz.widgets.text import plain
from embedviz.widgets.words import first_word, known_word, word_box

st.title("Explore", anchor=False)
header = st.container(horizontal=True, vertical_alignment="bottom")
with st.container():
    if imported := imported_name():
        st.session_state["model"] = imported
with header:
    word_slot = st.container(width=260)
    name = model_box(width=260)
    part_slot = st.container()
    import_popover()
with st.container():
    (model,) = chosen_models(name)
    for notice in model.notices:
        st.warning(plain(notice))
with part_slot:
    parts = model.parts[::-1]
    part = (
        st.segmented_control("Vectors", parts, default="meaning", required=True, key="part", bind="query-params")
        if parts
        else None
    )
chosen = Chosen(model, part)
with word_slot:
    query = word_box(first_word(model.vocabulary, "music"))
left, right = st.columns([1, 2], gap="medium")
with left:
    word = None if panels.unseen_word(model, query) else known_word(model.vocabulary, query)
    marked = panels.neighbor_list(chosen, word) if word else []
with right:
    panels.map_panel(chosen, marked)
tools(chosen, marked)
