"""How the start of a file is read, for the user to check before any work."""

import csv
import io
from dataclasses import dataclass
from itertools import chain, islice

from embedviz.data.decoding import Decoder
from embedviz.data.files import JSON_LINES, SPREADSHEETS, TABLES, UserFile, single, unpack
from embedviz.data.prose import layout_of
from embedviz.data.tables import Table, read_table, stream_table
from embedviz.data.user_corpus import Reading, text_units
from embedviz.errors import UserError, listing

ROWS = 20
_SEPARATORS = {",": "commas", "\t": "tabs", ";": "semicolons", "|": "bars"}


@dataclass(frozen=True)
class Preview:
    name: str
    facts: list[str]  # such as the encoding
    table: Table | None  # its first rows
    units: list[str]  # or the first units of a text file


def preview(files: list[UserFile], reading: Reading, as_table: bool = False) -> Preview:
    """Of the first table among the files, or else of the first file."""
    if not (unpacked := unpack(files)):
        raise UserError(f"There is no text file or table in {listing(file.name for file in files)}.")
    file = next((each for each in unpacked if each.suffix in TABLES), unpacked[0])
    facts, start = ["a workbook's longest sheet"], ""
    if file.suffix not in SPREADSHEETS:
        decoder = Decoder(file.name, reading.language, reading.encoding)
        start = next(decoder.texts(file.blocks()))
        facts = [decoder.encoding_name]
    if file.suffix in TABLES or as_table:
        table = stream_table(file, reading.language, reading.encoding, "text")[0]
        return Preview(file.name, facts + _table_facts(file, table), table, [])
    if width := layout_of(start).width:
        facts.append(f"hard-wrapped at about {width} characters" + ", so lines are joined" * (reading.unit != "lines"))
    units = chain.from_iterable(batch.texts for batch in text_units(file, "", reading))
    return Preview(file.name, facts, None, [unit[:1000] for unit in islice(units, ROWS)])


def is_wrapped(files: list[UserFile], reading: Reading) -> bool:
    """Whether the first file is text with hard-wrapped lines."""
    first = next(inner for file in files for inner in unpack([file]))
    texts = Decoder(first.name, reading.language, reading.encoding).texts(first.blocks())
    return first.suffix not in TABLES and layout_of(next(texts)).width > 0


def labelled_file(file: UserFile, reading: Reading, label_column: str) -> UserFile:
    """The chosen columns as a table that needs no choices: UTF-8, headed text and label."""
    table = read_table(file := single(file), reading.language, reading.encoding)
    texts = table.column(reading.text_column or table.text_column())
    csv.writer(out := io.StringIO()).writerows(
        [("text", "label"), *zip(texts, table.column(label_column), strict=True)]
    )
    return UserFile(file.name if file.suffix == ".csv" else f"{file.name}.csv", out.getvalue().encode())


def _table_facts(file: UserFile, table: Table) -> list[str]:
    if file.suffix in JSON_LINES:
        return ["JSON records"]
    facts = []
    if table.separator and len(table.header) > 1:
        facts.append(f"separated by {_SEPARATORS.get(table.separator, repr(table.separator))}")
    facts.append("with a header" if table.has_header else "no header")
    if table.lines_above:
        facts.append(f"{table.lines_above} title {'lines' if table.lines_above > 1 else 'line'} skipped")
    return facts
