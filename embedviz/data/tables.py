"""Tables as people save them: any separator, a title above the header, empty rows. Every cell stays text."""

import csv
import io
import json
import re
from collections import Counter
from dataclasses import dataclass

from embedviz.data.files import SPREADSHEETS, UserFile, lines_of
from embedviz.errors import UserError, listing

_SEPARATORS = ",\t;|"
_ROWS_TO_INSPECT = 200
csv.field_size_limit(2**31 - 1)

Rows = list[list[str]]


@dataclass(frozen=True)
class Table:
    name: str
    header: list[str]
    rows: Rows

    def has(self, column: str) -> bool:
        return _plain(column) in map(_plain, self.header)

    def column(self, name: str) -> list[str]:
        if not self.has(name):
            raise UserError(f"{self.name} has no column {name!r}. Its columns are: {listing(self.header)}.")
        position = [_plain(title) for title in self.header].index(_plain(name))
        return [row[position] for row in self.rows]

    def text_column(self) -> str:
        """The column called "text", or else the one with the most writing in it."""
        if self.has("text"):
            return next(title for title in self.header if _plain(title) == "text")
        sizes = [sum(len(row[position]) for row in self.rows[:1000]) for position in range(len(self.header))]
        return self.header[sizes.index(max(sizes))]


def read_table(file: UserFile, language: str = "en", encoding: str | None = None, expected: str = "text") -> Table:
    """`expected` names a column that, if it is there, marks the header row."""
    if file.suffix in (".jsonl", ".ndjson"):
        return _json_lines(file.name, file.text(language, encoding))
    rows = read_rows(file, language, encoding, expected)
    if not rows:
        raise UserError(f"{file.name} is empty.")
    width = _usual_width(rows)
    marked = _marked_header(rows, expected)
    start = marked if marked is not None else next(n for n, row in enumerate(rows) if _filled(row) >= min(width, 2))
    if marked is not None or _looks_like_header(rows[start], rows[start + 1 :]):
        titles, body = rows[start], [row for row in rows[start + 1 :] if row != rows[start]]
    else:
        titles, body = [""] * max(map(len, rows)), rows[start:]
    for row in body:
        if len(row) > len(titles):
            raise UserError(
                f"{file.name} has a row with {len(row)} cells under a header of {len(titles)}: {listing(row)[:80]!r}. "
                "Put quotes around cells that hold the separator, or save it as a plain .txt file."
            )
    header = [title or f"column {position + 1}" for position, title in enumerate(titles)]
    return Table(file.name, header, [row + [""] * (len(header) - len(row)) for row in body])


def read_rows(file: UserFile, language: str = "en", encoding: str | None = None, expected: str = "") -> Rows:
    """The rows that are not empty, without their empty cells on the right."""
    if file.suffix in SPREADSHEETS:
        return _tidy(_sheet(file))
    text = file.text(language, encoding)
    if declared := re.match(r"sep=(.)\r?\n", text):  # Excel's own way to name the separator
        return _tidy(_delimited(file.name, text[declared.end() :], declared[1]))
    return _tidy(_delimited(file.name, text, _separator(text, expected)))


def is_number(cell: str) -> bool:
    return re.fullmatch(r"[-+−]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?", cell) is not None


def _plain(title: str) -> str:
    return re.sub(r"[\s_]+", " ", title).strip().casefold()


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _tidy(rows: Rows) -> Rows:
    rows = [[cell.strip() for cell in row] for row in rows]
    for row in rows:
        while row and not row[-1]:
            row.pop()
    return [row for row in rows if row]


def _usual_width(rows: Rows) -> int:
    widths = Counter(map(_filled, rows[:_ROWS_TO_INSPECT]))
    return max(widths, key=lambda width: (widths[width], width))


def _marked_header(rows: Rows, expected: str) -> int | None:
    marked = [n for n, row in enumerate(rows[:30]) if expected and _plain(expected) in map(_plain, row)]
    return max(marked, key=lambda n: _filled(rows[n]), default=None)


def _looks_like_header(first: list[str], body: Rows) -> bool:
    """Titles are short, are not numbers, and do not come back as values further down."""
    values = {(position, cell) for row in body[:1000] if row != first for position, cell in enumerate(row)}
    return not any(
        is_number(cell) or len(cell.split()) > 4 or cell.endswith((".", "!", "。")) or (position, cell) in values
        for position, cell in enumerate(first)
        if cell
    )


def _separator(text: str, expected: str) -> str:
    """The separator that shows the expected column, or else gives most rows the same number of cells."""
    head = text[:500_000]

    def merit(separator: str) -> tuple[bool, float]:
        reader = csv.reader(io.StringIO(head, newline=""), delimiter=separator, skipinitialspace=True)
        rows = [row for row, _ in zip(reader, range(_ROWS_TO_INSPECT), strict=False) if any(row)]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        regularity = max(widths.values(), default=0) / max(len(rows), 1)
        return _marked_header(rows, expected) is not None, regularity + 0.05 * (separator != ",") * (regularity > 0.5)

    return max(_SEPARATORS, key=merit)


def _delimited(name: str, text: str, separator: str) -> Rows:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return list(reader)
    except csv.Error:
        if separator == "\t":  # tab-separated files often have no quoting, and then a quote is just a character
            return [line.split("\t") for line in lines_of(text)]
        raise UserError(
            f"{name} has a quotation mark that is not closed or not doubled, at or above line {reader.line_num}. "
            "Mend it, or save the table again from a spreadsheet."
        ) from None


def _sheet(file: UserFile) -> Rows:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names]
    except CalamineError as error:
        raise UserError(f"{file.name} is not a spreadsheet that can be read ({error}). Save it again.") from None
    rows = max(sheets, key=len, default=[])
    return [[str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell) for cell in row] for row in rows]


def _json_lines(name: str, text: str) -> Table:
    records = []
    for number, line in enumerate(lines_of(text), 1):
        if line.strip():
            try:
                records.append({key: "" if value is None else str(value) for key, value in json.loads(line).items()})
            except (ValueError, AttributeError):
                raise UserError(f"Line {number} of {name} is not a JSON object: {line[:60]!r}.") from None
    if not (header := list(dict.fromkeys(key for record in records for key in record))):
        raise UserError(f"{name} is empty.")
    return Table(name, header, [[record.get(key, "") for key in header] for record in records])
