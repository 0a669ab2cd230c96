"""The Explore page's list of a word's neighbours."""

import streamlit as st

from embedviz.api.session import Session
from embedviz.api.words import neighbors
from embedviz.palette import MEANING, PART_COLORS
from embedviz.server.explore.view import ExploreView
from embedviz.tasks.comparison import Chosen
from embedviz.widgets import controls
from embedviz.widgets.code import show_code
from embedviz.widgets.words import RARE_COUNT, WordColumn, known_word, word_columns


def accent(chosen: Chosen) -> str:
    return PART_COLORS.get(chosen.part or "", MEANING)


def neighbor_list(session: Session, view: ExploreView, chosen: Chosen, query: str) -> list[int]:
    """Returns the rows of the word and its neighbours, or none if the model does not have the word."""
    model, vocabulary = chosen.model, chosen.model.vocabulary
    if vocabulary.get(query) is None and model.spelled_vector(query) is not None:
        _from_letters(session, chosen, query)
        return []
    if (word := known_word(vocabulary, query)) is None:
        return []
    slot = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        controls.segments("How many", "how_many", [10, 25, 50], label_visibility="collapsed")
        tip = "Trains the same recipe with two more seeds. A neighbour that all three list is no accident."
        is_checked = model.recipe and controls.toggle("Check with 3 seeds", "check_seeds", help=tip)
    twins = view.twins(session, model) if is_checked else []
    lists = [session.ask(neighbors, each, word, part=chosen.part, top=view.how_many) for each in (model, *twins)]
    table, row = lists[0], vocabulary.index[word]
    if twins:
        votes = [sum(neighbor in set(each["word"]) for each in lists) for neighbor in table["word"]]
        table["tag"] = [f"{count} of 3 seeds" for count in votes]
    note = f"Among {len(vocabulary):,} words, by cosine."
    if vocabulary.counts is not None:
        note += f" Its count is {vocabulary.counts[row]:,}; under {RARE_COUNT} is rare."
    with slot:
        word_columns([WordColumn(f"Nearest to “{word}”", note, accent(chosen), table)], "neighbors", counts=True)
    show_code(session, "neighbors")
    return [row, *(vocabulary.index[neighbor] for neighbor in table["word"])]


def _from_letters(session: Session, chosen: Chosen, query: str) -> None:
    note = "The model never learned this word, so its vector comes from its letters."
    table = session.ask(neighbors, chosen.model, query)
    word_columns([WordColumn(f"Nearest to “{query}”", note, MEANING, table)], "neighbors", counts=True)
    show_code(session, "neighbors")
