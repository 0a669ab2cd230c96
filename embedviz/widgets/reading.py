"""A panel that shows how uploaded files were read, and lets the user choose otherwise."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from embedviz.errors import UserError
from embedviz.files.decoding import LENIENT
from embedviz.files.preview import ROWS, Preview, preview
from embedviz.files.tables import Table, TableReader
from embedviz.files.user_corpus import Reading
from embedviz.files.user_file import MAX_TEXT_BYTES, TABLES, Choices, UserFile, only_file
from embedviz.keys import describe
from embedviz.languages import LANGUAGES
from embedviz.widgets.text import plain

_MOST_COLUMNS = 50
_HEADERS = {"Automatic": None, "A header": True, "Data": False}
_UNITS = {"auto": "Automatic", "lines": "Lines", "sentences": "Sentences", "paragraphs": "Paragraphs"}
_ENCODINGS = ["utf-8", "utf-16", "utf-16-le", "windows-1252", "windows-1251", "mac-roman", "shift_jis", LENIENT]


def user_files(uploads: Sequence[Any]) -> list[UserFile]:
    return [UserFile(upload.name, upload.getvalue()) for upload in uploads]


def language_box(key: str) -> str:
    return st.selectbox(
        "Language", LANGUAGES, format_func=lambda code: "Another" if code == "other" else LANGUAGES[code].name, key=key
    )


def reading_panel(uploads: Sequence[Any], key: str) -> Reading | None:
    """For a corpus. None if the files cannot be read as chosen."""
    shown, options, columns = st.container(), st.columns(3), st.columns(3)
    with options[0]:
        language = language_box(f"{key} language")
    with options[1]:
        encoding = _encoding_box(key)
    tip = (
        "A model never looks from one unit into the next. Automatic takes each line of a text or row of a table, "
        "but each paragraph of a hard-wrapped book."
    )
    unit = options[2].selectbox("Unit", _UNITS, format_func=_UNITS.__getitem__, help=tip, key=f"{key} unit")
    reading, ids = Reading(language, encoding=encoding, unit=unit), [upload.file_id for upload in uploads]
    try:
        if any(file.suffix in TABLES for file in user_files(uploads)) or _preview(ids, reading, uploads).table:
            with columns[0]:
                reading = replace(reading, header=_header_box(f"{key} {ids}"))
        if table := _preview(ids, reading, uploads).table:
            with columns[1]:
                text = _column_box(table, "text", key)
            with columns[2]:
                source = _column_box(
                    table, "source", key, "An author, a genre, a year. Without one, each file is a source."
                )
            reading = replace(reading, text_column=text or None, source_column=source or None)
        seen = _preview(ids, reading, uploads)
    except UserError as error:
        shown.error(plain(error))
        return None
    with shown:
        if seen.left_out:
            st.warning(plain(seen.left_out))
        _show(seen.name, seen.facts, seen.table, seen.units)
    return reading


def table_panel(file: UserFile, reader: TableReader, language: str = "en", edition: int = 0) -> UserFile:
    """For any other table. Returns the file with the user's choices. A new `edition` starts the controls afresh."""
    key, earlier = f"{file.content_key} {edition}", file.choices
    fold = st.expander("Header, columns and encoding", _needs_a_choice(file, reader, language), type="compact")
    shown = st.container()
    with fold, st.container(horizontal=True):
        choices = Choices(_header_box(key, earlier.header), (), _encoding_box(key, earlier.encoding))
        try:
            table = _read(file, choices, reader, language)
            boxes = [
                (role.name, _column_box(table, role.name, key, earlier=dict(earlier.columns).get(role.name)))
                for role in table.roles
            ]
            if boxes != [(role.name, _title(table, role.name)) for role in table.roles]:
                choices = choices._replace(columns=tuple(boxes))
                table = _read(file, choices, reader, language)
        except UserError as error:
            shown.error(plain(error))
        else:
            with shown:
                _show(table.name, table.facts, table)
    return replace(file, choices=choices)


def _needs_a_choice(file: UserFile, reader: TableReader, language: str) -> bool:
    try:
        table = _read(file, file.choices, reader, language)
    except UserError:
        return True
    return any(not role.optional and role.name not in table.places for role in table.roles)


@st.cache_data(max_entries=16, show_spinner="Reading the file")
def _preview(file_ids: list[str], reading: Reading, _uploads: Sequence[Any]) -> Preview:
    return preview(user_files(_uploads), reading)


def _read(file: UserFile, choices: Choices, reader: TableReader, language: str) -> Table:
    return _table((file.content_key, describe(reader)), choices, language, file, reader)


@st.cache_data(max_entries=16, show_spinner="Reading the file")
def _table(key: object, choices: Choices, language: str, _file: UserFile, _reader: TableReader) -> Table:
    table = _reader(only_file(replace(_file, choices=choices), MAX_TEXT_BYTES), language)
    return replace(table, rows=table.rows[:ROWS])


def _show(name: str, facts: list[str], table: Table | None, units: Sequence[str] = ()) -> None:
    st.caption(f"**{plain(name)}** is read as: {plain(', '.join(facts))}.")
    header = table.header[:_MOST_COLUMNS] if table else ["First units"]
    rows = [row[: len(header)] for row in table.rows[:ROWS]] if table else list(units)
    frame = pd.DataFrame(rows, columns=header)
    st.dataframe(frame, hide_index=True, row_height=26, height=38 + 26 * min(len(frame), 4))


def _header_box(key: str, earlier: bool | None = None) -> bool | None:
    tip = "A header holds the columns' titles. Choose only if the preview has it wrong."
    index = list(_HEADERS.values()).index(earlier)
    return _HEADERS[st.selectbox("First row", _HEADERS, index, help=tip, key=f"{key} header")]


def _encoding_box(key: str, earlier: str | None = None) -> str | None:
    if earlier:
        st.session_state.setdefault(f"{key} encoding", earlier)
    tip = "Choose or type one only if letters look wrong in the preview."
    return st.selectbox(
        "Encoding", _ENCODINGS, None, placeholder="Automatic", accept_new_options=True, help=tip, key=f"{key} encoding"
    )


def _column_box(table: Table, role: str, key: str, tip: str | None = None, earlier: str | None = None) -> str:
    """The chosen column's title, or "" for none."""
    titles = ["", *table.header] if next(each for each in table.roles if each.name == role).optional else table.header
    found = earlier if earlier in titles else _title(table, role)
    chosen = st.selectbox(
        f"{role.capitalize()} column",
        titles,
        titles.index(found) if found in titles else None,
        format_func=lambda title: title or "None",
        help=tip,
        key=f"{key} {table.header} {role}",
    )
    return chosen or ""


def _title(table: Table, role: str) -> str:
    return table.header[table.places[role]] if role in table.places else ""
