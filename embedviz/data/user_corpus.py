"""A user's text files and tables as units of context."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from embedviz.data.files import TABLES, UserFile, lines_of, unpack
from embedviz.data.languages import LANGUAGES
from embedviz.data.tables import Table, read_table
from embedviz.data.units import Units
from embedviz.errors import UserError, check_choice, listing


@dataclass(frozen=True)
class Reading:
    """How to read the files."""

    language: str = "en"
    text_column: str | None = None
    source_column: str | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        check_choice("language", self.language, LANGUAGES)


def read_units(files: list[UserFile], reading: Reading) -> Units:
    """A line or a table's cell is a unit. Its source is its column's value, its top folder, or its file's name."""
    unpacked = [inner for file in files for inner in unpack(file)]
    sources = _source_names([file.name for file in unpacked])
    units = Units.of(
        pair for file, source in zip(unpacked, sources, strict=True) for pair in _read(file, source, reading)
    )
    if not units.texts:
        raise UserError(f"There is no text in {listing(file.name for file in files)}.")
    return units


def table_of(file: UserFile, reading: Reading) -> Table | None:
    if file.suffix not in TABLES and not (reading.text_column or reading.source_column):
        return None
    return read_table(file, reading.language, reading.encoding, expected=reading.text_column or "text")


def _read(file: UserFile, source: str, reading: Reading) -> Iterator[tuple[str, str]]:
    if re.match(rb"%PDF-|PK\x03\x04|\{\\rtf|\xd0\xcf\x11\xe0", file.data) and file.suffix not in TABLES:
        raise UserError(f"{file.name} is a PDF, a word processor's file or an archive. Save it as plain text.")
    if (table := table_of(file, reading)) is None:
        return ((line, source) for line in lines_of(file.text(reading.language, reading.encoding)))
    texts = [" ".join(lines_of(text)) for text in table.column(reading.text_column or table.text_column())]
    sources = table.column(reading.source_column) if reading.source_column else [source] * len(texts)
    # "News" and "news" are one source, under the first spelling met.
    spellings: dict[str, str] = {"": "(none)"}
    return zip(texts, (spellings.setdefault(name.casefold(), name) for name in sources), strict=True)


def _source_names(names: list[str]) -> list[str]:
    """For each file, the first part of its path that not all the files share."""
    paths = [PurePosixPath(name).with_suffix("").parts for name in names]
    while paths and all(len(parts) > 1 and parts[0] == paths[0][0] for parts in paths):
        paths = [parts[1:] for parts in paths]
    return [parts[0] for parts in paths]
