"""A real line of the corpus, with the words that a model sees coloured."""

import html

import streamlit as st

from embedviz.analysis.contexts import example_passage
from embedviz.studies.paper import PaperView
from embedviz.text.corpus import Corpus
from embedviz.widgets.address import change_view, current_view
from embedviz.widgets.text import plain


def context_passage(corpus: Corpus, word: str, window: int, near_color: str, far_color: str | None) -> None:
    view = current_view()
    assert isinstance(view, PaperView)
    if (passage := example_passage(corpus, word, window, view.passage)) is None:
        return
    spans = []
    for position, token in enumerate(passage.tokens):
        style = _style(abs(position - passage.centre), window, near_color, far_color)
        spans.append(f'<span style="{style}">{html.escape(token)}</span>')
    st.html(f'<p class="passage">{" ".join(spans)}</p>')
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Another line", on_click=change_view, kwargs={"passage": view.passage + 1})
        st.caption(f"From {plain(passage.source)}, as the model reads it.")


def _style(distance: int, window: int, near_color: str, far_color: str | None) -> str:
    if distance == 0:
        return "font-weight:700;outline:2px solid"
    if distance <= window:
        return f"background:{near_color}38;border-bottom:3px solid {near_color}"
    return f"background:{far_color}38;border-bottom:3px dotted {far_color}" if far_color else "opacity:0.55"
