"""The workspace's models: look at one, rename it, export it, delete it."""

from typing import Any

import streamlit as st

from embedviz.analysis.model import Model
from embedviz.api.inputs import model_named
from embedviz.api.models import delete, models, rename
from embedviz.api.session import Session
from embedviz.api.words import neighbors
from embedviz.errors import UserError
from embedviz.figures.training import loss_figure
from embedviz.palette import MEANING
from embedviz.papers.registry import PAPERS
from embedviz.server.paper_page import paper_page
from embedviz.server.train.view import TrainView
from embedviz.store import names
from embedviz.store.workspace import Workspace
from embedviz.widgets import controls
from embedviz.widgets.address import change_view
from embedviz.widgets.code import show_code
from embedviz.widgets.layout import chart
from embedviz.widgets.saving import export_form, show_table
from embedviz.widgets.text import plain
from embedviz.widgets.words import WordColumn, known_word, typical_words, word_box, word_columns

_TITLES = {
    "name": "Name",
    "method": "Method",
    "corpus": "Corpus",
    "words": "Vocabulary",
    "dim": "Dimensions",
    "window": "Window",
    "epochs": "Passes",
    "seed": "Seed",
}


def model_list(session: Session, view: TrainView) -> None:
    st.subheader("Your models", anchor=False)
    workspace, listed = session.workspace, _model_table(session)
    if not listed and view.model is None:
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = controls.select_box("Look at", "model", listed, width=380)
        actions = st.container(horizontal=True, vertical_alignment="center")
        links = actions.container(horizontal=True, width="content")
    if name not in listed:
        raise UserError(f"The address names the model {name[:100]!r}, which you do not have here.")
    with actions:
        theirs: dict[str, Any] = {}
        if not names.is_own(workspace, name):
            theirs = {"disabled": True, "help": "The person who runs this app shares it with you."}
        with st.popover("Rename", icon=":material/edit:", key=f"rename {name}", **theirs):
            _rename_form(session, name)
        with st.popover("Delete", icon=":material/delete:", key=f"delete {name}", **theirs):
            _delete_form(session, name)
        exporting = st.popover("Export", icon=":material/download:", key="export", on_change="rerun")
        if workspace.is_owner:
            _sharing_button(workspace, name)
    model = model_named(session, name)
    if exporting.open:
        with exporting:
            export_form(name, model)
    with links:
        _links(name, model)
    _first_look(session, model)


def _model_table(session: Session) -> list[str]:
    """Shows the table, and returns the names in it."""
    table = session.ask(models)
    if table.empty:
        st.caption("None yet. Press Train, and the first is here in a few seconds.")
        return []
    shown = table[list(_TITLES)].rename(columns=_TITLES)
    if session.workspace.is_owner:
        shared = names.shared_names(session.workspace)
        shown.insert(1, "Visitors see it", ["Yes" if name in shared else "No" for name in table["name"]])
    formats = {"Vocabulary": st.column_config.NumberColumn(format="localized")}
    show_table(shown, "models", placeholder="", column_config=formats)
    return list(table["name"])


def _links(name: str, model: Model) -> None:
    address = {"model": name}
    st.page_link("pages/explore.py", label="Open in Explore", icon=":material/explore:", query_params=address)
    for paper in PAPERS.values():
        if paper.opens and paper.opens(model):
            st.page_link(paper_page(paper), label=f"Open in {paper.label}", icon=paper.icon, query_params=address)


def _first_look(session: Session, model: Model) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        if word := known_word(model.vocabulary, word_box(typical_words(model.vocabulary)[0], "Try a word")):
            nearest = session.ask(neighbors, model, word, top=6)
            word_columns([WordColumn("Nearest words", "", MEANING, nearest)], "stored_neighbors")
            show_code(session, "neighbors")
    if model.losses:
        with right:
            tip = "Loss is how surprised the model is by the true word. Lower is better."
            st.caption(f"Trained in {model.seconds:.1f} s.", help=tip)
            chart(loss_figure(model.losses), "stored_loss")


def _sharing_button(workspace: Workspace, name: str) -> None:
    """A button, since a switch has a state, which the browser can send again after the switch has left the page."""
    is_shared = name in names.shared_names(workspace)
    label, icon = ("Stop sharing", "visibility_off") if is_shared else ("Share with visitors", "visibility")
    tip = "Visitors who can reach this app see a shared model and the lines of its corpus, and cannot change it."
    if st.button(label, f"{label} {name}", tip, icon=f":material/{icon}:"):
        names.share(workspace, name, not is_shared)
        st.rerun()


def _rename_form(session: Session, name: str) -> None:
    new_name = st.text_input("New name", name, max_chars=names.MAX_NAME_LENGTH)
    if st.button("Save", type="primary", key=f"save {name}"):
        try:
            session.ask(rename, name, new_name)
        except UserError as error:
            st.error(plain(error))
        else:
            change_view(model=names.checked_name(new_name))
            st.rerun()


def _delete_form(session: Session, name: str) -> None:
    st.markdown(f"Delete “{plain(name)}”? Its corpus stays.")
    if st.button("Delete it", type="primary", key=f"confirm {name}"):
        session.ask(delete, name)
        change_view(model=None)
        st.rerun()
