"""Vectors saved as a table: with commas, quotes, a header or an index."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import PurePosixPath

import numpy as np

from embedviz.files.cells import Row, has_quoting
from embedviz.files.columns import Role, is_counter, is_numeric, plain_title, values_at
from embedviz.files.decoding import LENIENT
from embedviz.files.tables import Table, stream_table
from embedviz.files.user_file import SPREADSHEETS, TABLES, UserFile
from embedviz.files.vector_rows import Imported, no_words, not_vectors
from embedviz.files.vector_text import text_rows

_ROLES = (Role("word", ("words?|token|term", "label|name|text|key"), "word"),)
_NOT_DIMENSIONS = re.compile(r"id|index|rank|count|freq(uency)?|cluster|unnamed.*")


def is_table(file: UserFile, head: bytes, labelled: bool) -> bool:
    """Whether the file is anything but bare lines of a word and its numbers, which are read faster as they are."""
    if file.suffix in SPREADSHEETS or file.choices.header or file.choices.columns:
        return True
    if not (start := b"\n".join(head[:2_000_000].splitlines()[:50])).strip():
        return False
    table = vector_table(UserFile(file.name, start, file.choices._replace(encoding=LENIENT)))
    if table.separator not in " \t" or (table.separator == "\t" and has_quoting(start.decode(errors="replace"))):
        return True
    has_index = table.places.get("word", 0) > 0 and is_counter(values_at(table.rows, 0))
    return labelled and (table.has_header or has_index or any(map(is_counter, table.above)))


def is_table_file(file: UserFile) -> bool:
    """Whether its name says so."""
    return any(suffix.lower() in TABLES for suffix in PurePosixPath(file.name).suffixes)


def vector_table(file: UserFile, language: str = "en") -> Table:
    """Only its first rows."""
    return stream_table(file, _ROLES, language)[0]


def read_vector_table(file: UserFile, labelled: bool) -> Imported:
    table, later = stream_table(file, _ROLES, "en")
    words = [table.places.get("word", 0)] if labelled else []
    if labelled and "word" not in table.places and any("." in cell for cell in values_at(table.rows, 0)):
        raise no_words(file.name)
    if not (dimensions := _dimensions(table, words)):
        raise not_vectors(file.name)

    def line(row: Row) -> str:
        if table.separator == " ":
            return " ".join(row[min(words + dimensions) :])
        cells = [*(row[n] for n in words + dimensions), *row[len(table.header) :]]
        return "\t".join(cells).replace("\n", " ")

    def blocks(rows: Iterator[Row]) -> Iterator[bytes]:
        while some := list(islice(rows, 1000)):
            yield "".join(line(row) + "\n" for row in some).encode()

    first_line = len(table.above) + (2 if table.has_header else 1)
    rows = text_rows(file.name, blocks(chain(table.rows, later)), 0, len(dimensions), labelled, first_line)
    imported = rows.finish(None)
    if imported.words[-1].lower() == "total" and np.allclose(imported.vectors[:-1].sum(0), imported.vectors[-1], 0.01):
        imported = Imported(
            imported.words[:-1], imported.vectors[:-1], [*imported.notices, "Left out: the row of totals."]
        )
    unused = [title for n, title in enumerate(table.header) if n not in words + dimensions and values_at(table.rows, n)]
    if table.has_header or table.above or unused:
        facts = [*table.facts, f"{len(dimensions):,} dimensions", *(f"“{title}” left out" for title in unused[:5])]
        imported.notices.append(f"{file.name} is read as: {', '.join(facts)}.")
    return imported


def _dimensions(table: Table, words: list[int]) -> list[int]:
    """The columns of numbers after the word, or else those before it, but not an index or a count."""
    numbers = [
        n
        for n, title in enumerate(table.header)
        if n not in words
        and is_numeric(values_at(table.rows[:50], n))
        and not _NOT_DIMENSIONS.fullmatch(plain_title(title))
    ]
    after = [n for n in numbers if n > max(words, default=-1)]
    return after or [n for n in numbers if n > 0 or not is_counter(values_at(table.rows, 0))]
