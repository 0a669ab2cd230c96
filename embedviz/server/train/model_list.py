"""The workspace's models: look at one, rename it, export it, delete it."""

from typing import Any

import streamlit as st

from embedviz.errors import UserError
from embedviz.figures.training import loss_figure
from embedviz.palette import MEANING
from embedviz.server.train.workspace_panel import workspace_panel
from embedviz.store import names
from embedviz.store import workspace as people
from embedviz.widgets.layout import chart
from embedviz.widgets.saving import export_form, show_table
from embedviz.widgets.text import plain
from embedviz.widgets.words import WordColumn, known_word, typical_words, word_box, word_columns

_SHOWN = {
    "name": "Name",
    "method": "Method",
    "corpus": "Corpus",
    "words": "Vocabulary",
    "dim": "Dimensions",
    "window": "Window",
    "epochs": "Passes",
    "seed": "Seed",
}


def model_list() -> None:
    with st.container():
        _models()
    workspace_panel()


def _models() -> None:
    st.subheader("Your models", anchor=False)
    table = names.model_table()
    if table.empty:
        st.caption("None yet. Press Train, and the first is here in a few seconds.")
        return
    shown, shared = table[list(_SHOWN)].rename(columns=_SHOWN), names.shared_names()
    if people.is_owner():
        shown.insert(1, "Visitors see it", ["Yes" if name in shared else "No" for name in table["name"]])
    show_table(
        shown,
        "models",
        placeholder="",
        column_config={"Vocabulary": st.column_config.NumberColumn(format="localized")},
    )
    if renamed := st.session_state.pop("renamed_model", None):
        st.session_state["stored_model"] = renamed
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("Look at", table["name"], key="stored_model", width=380)
        links = st.container(horizontal=True, width="content")
        theirs: dict[str, Any] = (
            {} if names.is_own(name) else {"disabled": True, "help": "The person who runs this app shares it with you."}
        )
        with st.popover("Rename", icon=":material/edit:", key=f"rename {name}", **theirs):
            _rename(name)
        with st.popover("Delete", icon=":material/delete:", key=f"delete {name}", **theirs):
            _delete(name)
        exporting = st.popover("Export", icon=":material/download:", key="export", on_change="rerun")
        if people.is_owner():
            _sharing(name, name in shared)
    model = names.open_model(name)
    if exporting.open:
        with exporting:
            export_form(name, model)
    address = {"model": name}
    links.page_link("pages/explore.py", label="Open in Explore", icon=":material/explore:", query_params=address)
    if model.parts:
        links.page_link("pages/style.py", label="Open in Style", icon=":material/theater_comedy:", query_params=address)
    left, right = st.columns(2, gap="large")
    with left:
        if word := known_word(model.vocabulary, word_box(typical_words(model.vocabulary)[0], "Try a word")):
            word_columns(
                [WordColumn("Nearest words", "", MEANING, model.space().neighbors(word, 6))], "stored_neighbors"
            )
    if model.losses:
        with right:
            st.caption(
                f"Trained in {model.seconds:.1f} s.",
                help="Loss is how surprised the model is by the true word. Lower is better.",
            )
            chart(loss_figure(model.losses), "stored_loss")


def _sharing(name: str, shared: bool) -> None:
    """A button, since a switch has a state, which the browser can send again after the switch has left the page."""
    label, icon = ("Stop sharing", "visibility_off") if shared else ("Share with visitors", "visibility")
    tip = "Visitors who can reach this app see a shared model and the lines of its corpus, and cannot change it."
    if st.button(label, f"{label} {name}", tip, icon=f":material/{icon}:"):
        names.share(name, not shared)
        st.rerun()


def _rename(name: str) -> None:
    new_name = st.text_input("New name", name, max_chars=names.MAX_NAME_LENGTH)
    if st.button("Save", type="primary", key=f"save {name}"):
        try:
            names.rename(name, new_name)
        except UserError as error:
            st.error(plain(error))
        else:
            st.session_state["renamed_model"] = names.checked_name(new_name)
            st.rerun()


def _delete(name: str) -> None:
    st.markdown(f"Delete “{plain(name)}”? Its corpus stays.")
    if st.button("Delete it", type="primary", key=f"confirm {name}"):
        names.delete(name)
        st.rerun()
