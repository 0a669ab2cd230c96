"""A file cut into rows of cells: delimited text, a workbook or JSON. Every cell stays text."""

import csv
import io
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from embedviz.errors import UserError
from embedviz.files.plain_text import line_batches, lines_of, without_controls
from embedviz.files.user_file import BLOCK_BYTES, UserFile, check_workbook

SEPARATORS = {",": "commas", "\t": "tabs", ";": "semicolons", "|": "bars", " ": "spaces"}
ONE_COLUMN = "\x1e"  # a separator that text does not hold
BETWEEN_ITEMS = "\x1f"  # of a JSON list, until it is known whether they are words or labels
_NUMBER = re.compile(r"[-+−－]?(\d+([.,．]\d*)?|[.,．]\d+)([eE][-+]?\d+)?")
_COMMENT = re.compile(r"# (?![-.\d])|[-=]{3,}\s*$")  # "#" before numbers is a word with its vector
_TITLE = re.compile(r"(?i):$|\b(dictionary|glossary|vocabulary|lexicon|word ?list|pairs|translations)\b")
_TEXT_KEYS = ("content", "text", "value", "utterance", "message", "parts", "word", "token", "form")

Row = list[str]


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def number(cell: str) -> float:
    return float(unicodedata.normalize("NFKC", cell).replace(",", ".").replace("−", "-"))


def find_separator(text: str, of_words: bool) -> str:
    """The one that gives most rows the same number of cells. Without one, a list of words is cut at spaces."""
    head = text[:500_000]
    if of_words:
        head = re.sub(r"(?<=[ \t])([-−]?\d+),(?=\d+(\s|$))", r"\1.", head)  # a decimal comma separates nothing
        head = "\n".join(line for line in lines_of(head) if not _COMMENT.match(line))

    def regularity(separator: str) -> float:
        widths = [len(row) for row in islice(filter(any, _csv_rows(io.StringIO(head, newline=""), separator)), 200)]
        usual, rows = max(Counter(n for n in widths if n > 1).items(), key=lambda each: each[1], default=(0, 0))
        if rows > 1:
            widths = widths[min(widths.index(usual), 10) :]  # titles above the table do not count
        if 2 * sum(width > 1 for width in widths) <= len(widths):
            return 0
        # Commas and semicolons also occur inside cells, so they lose a near tie.
        return rows / len(widths) * {",": 1, ";": 1.05}.get(separator, 1.1) + rows / 10_000

    scores = {separator: regularity(separator) for separator in ",\t;|"}
    if any(scores.values()):
        return max(scores, key=scores.__getitem__)
    return " " if of_words else ONE_COLUMN


def delimited_rows(name: str, first: str, later: Iterable[str], separator: str, of_words: bool) -> Iterator[Row]:
    """`first` is the first block of the text, and `later` are the others."""
    lines: Iterable[str] = chain.from_iterable(line_batches(chain([first], later)))
    if of_words:
        lines = (line for line in lines if not _COMMENT.match(line))
    if separator in ",;|" or (separator != " " and has_quoting(first)):
        reader = _csv_rows((line + "\n" for line in lines), separator, strict=True)
        try:
            yield from reader
        except csv.Error:
            raise UserError(
                f"{name} has a quotation mark that is not closed or not doubled, at or above line {reader.line_num}. "
                "Mend it, or save the table again from a spreadsheet."
            ) from None
        return
    at_spaces = separator == " " and not _opens_with_title(first)
    for line in filter(str.strip, lines):
        yield line.split() if at_spaces and "\t" not in line.strip() else line.split(separator.replace(" ", "\t"))
        # Under its title, a list of words may mix lines with tabs and lines with spaces.
        at_spaces = at_spaces or separator == " " or (of_words and "\t" in line.strip())


def has_quoting(text: str) -> bool:
    """Tab-separated files often have none, and then a quotation mark is just a character."""
    opening = len(re.findall(r'(?<![^\t\r\n])"', text))
    # A cell with both a tab and a line break is more likely the rows between two stray marks.
    quoted = re.findall(r'(?<![^\t\r\n])"(?:[^"]|"")*+"(?![^\t\r\n])', text)
    sound = [cell for cell in quoted if "\t" not in cell or ("\n" not in cell and cell != '"\t"')]
    inside = sum(len(re.findall(r'[\t\r\n]"', cell)) for cell in sound)
    cut_off = 1 if len(text) > BLOCK_BYTES // 4 else 0  # a block may end inside a cell
    return bool(sound) and opening - inside - len(sound) <= cut_off


def sheet_rows(file: UserFile) -> list[Row]:
    from python_calamine import CalamineError, CalamineWorkbook

    check_workbook(file)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names]
    except CalamineError as error:
        raise UserError(f"{file.name} is not a spreadsheet that can be read ({error}). Save it again.") from None
    rows = max(sheets, key=len, default=[])
    return [[str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell) for cell in row] for row in rows]


def json_rows(name: str, texts: Iterator[str]) -> Iterator[Row]:
    """The keys, and then each record's values."""
    records = _json_records(name, texts)
    first = list(islice(records, 1000))
    keys = {key.strip().casefold(): key for record in first for key in record}
    yield list(keys.values())
    for record in chain(first, records):
        cells = {key.strip().casefold(): cell for key, cell in record.items()}
        yield [cells.get(key, "") for key in keys]


def _csv_rows(lines: Iterable[str], separator: str, strict: bool = False) -> Any:
    # A cell may hold a whole book, and the csv module has no limit for a single reader.
    csv.field_size_limit(2**31 - 1)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _opens_with_title(text: str) -> bool:
    """Between spaces, a title of two words has the shape of a pair. Its wording, or the only gap, gives it away."""
    first, *rest = lines_of(text[:20_000].strip())
    words = [line.split()[0] for line in rest if line.strip()]
    if len(words) < 2 or "\t" in first or first.startswith(":") or is_number(first.split()[-1]):
        return False
    if first.split()[0].lower() in map(str.lower, words):
        return False
    is_set_off = not rest[0].strip(" =-") and all(line.strip() for line in "\n".join(rest[1:]).strip().split("\n"))
    stands_out = first[0].isupper() and sum(word[0].isupper() for word in words) < len(words) / 10
    return is_set_off or (stands_out and bool(_TITLE.search(first)))


def _json_records(name: str, texts: Iterator[str]) -> Iterator[dict[str, str]]:
    """An object a line, or one array of objects."""
    first = next(texts)
    where, found = "The start", first
    try:
        if re.match(r"\s*\[", first):
            for count, record in enumerate(json.loads("".join([first, *texts])), 1):
                where, found = f"Item {count}", str(record)
                yield _json_cells(record)
            return
        for count, line in enumerate(chain.from_iterable(line_batches(chain([first], texts))), 1):
            where, found = f"Line {count}", line.strip().removesuffix(",")
            if found and not found.startswith(("//", "#", "```")):
                yield _json_cells(json.loads(found))
    except (ValueError, AttributeError, RecursionError) as error:
        why = f" ({error})" if where == "The start" else ""
        raise UserError(
            f"{where} of {name} is not a JSON object{why}: {found[:60]!r}. Give one object a line, or an array of them."
        ) from None


def _json_cells(record: dict[str, Any], prefix: str = "") -> dict[str, str]:
    """An inner object gives columns such as `user.name`."""
    cells: dict[str, str] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            cells |= _json_cells(value, f"{prefix}{key}.")
        else:
            # Half a surrogate pair, as in a post that was cut short, becomes "?".
            cells[prefix + key] = without_controls(_json_text(value).encode(errors="replace").decode())
    return cells


def _json_text(value: object) -> str:
    """Of an object in a list, such as a chat's message, only what was said counts."""
    if isinstance(value, dict):
        return _json_text(next((value[key] for key in _TEXT_KEYS if key in value), None))
    if isinstance(value, list):
        return BETWEEN_ITEMS.join(filter(None, map(_json_text, value)))
    return "" if value is None else str(value)
