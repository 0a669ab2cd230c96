"""The fold under a view that holds its Python."""

import inspect

import streamlit as st


def show_code(code: str, label: str = "Show the code") -> None:
    """A fold is known by the line that asks for it, so it stays open while its code changes."""
    frame = inspect.currentframe()
    assert frame and frame.f_back
    _fold(code, label, f"code {frame.f_back.f_code.co_name} {frame.f_back.f_lineno}")


@st.fragment
def _fold(code: str, label: str, key: str) -> None:
    # Filled only when open, since the highlighter takes a browser a quarter of a second to load.
    fold = st.expander(label, icon=":material/code:", type="compact", key=key, on_change="rerun")
    if fold.open:
        fold.code(code, wrap_lines=True)
