"""Tables as people save them: any separator, a title above the header, empty rows."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from statistics import mode

from embedviz.errors import UserError, listing
from embedviz.files import cells
from embedviz.files.cells import BETWEEN_ITEMS, ONE_COLUMN, SEPARATORS, Row
from embedviz.files.columns import (
    TEXT,
    Role,
    by_title,
    filled,
    find_columns,
    find_header,
    is_counter,
    known_titles,
    of_words,
    position_of,
    values_at,
)
from embedviz.files.plain_text import Text, lines_of
from embedviz.files.user_file import JSON_LINES, MAX_WHOLE_BYTES, SPREADSHEETS, UserFile, check_size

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


def stream_table(file: UserFile, roles: Sequence[Role], language: str) -> tuple[Table, Iterator[Row]]:
    """The table with its first rows, from which its shape is judged, and its later rows."""
    if file.suffix in SPREADSHEETS:
        return _table(file, cells.sheet_rows(file), roles)
    texts = iter(text := Text(file, language))
    if file.suffix in JSON_LINES:
        keyed = replace(file, choices=file.choices._replace(header=True))
        table, later = _table(keyed, cells.json_rows(file.name, texts), roles)
        label = table.places.get("label")
        table, later = replace(table, rows=list(_joined(table.rows, label))), _joined(later, label)
    else:
        first = next(texts)
        if declared := re.match(r"sep=(.)\r?\n", first):  # Excel's own way to name the separator
            first, separator = first[declared.end() :], declared[1]
        elif _is_prose(file, first, separator := cells.find_separator(first, of_words(roles)), roles):
            separator = ONE_COLUMN
        rows = cells.delimited_rows(file.name, first, texts, separator, of_words(roles))
        table, later = _table(file, rows, roles, separator)
    return replace(table, encoding=text.encoding_name), later


def label_key(cell: str) -> str:
    """The same for "News", "news." and "ｎｅｗｓ", which name one source or label."""
    return unicodedata.normalize("NFKC", cell).casefold().removesuffix(".")


def _table(
    file: UserFile, every: Iterable[Row], roles: Sequence[Role], separator: str = ""
) -> tuple[Table, Iterator[Row]]:
    if not (rows := list(islice(later := _tidy(every), _ROWS_AT_START))):
        raise UserError(f"{file.name} is empty.")
    if file.suffix in JSON_LINES:
        start, has_header = 0, True
    else:
        start, has_header = find_header(rows, roles, file.choices, separator == " ")
    if has_header:
        titles, under = rows[start], rows[start + 1 :]
        if len(under) > 1 and all(len(row) == len(titles) + 1 for row in under) and is_counter(values_at(under, 0)):
            titles = ["", *titles]  # R gives its row numbers no title
    else:
        # A longer row has a comma that should be quoted or, in a list of words, a word too many.
        usual = mode if separator == "," or of_words(roles) else max
        titles = [""] * usual([len(row) for row in rows[start:]])

    def body(some: Iterable[Row]) -> Iterator[Row]:
        for row in some:
            if any(row[len(titles) :]) and not of_words(roles):
                among = "under a header" if has_header else "among rows"
                raise UserError(
                    f"{file.name} has a row with {len(row)} cells {among} of {len(titles)}: {listing(row)[:80]!r}. "
                    "Put quotes around cells that hold the separator, or save it as a plain .txt file."
                )
            if not has_header or row != rows[start]:
                yield row + [""] * (len(titles) - len(row))

    header = [title or f"column {position + 1}" for position, title in enumerate(titles)]
    firsts: dict[str, int] = {}  # a repeated title gets its column's number, so that it can be chosen
    header = [title if firsts.setdefault(title, n) == n else f"{title} ({n + 1})" for n, title in enumerate(header)]
    table = Table(file.name, header, list(body(rows[start:])), has_header, separator, above=rows[:start])
    return table.with_roles(roles, file.choices.columns), body(later)


def _is_prose(file: UserFile, text: str, separator: str, roles: Sequence[Role]) -> bool:
    """Whether the commas or semicolons belong to sentences that were typed one a line."""
    needed = [role for role in roles if not role.optional]
    if separator not in ",;" or [role.kind for role in needed] != ["text"] or len(file.choices.columns) > 1:
        return False
    lines = lines_of(text[:100_000])[:200]
    rows = list(_tidy(line.split(separator) for line in lines))
    start, has_header = find_header(rows, roles, file.choices, at_spaces=False)
    if len(rows[0]) == 1 and known_titles(rows[0], roles, file.choices):
        return not (start and has_header and known_titles(rows[start], roles, file.choices))
    # In a sentence, the mark is followed by a space, or stands inside a number.
    return not has_header and not re.search(rf'{separator}(?! [^"]|”|(?<=\d,)\d{{3}}\b)', "\n".join(lines))


def _tidy(rows: Iterable[Row]) -> Iterator[Row]:
    for row in rows:
        row = [cell.strip() for cell in row]
        if any(row) and not (filled(row) == 1 and _FENCE.fullmatch(row[0])):
            yield row


def _joined(rows: Iterable[Row], label: int | None) -> Iterator[Row]:
    """A JSON list holds several labels in the label's column, and words anywhere else."""
    for row in rows:
        yield [cell.replace(BETWEEN_ITEMS, " | " if n == label else " ") for n, cell in enumerate(row)]
