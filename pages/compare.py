import streamlit as st

from embedviz.server.compare import panels
from embedviz.server.compare.chooser import compared_spaces, space_options
from embedviz.server.compare.second_model import maker_popover, second_model_form, watch_second_model
from embedviz.server.compare.sweep_panel import sweep_panel
from embedviz.server.compare.view import CompareView
from embedviz.server.frame import open_page
from embedviz.widgets import controls
from embedviz.widgets.code import show_code
from embedviz.widgets.layout import heading
from embedviz.widgets.waiting import page_part
from embedviz.widgets.words import first_word, word_box

NOISE, MAPS, SCORES, SWEEP = TABS = "Against the noise", "Maps", "Settings and scores", "Sweep a setting"

with open_page("compare", CompareView) as (session, view):
    heading(
        "Compare",
        "Did your change do anything? Two runs of one recipe already disagree, so a difference has to beat that noise.",
    )
    header = st.container(horizontal=True, vertical_alignment="bottom")
    with st.container():
        watch_second_model(session, view)
    with header:
        word_slot = st.container(width=220)
        controls.multi_select("Models", "models", list(space_options(session)))
        maker = maker_popover(disabled=not view.models)
    if not view.models:
        st.info("Choose a model or two.")
        st.stop()
    with st.container():
        compared = compared_spaces(session, view.models)
    first = next(iter(compared.values()))
    with maker, page_part(session):
        second_model_form(session, view, compared)
    with word_slot:
        query = word_box(first_word(first.model.vocabulary, "ship"))
    with st.container():
        word = panels.linked_neighbors(session, compared, query)
    done = {}
    with page_part(session):
        done = panels.verdicts(session, view, compared)
        show_code(session, "verdict")
    label, tab = controls.tabs("view", TABS)
    with tab:
        if label == SWEEP:
            sweep_panel(session, view, first)
        elif len(compared) < 2:
            st.info("Choose a second model, or make one.")
        elif label == NOISE:
            panels.noise_panel(compared, done)
        elif label == MAPS:
            panels.common_maps(session, view, compared, word)
        else:
            panels.settings_and_scores(session, view, compared)
