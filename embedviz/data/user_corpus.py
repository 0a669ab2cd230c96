"""A user's text files and tables as units of context, a batch at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import PurePosixPath

from embedviz.data.decoding import Decoder
from embedviz.data.files import BLOCK_BYTES, MAX_TEXT_BYTES, TABLES, UserFile, check_size, unpack
from embedviz.data.languages import LANGUAGES
from embedviz.data.prose import UNITS, cell_units, layout_of, line_batches, unit_batches
from embedviz.data.tables import label_key, stream_table
from embedviz.data.units import Units
from embedviz.errors import UserError, check_choice, listing
from embedviz.progress import Progress, Update, silent

_ROWS_AT_ONCE = 5000


@dataclass(frozen=True)
class Reading:
    """How to read the files."""

    language: str = "en"
    text_column: str | None = None
    source_column: str | None = None
    encoding: str | None = None
    unit: str = "auto"  # a line or a table's cell, but a paragraph in hard-wrapped text

    def __post_init__(self) -> None:
        check_choice("language", self.language, LANGUAGES)
        check_choice("unit", self.unit, UNITS)


def read_units(files: list[UserFile], reading: Reading, progress: Progress = silent) -> Iterator[Units]:
    """A unit's source is its column's value, its top folder, or its file's name."""
    unpacked = unpack(files)
    # Where there are tables, the columns that were named are theirs, and text files beside them stay text.
    all_tables = bool(reading.text_column or reading.source_column) and not any(
        each.suffix in TABLES for each in unpacked
    )
    total, done, waiting = sum(file.size for file in unpacked), 0, 0
    batch, spellings = Units([], []), {"": "(none)"}
    for file, source in zip(unpacked, _source_names([file.name for file in unpacked]), strict=True):
        is_table = all_tables or file.suffix in TABLES
        for units in table_units(file, source, reading, spellings) if is_table else text_units(file, source, reading):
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
    texts = Decoder(file.name, reading.language, reading.encoding).texts(file.blocks())
    first = next(texts)
    for batch in unit_batches(line_batches(chain([first], texts)), reading.unit, layout_of(first)):
        kept = list(filter(None, map(str.strip, batch)))
        yield Units(kept, [source] * len(kept))


def table_units(file: UserFile, source: str, reading: Reading, spellings: dict[str, str]) -> Iterator[Units]:
    """`spellings` makes "News" and "news" one source, under the first spelling met."""
    start, later = stream_table(file, reading.language, reading.encoding, reading.text_column or "text")
    text_at = start.position(reading.text_column or start.text_column())
    source_at = start.position(reading.source_column) if reading.source_column else None
    if text_at == source_at:
        raise UserError(f"In {file.name}, the column {start.header[text_at]!r} cannot be both the text and its source.")
    rows = chain(start.rows, later)
    while some := list(islice(rows, _ROWS_AT_ONCE)):
        yield Units.of(
            (text, source if source_at is None else spellings.setdefault(label_key(row[source_at]), row[source_at]))
            for row in some
            for text in cell_units(row[text_at], reading.unit)
        )


def _source_names(names: list[str]) -> list[str]:
    """For each file, the first part of its path that not all the files share."""
    paths = [PurePosixPath(name or "text").with_suffix("").parts for name in names]
    while paths and all(len(parts) > 1 and parts[0] == paths[0][0] for parts in paths):
        paths = [parts[1:] for parts in paths]
    return [parts[0] for parts in paths]
