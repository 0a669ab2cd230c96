import streamlit as st

from embedviz.server.compare import panels
from embedviz.server.compare.second_model import second_model_form, sweep_panel, watch_second_model
from embedviz.widgets.layout import heading
from embedviz.widgets.words import first_word, known_word, word_box

heading(
    "Compare",
    "Did your change do anything? Two runs of one recipe already disagree, so a difference has to beat that noise.",
)
with st.container(horizontal=True, vertical_alignment="bottom"):
    word_slot = st.container(width=220)
    labels = panels.space_box()
    maker = st.popover(
        "Make a second model", icon=":material/add:", disabled=not labels, key="maker_open", on_change="rerun"
    )
if not labels:
    st.info("Choose a model or two.")
    st.stop()
with st.container():
    chosen = panels.chosen_spaces(labels)
    watch_second_model()
with maker:
    second_model_form(labels[0], panels.space_options()[labels[0]][0], chosen[labels[0]])
with word_slot:
    query = word_box(first_word(chosen[labels[0]].model.vocabulary, "ship"))
with st.container():
    knowing = [each.model.vocabulary for each in chosen.values() if each.model.vocabulary.get(query) is not None]
    if word := known_word((knowing or [chosen[labels[0]].model.vocabulary])[0], query):
        panels.linked_neighbors(chosen, word)
with st.container():
    done = panels.comparisons(chosen)
tabs = st.tabs(["Against the noise", "Maps", "Settings and scores", "Sweep a setting"], key="view", bind="query-params")
noise, maps, scores, sweep = (tab.open for tab in tabs)
with next(tab for tab in tabs if tab.open):
    if sweep:
        sweep_panel(chosen[labels[0]])
    elif len(chosen) < 2:
        st.info("Choose a second model, or make one.")
    elif noise:
        panels.noise_panel(done)
    elif maps:
        panels.common_maps(chosen, word)
    else:
        panels.settings_and_scores(chosen)
panels.comparison_code(chosen, word)
