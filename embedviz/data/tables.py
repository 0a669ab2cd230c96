"""Tables as people save them: any separator, a title above the header, empty rows. Every cell stays text."""

import csv
import io
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

from embedviz.data.decoding import Decoder
from embedviz.data.files import (
    BLOCK_BYTES,
    JSON_LINES,
    MAX_WHOLE_BYTES,
    SPREADSHEETS,
    UserFile,
    check_size,
    check_workbook,
)
from embedviz.data.prose import line_batches
from embedviz.errors import UserError, listing

_SEPARATORS = ",\t;|"
_ROWS_TO_INSPECT, _ROWS_AT_START = 200, 1000
_FENCE = re.compile(r"```\w*")  # around a table that was copied from Markdown
csv.field_size_limit(2**31 - 1)

Rows = list[list[str]]


@dataclass(frozen=True)
class Table:
    name: str
    header: list[str]
    rows: Rows
    separator: str = ""
    has_header: bool = True
    lines_above: int = 0  # such as a title

    def has(self, column: str) -> bool:
        return _plain(column) in map(_plain, self.header)

    def position(self, name: str) -> int:
        if not self.has(name):
            raise UserError(f"{self.name} has no column {name!r}. Its columns are: {listing(self.header)}.")
        return [_plain(title) for title in self.header].index(_plain(name))

    def column(self, name: str) -> list[str]:
        position = self.position(name)
        return [row[position] for row in self.rows]

    def text_column(self) -> str:
        """The column called "text", or else the one with the most writing in it."""
        if self.has("text"):
            return next(title for title in self.header if _plain(title) == "text")
        sizes = [sum(len(row[position]) for row in self.rows[:1000]) for position in range(len(self.header))]
        return self.header[sizes.index(max(sizes))]


def read_table(file: UserFile, language: str = "en", encoding: str | None = None, expected: str = "text") -> Table:
    """`expected` names a column that, if it is there, marks the header row."""
    check_size(file.name, file.size, MAX_WHOLE_BYTES)
    start, later = stream_table(file, language, encoding, expected)
    return replace(start, rows=[*start.rows, *later])


def stream_table(
    file: UserFile, language: str, encoding: str | None, expected: str
) -> tuple[Table, Iterator[list[str]]]:
    """The table with its first rows, from which its shape is judged, and its later rows."""
    if file.suffix in JSON_LINES:
        return _json_lines(file.name, Decoder(file.name, language, encoding).texts(file.blocks()))
    separator, later = stream_rows(file, language, encoding, expected)
    if not (rows := list(islice(later, _ROWS_AT_START))):
        raise UserError(f"{file.name} is empty.")
    width = _usual_width(rows)
    marked = _marked_header(rows, expected)
    start = marked if marked is not None else next(n for n, row in enumerate(rows) if _filled(row) >= min(width, 2))
    has_header = marked is not None or _looks_like_header(rows[start], rows[start + 1 :])
    titles = rows[start] if has_header else [""] * max(map(len, rows))

    def body(rows: Iterable[list[str]]) -> Iterator[list[str]]:
        for row in rows:
            if len(row) > len(titles):
                raise UserError(
                    f"{file.name} has a row with {len(row)} cells under a header of {len(titles)}: {listing(row)[:80]!r}. "
                    "Put quotes around cells that hold the separator, or save it as a plain .txt file."
                )
            if row != titles:
                yield row + [""] * (len(titles) - len(row))

    header = [title or f"column {position + 1}" for position, title in enumerate(titles)]
    return Table(file.name, header, list(body(rows[start:])), separator, has_header, start), body(later)


def read_rows(file: UserFile, language: str = "en") -> Rows:
    """The rows that are not empty, without their empty cells on the right."""
    check_size(file.name, file.size, MAX_WHOLE_BYTES)
    return list(stream_rows(file, language, None, "")[1])


def stream_rows(file: UserFile, language: str, encoding: str | None, expected: str) -> tuple[str, Iterator[list[str]]]:
    if file.suffix in SPREADSHEETS:
        return "", _tidy(_sheet(file))
    texts = Decoder(file.name, language, encoding).texts(file.blocks())
    first = next(texts)
    if declared := re.match(r"sep=(.)\r?\n", first):  # Excel's own way to name the separator
        first, separator = first[declared.end() :], declared[1]
    else:
        separator = _separator(first, expected)
    lines = chain.from_iterable(line_batches(chain([first], texts)))
    if separator == "\t" and not has_quoting(first):
        return separator, _tidy(line.split("\t") for line in lines)
    return separator, _tidy(_delimited(file.name, lines, separator))


def label_key(cell: str) -> str:
    """The same for "News", "news." and "ｎｅｗｓ", which name one source or label."""
    return unicodedata.normalize("NFKC", cell).casefold().removesuffix(".")


def is_number(cell: str) -> bool:
    return re.fullmatch(r"[-+−]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?", cell) is not None


def _plain(title: str) -> str:
    return re.sub(r"[\s_]+", " ", title).strip().casefold()


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _tidy(rows: Iterable[list[str]]) -> Iterator[list[str]]:
    for row in rows:
        row = [cell.strip() for cell in row]
        while row and not row[-1]:
            row.pop()
        if row and not (len(row) == 1 and _FENCE.fullmatch(row[0])):
            yield row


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


def has_quoting(text: str) -> bool:
    """Tab-separated files often have none, and then a quotation mark is just a character."""
    opening = len(re.findall(r'(?<![^\t\r\n])"', text))
    # A cell with both a tab and a line break is more likely the rows between two stray marks.
    quoted = re.findall(r'(?<![^\t\r\n])"(?:[^"]|"")*+"(?![^\t\r\n])', text)
    sound = [cell for cell in quoted if "\t" not in cell or ("\n" not in cell and cell != '"\t"')]
    inside = sum(len(re.findall(r'[\t\r\n]"', cell)) for cell in sound)
    return bool(sound) and opening - inside - len(sound) <= (len(text) > BLOCK_BYTES // 4)  # the last may be cut off


def _delimited(name: str, lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        yield from reader
    except csv.Error:
        raise UserError(
            f"{name} has a quotation mark that is not closed or not doubled, at or above line {reader.line_num}. "
            "Mend it, or save the table again from a spreadsheet."
        ) from None


def _sheet(file: UserFile) -> Rows:
    from python_calamine import CalamineError, CalamineWorkbook

    check_workbook(file)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names]
    except CalamineError as error:
        raise UserError(f"{file.name} is not a spreadsheet that can be read ({error}). Save it again.") from None
    rows = max(sheets, key=len, default=[])
    return [[str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell) for cell in row] for row in rows]


def _json_lines(name: str, texts: Iterator[str]) -> tuple[Table, Iterator[list[str]]]:
    later = _json_records(name, texts)
    records = list(islice(later, _ROWS_AT_START))
    if not (header := list(dict.fromkeys(key for each in records for key in each))):
        raise UserError(f"{name} is empty.")
    rows = ([each.get(key, "") for key in header] for each in chain(records, later))
    return Table(name, header, list(islice(rows, len(records)))), rows


def _json_records(name: str, texts: Iterator[str]) -> Iterator[dict[str, str]]:
    """An object a line, or one array of objects."""
    first = next(texts)
    where, found = "The start", first
    try:
        if re.match(r"\s*\[", first):
            for number, record in enumerate(json.loads("".join([first, *texts])), 1):
                where, found = f"Item {number}", str(record)
                yield {key: _json_cell(value) for key, value in record.items()}
            return
        for number, line in enumerate(chain.from_iterable(line_batches(chain([first], texts))), 1):
            where, found = f"Line {number}", line.strip().removesuffix(",")
            if found and not found.startswith(("//", "#", "```")):
                yield {key: _json_cell(value) for key, value in json.loads(found).items()}
    except (ValueError, AttributeError, RecursionError) as error:
        why = f" ({error})" * (where == "The start")
        raise UserError(
            f"{where} of {name} is not a JSON object{why}: {found[:60]!r}. Give one object a line, or an array of them."
        ) from None


def _json_cell(value: object) -> str:
    """A list is of tokens, or of labels. Half a surrogate pair, as in a post that was cut short, becomes "?"."""
    text = " | ".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)
    return text.encode(errors="replace").decode().replace("\0", " ").strip()
