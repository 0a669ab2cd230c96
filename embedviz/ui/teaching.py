"""What a teacher has on every page: the glossary, the presenting mode, and links that keep it."""

import html
from urllib.parse import urlencode

import streamlit as st

from embedviz.studies.glossary import GLOSSARY
from embedviz.widgets.layout import add_style

_PRESENT = "present"


def toolbar() -> None:
    """page.css puts it beside the title."""
    with st.container(horizontal=True, vertical_alignment="center", width="content", key="toolbar"):
        with st.popover("Glossary", type="tertiary", icon=":material/menu_book:"):
            st.markdown("\n\n".join(f"**{term}.** {meaning}" for term, meaning in GLOSSARY.items()))
        if st.toggle("Present", key=_PRESENT, bind="query-params", persist_state="session"):
            add_style("presenting")


def open_afresh(page: str) -> None:
    """Streamlit would carry these to any page that has the same key: one lesson's Reveal to the next, say."""
    if st.session_state.get("open_page", page) != page:
        for key in ("tab", "step", "word", "default_word", "window", "experiment"):
            st.session_state.pop(key, None)
    st.session_state["open_page"] = page


def page_link(page: str, label: str, **query: str) -> None:
    """Opens a view afresh. Streamlit's own link keeps the widgets' values if it leads to the same page."""
    address = f"{page}?{urlencode(query | ({_PRESENT: 'true'} if st.session_state.get(_PRESENT) else {}))}"
    st.html(f'<a class="way-in" href="{html.escape(address.rstrip("?"))}">{html.escape(label)} →</a>', width="content")
