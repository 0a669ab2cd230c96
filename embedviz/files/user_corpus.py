"""A user's text files and tables as units of context, a batch at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import PurePosixPath

from embedviz.errors import UserError, check_choice, listing
from embedviz.files.cells import Row
from embedviz.files.columns import TEXT, Role
from embedviz.files.folders import TEXT_SUFFIXES, corpus_files
from embedviz.files.plain_text import Text, line_batches
from embedviz.files.prose import UNITS, cell_units, layout_of, unit_batches
from embedviz.files.tables import Table, label_key, stream_table
from embedviz.files.units import Units
from embedviz.files.user_file import BLOCK_BYTES, MAX_TEXT_BYTES, TABLES, Choices, UserFile, check_size
from embedviz.languages import LANGUAGES
from embedviz.progress import Progress, Update, silent

_ROLES = (TEXT, Role("source", optional=True))
_ROWS_AT_ONCE = 5000


@dataclass(frozen=True)
class Reading:
    """How to read the files."""

    language: str = "en"
    text_column: str | None = None
    source_column: str | None = None
    encoding: str | None = None
    unit: str = "auto"  # a line or a table's cell, but a paragraph in hard-wrapped text
    header: bool | None = None  # whether a table's first row holds titles

    def __post_init__(self) -> None:
        check_choice("language", self.language, LANGUAGES)
        check_choice("unit", self.unit, UNITS)

    @property
    def choices(self) -> Choices:
        columns = {"text": self.text_column, "source": self.source_column}
        return Choices(self.header, tuple((role, column) for role, column in columns.items() if column), self.encoding)


def table_names(files: list[UserFile], reading: Reading) -> set[str]:
    """Those with a table's suffix. If there are none, but columns were chosen, every file is a table."""
    tables = {file.name for file in files if file.suffix in TABLES}
    return {file.name for file in files} if not tables and (reading.choices.columns or reading.header) else tables


def corpus_table(file: UserFile, reading: Reading) -> tuple[Table, Iterator[Row]]:
    return stream_table(replace(file, choices=reading.choices), _ROLES, reading.language)


def corpus_text(file: UserFile, reading: Reading) -> Text:
    return Text(replace(file, choices=reading.choices), reading.language)


def read_units(files: list[UserFile], reading: Reading, progress: Progress = silent) -> Iterator[Units]:
    """A unit's source is its column's value, its top folder, or its file's name."""
    unpacked = corpus_files(files, reading.language).read
    tables = table_names(unpacked, reading)
    total, done, waiting = sum(file.size for file in unpacked), 0, 0
    batch, spellings = Units([], []), {"": "(none)"}
    for file, source in zip(unpacked, _source_names([file.name for file in unpacked]), strict=True):
        is_table = file.name in tables
        for units in table_units(file, source, reading, spellings) if is_table else text_units(file, source, reading):
            if len(unpacked) == 1:
                batch.gaps.extend(len(batch.texts) + gap for gap in units.gaps)
            batch.texts.extend(units.texts)
            batch.sources.extend(units.sources)
            if (waiting := waiting + sum(map(len, units.texts))) > BLOCK_BYTES // 2:
                done, waiting = done + waiting, 0
                check_size(file.name, done, MAX_TEXT_BYTES)
                progress(Update("Reading the files", min(done / total, 1)))
                yield batch
                batch = Units([], [])
    if not done + waiting:
        raise UserError(f"There is no text in {listing(file.name for file in files)}.")
    yield batch


def text_units(file: UserFile, source: str, reading: Reading) -> Iterator[Units]:
    texts = iter(corpus_text(file, reading))
    first = next(texts)
    layout = layout_of(first)
    is_by_line = reading.unit == "lines" or (reading.unit == "auto" and not layout.width)
    for batch in unit_batches(line_batches(chain([first], texts)), reading.unit, layout):
        stripped = list(map(str.strip, batch))
        kept = list(filter(None, stripped))
        empty = [n for n, text in enumerate(stripped) if not text] if is_by_line else []
        yield Units(kept, [source] * len(kept), [n - count for count, n in enumerate(empty)])


def table_units(file: UserFile, source: str, reading: Reading, spellings: dict[str, str]) -> Iterator[Units]:
    """`spellings` makes "News" and "news" one source, under the first spelling met."""
    start, later = corpus_table(file, reading)
    if reading.source_column and "text" not in start.places:
        raise UserError(f"In {file.name}, the column {reading.source_column!r} cannot be both the text and its source.")
    if not start.rows:
        return
    text_at, source_at = start.place("text"), start.places.get("source")
    rows = chain(start.rows, later)
    while some := list(islice(rows, _ROWS_AT_ONCE)):
        yield Units.of(
            (text, source if source_at is None else spellings.setdefault(label_key(row[source_at]), row[source_at]))
            for row in some
            for text in cell_units(row[text_at], reading.unit)
        )


def _source_names(names: list[str]) -> list[str]:
    """For each file, the first part of its path that not all the files share."""
    files = [PurePosixPath(name or "text") for name in names]
    paths = [(file.with_suffix("") if file.suffix.lower() in TEXT_SUFFIXES else file).parts for file in files]
    while paths and all(len(parts) > 1 and parts[0] == paths[0][0] for parts in paths):
        paths = [parts[1:] for parts in paths]
    return [parts[0] for parts in paths]
