"""The start page's live example: one word's neighbours by each of its two vectors."""

import streamlit as st

from embedviz.analysis.model import Model
from embedviz.api.session import Session
from embedviz.api.words import neighbors
from embedviz.palette import PART_COLORS
from embedviz.tasks.corpora import corpus_of
from embedviz.widgets.code import show_code
from embedviz.widgets.text import plain
from embedviz.widgets.word_map import source_colors
from embedviz.widgets.words import WordColumn, typical_words, word_columns

_LISTED = 5
_WORDS = ["hath", "thy", "thee", "ye", "doth"]
_NOTES = {"style": "Sounds like “{}”", "meaning": "Could stand in for “{}”"}


def example_words(model: Model) -> list[str]:
    has_all = all(word in model.vocabulary.index for word in _WORDS)
    return _WORDS if has_all else typical_words(model.vocabulary)[: len(_WORDS)]


def two_lists(session: Session, model: Model, word: str) -> None:
    tables = {part: session.ask(neighbors, model, word, part=part, top=_LISTED) for part in model.parts}
    columns = [
        WordColumn(part.capitalize(), _NOTES[part].format(word), PART_COLORS[part], table)
        for part, table in tables.items()
    ]
    word_columns(columns, "start_neighbors", source_colors(model.space()))


def about_the_model(session: Session, model: Model) -> None:
    corpus = corpus_of(session.workspace, model)
    st.caption(f"Trained here on {plain(corpus.title)}, {corpus.words:,} words. Bars are cosine similarity.")
    show_code(session, "neighbors")
