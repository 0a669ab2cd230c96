"""The fold under a view that holds its Python."""

from collections.abc import Sequence

import streamlit as st

from embedviz.api.code import script
from embedviz.api.session import Call, Session


def show_code(session: Session, key: str, label: str = "Show the code", calls: Sequence[Call] | None = None) -> None:
    """Shows the verbs that the session was asked since the last fold. `key` tells the page's folds apart."""
    if calls := calls or session.take_calls():
        _fold(session, calls, key, label)


@st.fragment
def _fold(session: Session, calls: Sequence[Call], key: str, label: str) -> None:
    # It is filled only when open, since the highlighter takes a browser a quarter of a second to load.
    fold = st.expander(label, icon=":material/code:", type="compact", key=f"code {key}", on_change="rerun")
    if fold.open:
        fold.code(script(session.workspace, calls), wrap_lines=True)
