"""A panel that shows how uploaded files were read, and lets the user choose otherwise."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import pandas as pd
import streamlit as st

from embedviz.data.decoding import LENIENT
from embedviz.data.files import UserFile
from embedviz.data.labelled import likely_label_column
from embedviz.data.languages import LANGUAGES
from embedviz.data.preview import ROWS, Preview, preview
from embedviz.data.tables import Table
from embedviz.data.user_corpus import Reading
from embedviz.errors import UserError
from embedviz.ui.text import plain

_UNITS = {"auto": "Automatic", "lines": "Lines", "sentences": "Sentences", "paragraphs": "Paragraphs"}
_ENCODINGS = ["utf-8", "utf-16", "utf-16-le", "windows-1252", "windows-1251", "mac-roman", "shift_jis", LENIENT]


class Choices(NamedTuple):
    reading: Reading
    label_column: str | None


def user_files(uploads: Sequence[Any]) -> list[UserFile]:
    return [UserFile(upload.name, upload.getvalue()) for upload in uploads]


def language_box(key: str) -> str:
    return st.selectbox(
        "Language", LANGUAGES, format_func=lambda code: "Another" if code == "other" else LANGUAGES[code].name, key=key
    )


def reading_panel(uploads: Sequence[Any], key: str, labelled: bool = False) -> Choices | None:
    """None if the files cannot be read so. A labelled table has a label column, and no source column or unit."""
    shown, choices, columns = st.container(), st.columns(2 if labelled else 3), st.columns(2)
    with choices[0]:
        language = language_box(f"{key} language")
    encoding = choices[1].selectbox(
        "Encoding",
        _ENCODINGS,
        None,
        placeholder="Automatic",
        accept_new_options=True,
        help="Choose or type one only if letters look wrong in the preview.",
        key=f"{key} encoding",
    )
    reading = Reading(language, encoding=encoding)
    if not labelled:
        tip = (
            "A model never looks from one unit into the next. Automatic takes each line of a text or row of a table, "
            "but each paragraph of a hard-wrapped book."
        )
        unit = choices[2].selectbox("Unit", _UNITS, format_func=_UNITS.__getitem__, help=tip, key=f"{key} unit")
        reading = replace(reading, unit=unit)
    try:
        seen = _preview([upload.file_id for upload in uploads], reading, labelled, uploads)
    except UserError as error:
        shown.error(plain(error))
        return None
    with shown:
        _show(seen)
    if (table := seen.table) is None:
        return Choices(reading, None)
    key = f"{key} {table.header}"
    text = columns[0].selectbox("Text column", table.header, table.position(table.text_column()), key=f"{key} text")
    with columns[1]:
        other = _label_box(table, key) if labelled else _source_box(table, key)
    if labelled:
        return Choices(replace(reading, text_column=text), other) if other else None
    return Choices(replace(reading, text_column=text, source_column=other), None)


@st.cache_data(max_entries=16, show_spinner="Reading the file")
def _preview(file_ids: list[str], reading: Reading, as_table: bool, _uploads: Sequence[Any]) -> Preview:
    return preview(user_files(_uploads), reading, as_table)


def _show(seen: Preview) -> None:
    st.caption(f"**{plain(seen.name)}** is read as: {plain(', '.join(seen.facts))}.")
    header, rows = (seen.table.header, seen.table.rows[:ROWS]) if seen.table else (["First units"], seen.units)
    # By position, since a header may name two columns alike.
    frame = pd.DataFrame(rows, columns=[f"column {position}" for position in range(len(header))])
    titles = dict(zip(frame.columns, header, strict=True))
    st.dataframe(frame, hide_index=True, column_config=titles, row_height=26, height=38 + 26 * min(len(frame), 4))


def _source_box(table: Table, key: str) -> str | None:
    tip = "An author, a genre, a year. Without one, each file is a source."
    return st.selectbox("Source column", table.header, None, placeholder="None", help=tip, key=f"{key} source")


def _label_box(table: Table, key: str) -> str | None:
    likely = likely_label_column(table)
    return st.selectbox("Label column", table.header, table.position(likely) if likely else None, key=f"{key} label")
