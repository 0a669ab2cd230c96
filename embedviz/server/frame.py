"""What every page starts with: who is asking, the view that the address names, and the toolbar."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

import streamlit as st

from embedviz.api.session import Pending, Session
from embedviz.api.view import View
from embedviz.errors import UserError
from embedviz.server.identity import browsing_workspace
from embedviz.server.startup import scheduler
from embedviz.studies.glossary import GLOSSARY
from embedviz.widgets import controls
from embedviz.widgets.address import open_view
from embedviz.widgets.layout import add_style
from embedviz.widgets.waiting import PageSession, show_error

V = TypeVar("V", bound=View)


@contextmanager
def open_page(name: str, kind: type[V]) -> Iterator[tuple[Session, V]]:
    """The page ends at the first result that it must wait for, and is drawn again when that is ready."""
    view = open_view(name, kind)
    _toolbar()
    session = PageSession(browsing_workspace(), scheduler)
    try:
        with suppress(Pending):
            yield session, view
    except UserError as error:  # Streamlit would log a traceback for it.
        show_error(error, session.workspace.is_owner)


def _toolbar() -> None:
    """page.css puts it beside the title."""
    with st.container(horizontal=True, vertical_alignment="center", width="content", key="toolbar"):
        with st.popover("Glossary", type="tertiary", icon=":material/menu_book:"):
            st.markdown("\n\n".join(f"**{term}.** {meaning}" for term, meaning in GLOSSARY.items()))
        if controls.toggle("Present", "present"):
            add_style("presenting")
