"""Tables as people save them: any separator, a title above the header, empty rows."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from statistics import mode

from embedviz.data import cells
from embedviz.data.cells import BETWEEN_ITEMS, ONE_COLUMN, SEPARATORS, Row
from embedviz.data.columns import TEXT, Role, by_title, filled, find_columns, find_header, plain_title, position_of
from embedviz.data.files import JSON_LINES, MAX_WHOLE_BYTES, SPREADSHEETS, UserFile, check_size
from embedviz.data.plain_text import Text
from embedviz.errors import UserError, listing

_ROWS_AT_START = 1000
_FENCE = re.compile(r"```\w*")  # around a table that was copied from Markdown


@dataclass(frozen=True)
class Table:
    name: str
    header: Row  # "column 1" and so on, where there are no titles
    rows: list[Row]
    has_header: bool = True
    separator: str = ""
    encoding: str = ""
    above: Sequence[Row] = ()  # such as a title
    roles: Sequence[Role] = ()
    places: dict[str, int] = field(default_factory=dict)  # of the roles that have a column

    def with_roles(self, roles: Sequence[Role], chosen: Iterable[tuple[str, str]]) -> "Table":
        names = [role.name for role in roles]
        given = {role: self.position(column) if column else None for role, column in chosen}
        for role, place in given.items():
            if role not in names:
                raise UserError(f"{self.name} needs no column for {role!r}. It is read for: {listing(names)}.")
            if place is not None and len(both := [each for each in given if given[each] == place]) > 1:
                raise UserError(f"In {self.name}, {self.header[place]!r} cannot be both the {' and the '.join(both)}.")
        places = find_columns(self.header, self.rows[:_ROWS_AT_START], roles, given)
        return replace(self, roles=roles, places=places)

    def position(self, column: str) -> int:
        if (position := position_of(column, self.header)) is None:
            raise UserError(f"{self.name} has no column {column!r}. Its columns are: {listing(self.header)[:300]}.")
        return position

    def place(self, role: str) -> int:
        if role not in self.places:
            raise UserError(
                f"{self.name} has no column “{role}”. Its columns are: {listing(self.header)[:200]}. Give one of them "
                "that title, or choose the columns."
            )
        return self.places[role]

    def column(self, role: str) -> list[str]:
        place = self.place(role)
        return [row[place] for row in self.rows]

    def titled(self, title: str) -> list[str]:
        position = self.position(title)
        return [row[position] for row in self.rows]

    @property
    def facts(self) -> list[str]:
        """How the file was read, in phrases for the user."""
        facts = [self.encoding or "a workbook's longest sheet"]
        if self.separator in SEPARATORS and len(self.header) > 1:
            facts.append(f"separated by {SEPARATORS[self.separator]}")
        facts.append("with a header" if self.has_header else "no header")
        if self.above:
            facts.append(f"{len(self.above)} title {'lines' if len(self.above) > 1 else 'line'} skipped")
        return facts + [f"{role} from “{self.header[place][:40]}”" for role, place in self.places.items()]

    @property
    def is_plain(self) -> bool:
        """Whether there was nothing to choose, so that the user need not be told."""
        is_titled = not self.has_header or by_title(self.header, self.roles, set()) == self.places
        is_unicode = self.encoding.startswith("UTF") or not self.encoding
        return is_titled and is_unicode and not self.above and len(self.places) == len(self.header)


TableReader = Callable[[UserFile, str], Table]  # from a file and its language


def read_table(file: UserFile, roles: Sequence[Role] = (TEXT,), language: str = "en") -> Table:
    check_size(file.name, file.size, MAX_WHOLE_BYTES)
    start, later = stream_table(file, roles, language)
    return replace(start, rows=[*start.rows, *later])


def stream_table(
    file: UserFile, roles: Sequence[Role], language: str, separator: str | None = None
) -> tuple[Table, Iterator[Row]]:
    """The table with its first rows, from which its shape is judged, and its later rows."""
    of_words, is_json = roles[0].kind == "word", file.suffix in JSON_LINES
    text, is_prose = Text(file, language), False
    if file.suffix in SPREADSHEETS:
        separator, later = "", _tidy(cells.sheet_rows(file))
    elif is_json:
        separator, later = "", _tidy(cells.json_rows(file.name, iter(text)))
    else:
        first = next(texts := iter(text))
        if declared := re.match(r"sep=(.)\r?\n", first):  # Excel's own way to name the separator
            first, separator = first[declared.end() :], declared[1]
        if not separator:
            separator = cells.find_separator(first, of_words)
            is_prose = roles[0].kind == "text" and _is_punctuation(separator, first)
        later = _tidy(cells.delimited_rows(file.name, first, texts, separator, of_words))
    if not (rows := list(islice(later, _ROWS_AT_START))):
        raise UserError(f"{file.name} is empty.")
    named = [plain_title(column) for _, column in file.choices.columns if column and not column.isdigit()]
    start, has_header = (0, True) if is_json else find_header(rows, roles, named, file.choices.header, separator == " ")
    has_lone_title = len(rows[0]) == 1 and (by_title(rows[0], roles[:1], set()) or plain_title(rows[0][0]) in named)
    needs_more = any(not role.optional for role in roles[1:]) or len(file.choices.columns) > 1
    if (
        separator in (",", ";")
        and not needs_more
        and not of_words
        and (has_lone_title or (is_prose and not has_header))
    ):
        return stream_table(file, roles, language, ONE_COLUMN)
    titles = rows[start] if has_header else [""] * mode(map(len, rows[start:]))
    if (
        has_header
        and len(rows) > start + 2
        and all(row[0] == str(n) and len(row) == len(titles) + 1 for n, row in enumerate(rows[start + 1 :], 1))
    ):
        titles = ["", *titles]  # R gives its row numbers no title

    def body(some: Iterable[Row]) -> Iterator[Row]:
        for row in some:
            if filled(row[len(titles) :]) and not of_words:
                raise UserError(
                    f"{file.name} has a row with {len(row)} cells under a header of {len(titles)}: {listing(row)[:80]!r}. "
                    "Put quotes around cells that hold the separator, or save it as a plain .txt file."
                )
            if not has_header or row != rows[start]:
                yield row + [""] * (len(titles) - len(row))

    header = [title or f"column {position + 1}" for position, title in enumerate(titles)]
    encoding = "" if file.suffix in SPREADSHEETS else text.encoding_name
    table = Table(file.name, header, list(body(rows[start:])), has_header, separator, encoding, rows[:start])
    table = table.with_roles(roles, file.choices.columns)
    if not is_json:
        return table, body(later)
    label = table.places.get("label")
    return replace(table, rows=list(_joined(table.rows, label))), _joined(body(later), label)


def label_key(cell: str) -> str:
    """The same for "News", "news." and "ｎｅｗｓ", which name one source or label."""
    return unicodedata.normalize("NFKC", cell).casefold().removesuffix(".")


def _is_punctuation(separator: str, text: str) -> bool:
    """Whether this mark is always followed by a space, as in sentences that were typed one a line."""
    return not re.search(
        rf'(?<=\D){re.escape(separator)}(?![ ”])|{re.escape(separator)}[^ \d”]|{re.escape(separator)} "', text[:100_000]
    )


def _tidy(rows: Iterable[Row]) -> Iterator[Row]:
    for row in rows:
        row = [cell.strip() for cell in row]
        if any(row) and not (filled(row) == 1 and _FENCE.fullmatch(row[0])):
            yield row


def _joined(rows: Iterable[Row], label: int | None) -> Iterator[Row]:
    """A JSON list holds several labels in the label's column, and words anywhere else."""
    for row in rows:
        yield [cell.replace(BETWEEN_ITEMS, " | " if n == label else " ") for n, cell in enumerate(row)]
