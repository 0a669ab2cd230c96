"""Choosing a word, and showing lists of words that can be clicked."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd
import streamlit as st

from embedviz.analysis.space import UnknownWord, Vocabulary
from embedviz.palette import GREY
from embedviz.widgets import controls
from embedviz.widgets.address import change_view
from embedviz.widgets.layout import component
from embedviz.widgets.text import plain

RARE_COUNT = 20


class WordColumn(NamedTuple):
    title: str
    note: str
    color: str
    table: pd.DataFrame  # word and similarity; optionally count, tag, marked and the column that colours the dots
    empty: str = ""


def go_to(word: str) -> None:
    change_view(word=word)


def go_to_picked(key: str) -> None:
    if word := st.session_state.get(key, {}).get("picked"):  # a callback can fire for a widget that has left the page
        go_to(word)


def word_box(default: str, label: str = "Word", width: Any = "stretch") -> str:
    """The view's word. Until the user chooses one, it is the default, which follows the model and the tab."""
    return controls.text_box(label, "word", default, live="200ms", max_chars=200, icon=":material/search:", width=width)


def word_buttons(label: str, words: Sequence[str], key: str, notes: Mapping[str, str] | None = None) -> None:
    def chosen() -> None:
        if (word := st.session_state.get(key, "")) in words:
            go_to(word)
        st.session_state[key] = None

    st.pills(
        label,
        words,
        format_func=lambda word: plain(word) + (notes or {}).get(word, ""),
        key=key,
        on_change=chosen,
        wrap=True,
    )


def known_word(vocabulary: Vocabulary, query: str) -> str | None:
    """The word as the model spells it. If it has no such word, this says why and offers others."""
    try:
        return vocabulary.words[vocabulary.find(query)]
    except UnknownWord as unknown:
        st.info(plain(unknown.reason), icon=":material/search_off:")
        word_buttons(
            "Did you mean" if unknown.suggestions else "Try", unknown.suggestions or typical_words(vocabulary), "near"
        )
        return None


def typical_words(vocabulary: Vocabulary, count: int = 8) -> list[str]:
    """Frequent words from beyond the function words."""
    start = min(len(vocabulary) // 10, 250)
    pool = vocabulary.words[start : start + 600]
    pool = [word for word in pool if word.isalpha() and len(word.encode()) > 4] or pool
    return pool[:: max(len(pool) // count, 1)][:count]


def first_word(vocabulary: Vocabulary, preferred: str) -> str:
    return preferred if vocabulary.get(preferred) is not None else typical_words(vocabulary)[0]


def word_columns(
    columns: Sequence[WordColumn],
    key: str,
    dots: Mapping[str, str] | None = None,
    dot_column: str = "source",
    linked: bool = False,
    counts: bool = False,
    clickable: bool = True,
) -> None:
    """Lists side by side, with similarity bars. `dots` colours a label of each word; `linked` joins shared words."""

    def entry(record: dict[str, Any]) -> dict[str, Any]:
        label, count = record.get(dot_column), record.get("count")
        return {
            "word": record["word"],
            "value": round(record["similarity"], 4),
            "marked": record.get("marked", False),
            "dot": dots.get(label or "", GREY) if dots else None,
            "count": f"{count:,}×" if counts and count else "",
            "tag": " · ".join(filter(None, ["rare" if count and count < RARE_COUNT else "", record.get("tag", "")])),
            "tip": "; ".join(filter(None, [count and f"{count:,} times in the corpus", label])),
        }

    lists = [
        column._asdict() | {"table": [entry(row) for row in column.table.to_dict("records")]} for column in columns
    ]
    data = {"columns": lists, "linked": linked, "legend": list((dots or {}).items()), "clickable": clickable}
    component("word_columns")(key=key, data=data, on_picked_change=lambda: go_to_picked(key))
