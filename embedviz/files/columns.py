"""The one rule that finds a table's header, and the column for each role that a reader needs."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import median
from typing import Literal, NamedTuple

from embedviz.files.cells import Row, is_number
from embedviz.files.user_file import Choices

_ROWS_OF_TITLE = 30
_COMMON_TITLES = re.compile(
    r"(\w+ )?(id|index|no|name|date|time|timestamp|text|title|label|type|url)|author|speaker|user|username|who|source|"
    r"year|genre|category|topic|body|(message|comment|content|review|tweet|post|sentence|response|answer|note|line)s?|"
    r"utterance|description|abstract|headline|feedback|question|rating|score|texte|texto|auteur|autor|本文|текст"
)
_NO_WORDS = re.compile(r"(.* )?(id|type|category|pos|section|relation)|part of speech|notes?")
_FIGURES = re.compile(r"(?i)[^\w]*\d[\d\W_TZ]*([ap]m|utc|e[-+]?\d+)?")  # a number, a date or a time


class Role(NamedTuple):
    """What a reader needs a column for."""

    name: str
    titles: tuple[str, ...] = ()  # patterns for its usual titles, the surest first
    kind: Literal["text", "word", "number", "label", "titled"] = "titled"  # how it is found without such a title
    optional: bool = False


TEXT = Role("text", ("text",), "text")


def plain_title(title: str) -> str:
    """The same for "Word_1", "word 1" and "Word 1 (English)"."""
    bare = re.sub(r"(?<=.)\(.*\)", "", unicodedata.normalize("NFKC", title))
    return re.sub(r"[\s_-]+", " ", bare).strip(" :*#.").casefold()


def position_of(column: str, header: Row) -> int | None:
    """A column is named by its title in any letter case, or by its number from 1."""
    for titles, wanted in (header, column), ([*map(plain_title, header)], plain_title(column)):
        if wanted in titles:
            return titles.index(wanted)
    numbered = re.fullmatch(r"(?i)(?:column )?(\d{1,6})", column)
    return int(numbered[1]) - 1 if numbered and 1 <= int(numbered[1]) <= len(header) else None


def values_at(rows: Sequence[Row], position: int) -> list[str]:
    return [row[position] for row in rows if position < len(row) and row[position]]


def is_numeric(values: list[str]) -> bool:
    return bool(values) and 2 * sum(map(is_number, values)) >= len(values)


def is_counter(values: list[str]) -> bool:
    """Whether these number rows or columns: 0, 1, 2 or 1, 2, 3."""
    return bool(values) and values[0] in ("0", "1") and values == [str(int(values[0]) + n) for n in range(len(values))]


def filled(row: Row) -> int:
    return sum(map(bool, row))


def usual_width(rows: Sequence[Row]) -> int:
    widths = Counter(map(filled, rows))
    return max(widths, key=lambda width: (widths[width], width))


def find_header(rows: list[Row], roles: Sequence[Role], choices: Choices, at_spaces: bool) -> tuple[int, bool]:
    """The row at which the table starts, and whether it is a header."""
    width = usual_width(rows)

    def is_full(row: Row) -> bool:
        if at_spaces:  # a title has any number of words, and "hot dog 0.1 0.2" has one too many
            return len(row) == width or (len(row) > width > 2 and all(map(is_number, row[1 - width :])))
        return filled(row) >= min(width, 2)

    first = next((n for n, row in enumerate(rows) if is_full(row)), 0)
    if choices.header is False:
        return first, False
    scores = {}
    for n, row in enumerate(rows[:_ROWS_OF_TITLE]):
        titled = known_titles(row, roles, choices)
        is_widest = all(filled(above) < filled(row) for above in rows[:n])
        if n == first or (n > first and is_widest) or (titled and n <= first + 5):
            votes = _votes(row, [each for each in rows[n + 1 : n + 200] if each != row], titled, roles, choices)
            # Rows are given up as a title only for a header that nothing speaks against.
            if n == first or (min(votes) >= 0 and sum(votes) >= 1 and len(row) >= min(width, 2)):
                scores[n] = sum(votes)
    best = max(scores, key=scores.__getitem__, default=first)
    least = 1 if of_words(roles) else 0.5  # among words, one known title may be just a word
    return (best, True) if choices.header or scores.get(best, 0) >= least else (first, False)


def find_columns(
    header: Row, rows: list[Row], roles: Sequence[Role], chosen: Mapping[str, int | None]
) -> dict[str, int]:
    """Each role's column: the one chosen, or else the one with its title, or else the one whose cells suit it."""
    places = {name: place for name, place in chosen.items() if place is not None}
    open_roles = [role for role in roles if role.name not in chosen]
    places |= by_title(header, open_roles, set(places.values()))
    columns = {n: values for n in range(len(header)) if (values := values_at(rows, n))}
    for role in open_roles:
        free = {n: values for n, values in columns.items() if n not in places.values()}
        if role.kind == "word":
            free = {n: values for n, values in free.items() if not _NO_WORDS.fullmatch(plain_title(header[n]))}
        if role.name not in places and (suitable := _suitable(role, free, max(places.values(), default=-1))):
            places[role.name] = suitable[0]
    return {role.name: places[role.name] for role in roles if role.name in places}


def by_title(header: Row, roles: Sequence[Role], taken: set[int]) -> dict[str, int]:
    titles = {n: plain_title(title) for n, title in enumerate(header) if n not in taken}
    places = {}
    for role in roles:
        if found := [n for pattern in role.titles for n, title in titles.items() if re.fullmatch(pattern, title)]:
            places[role.name] = found[0]
            del titles[found[0]]
    return places


def of_words(roles: Sequence[Role]) -> bool:
    """Whether the table is a list of words, such as a dictionary, rather than of texts."""
    return roles[0].kind == "word"


def known_titles(row: Row, roles: Sequence[Role], choices: Choices) -> list[int]:
    """Where the row has a known title. In a list of words, a common one such as "date" may be just a word."""
    titles = [plain_title(cell) for cell in row]
    common = [] if of_words(roles) else [n for n, title in enumerate(titles) if _COMMON_TITLES.fullmatch(title)]
    given = [n for n, title in enumerate(titles) if title in _named(choices)]
    return sorted({*by_title(row, roles, set()).values(), *common, *given})


def _named(choices: Choices) -> list[str]:
    """The titles that the user gave."""
    return [plain_title(column) for _, column in choices.columns if column and not column.isdigit()]


def _votes(row: Row, body: list[Row], titled: list[int], roles: Sequence[Role], choices: Choices) -> list[float]:
    """For each cell, how much it speaks for a header (above 0) or for a row of data (below 0)."""
    others = [cell for n, cell in enumerate(row) if cell and n not in titled]
    if len(others) > 1 and is_counter(others) and (others[0] == "0" or len(others) > 2):
        return [2]  # a data frame without titles is saved with its columns' numbers
    votes: list[float] = []
    for n, cell in enumerate(row):
        values = values_at(body, n)
        counts = Counter(values)
        if not cell:
            votes.append(1 if is_counter(values) else 0)
        elif plain_title(cell) in _named(choices) and counts[cell] < 2:
            votes.append(3)
        elif n in titled and of_words(roles):
            votes.append(1 if is_numeric(values) else 0.5)
        elif cell in counts:
            votes.append(0 if n in titled and counts[cell] == 1 else -1)
        elif _FIGURES.fullmatch(cell):
            votes.append(-1)
        elif n in titled or 2 * sum(bool(_FIGURES.fullmatch(value)) for value in values) > len(values):
            votes.append(1)
        elif len(values) >= 10 and min(counts.values()) > 2:  # it is none of the column's few categories
            votes.append(0 if of_words(roles) else 1)
        elif cell.endswith((".", "!", "。")) or len(cell.split()) > 4:
            votes.append(-0.5)
        else:
            is_short = values and len(cell.split()) <= 2 and median(map(len, values)) > max(2 * len(cell), 15)
            votes.append(0.5 if is_short and not of_words(roles) else 0)
    return votes


def _suitable(role: Role, free: dict[int, list[str]], last_taken: int) -> list[int]:
    """The columns whose cells suit a role, the best first."""
    if role.kind == "text":
        return sorted(free, key=lambda n: _writing(free[n]), reverse=True)
    if role.kind == "word":
        words = {n: len(set(values)) for n, values in free.items() if not is_numeric(values)}
        # A column of a few categories, or of identifiers such as "p17", comes last.
        few = min(30, max(words.values(), default=0) / 2)
        return sorted(words, key=lambda n: words[n] <= few or all(re.search(r"\d", value) for value in free[n]))
    data = [n for n, values in free.items() if not is_counter(values) or (n > 0 and len(values) < 3)]
    if role.kind == "number":
        numbers = [n for n in data if is_numeric(free[n])]
        return sorted(numbers, key=lambda n: (len(set(free[n])) == 1, n < last_taken, abs(n - last_taken)))
    return data if role.kind == "label" and len(data) == 1 else []


def _writing(values: list[str]) -> tuple[int, int]:
    """Letters in running text count first, so that long addresses and identifiers do not win."""
    running = [value for value in values if " " in value or not value.isascii()]
    return sum(sum(map(str.isalpha, value[:1000])) for value in running), sum(map(len, values))
