"""A real line of the corpus, with the words that a model sees coloured."""

import html

import streamlit as st

from embedviz.analysis.contexts import example_passage
from embedviz.text.corpus import Corpus
from embedviz.widgets.text import plain


def context_passage(corpus: Corpus, word: str, window: int, near_color: str, far_color: str | None) -> None:
    turns = st.session_state.setdefault("passage_turns", {})
    if (passage := example_passage(corpus, word, window, turns.get(word, 0))) is None:
        return
    spans = []
    for position, token in enumerate(passage.tokens):
        distance = abs(position - passage.centre)
        color = near_color if distance <= window else far_color
        style = f"background:{color}38;border-bottom:3px {'solid' if distance <= window else 'dotted'} {color}"
        style = "font-weight:700;outline:2px solid" if distance == 0 else style if color else "opacity:0.55"
        spans.append(f'<span style="{style}">{html.escape(token)}</span>')
    st.html(f'<p class="passage">{" ".join(spans)}</p>')
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Another line", on_click=turns.update, args=({word: turns.get(word, 0) + 1},))
        st.caption(f"From {plain(passage.source)}, as the model reads it.")
