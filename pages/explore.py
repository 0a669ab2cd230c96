import streamlit as st

from embedviz.server.explore.import_form import import_popover, watch_import
from embedviz.server.explore.map_panel import map_panel
from embedviz.server.explore.neighbor_list import neighbor_list
from embedviz.server.explore.questions import question_tabs
from embedviz.server.explore.view import ExploreView
from embedviz.server.frame import open_page
from embedviz.tasks.comparison import Chosen
from embedviz.widgets import controls
from embedviz.widgets.choosers import chosen_models, model_box
from embedviz.widgets.text import plain
from embedviz.widgets.words import first_word, word_box

with open_page("explore", ExploreView) as (session, view):
    st.title("Explore", anchor=False)
    header = st.container(horizontal=True, vertical_alignment="bottom")
    with st.container():
        watch_import(session, view)
    with header:
        word_slot = st.container(width=260)
        model_box(session, width=260)
        part_slot = st.container()
        import_popover(session)
    with st.container():
        (model,) = chosen_models(session, [view.model])
        for notice in model.notices:
            st.warning(plain(notice))
    if model.parts:
        with part_slot:
            controls.segments("Vectors", "part", model.parts[::-1])
    chosen = Chosen.of(model, view.part)
    with word_slot:
        query = word_box(first_word(model.vocabulary, "music"))
    left, right = st.columns([1, 2], gap="medium")
    with left:
        marked = neighbor_list(session, view, chosen, query)
    with right:
        map_panel(session, view, chosen, marked)
    question_tabs(session, chosen, marked)
