"""Word pairs with people's ratings, and analogy questions."""

import re
from typing import NamedTuple

from embedviz.errors import UserError
from embedviz.files.cells import Row, is_number, number
from embedviz.files.columns import Role, by_title
from embedviz.files.tables import Table, read_table
from embedviz.files.user_file import UserFile

_WORDS = [
    Role(f"word{n}", (rf"(word|term|concept|item|w)(/pos)? ?({n}|{letter})|{order}( word)?", letter), "word")
    for n, letter, order in zip("1234", "abcd", ("first", "second", "third", "fourth"), strict=True)
]
_TOTAL = re.compile(r"(?i)((grand |sub)?totals?|sum|mean|average):?|")
_RATING = Role(
    "rating",
    (
        "rating|score|similarity|sim|relatedness|human|gold|simlex ?999",
        "(mean|average|avg|human|gold|similarity)( .*)?",
    ),
    "number",
)


class Pairs(NamedTuple):
    name: str
    pairs: list[tuple[str, str]]
    ratings: list[float]


class Analogies(NamedTuple):
    name: str
    questions: list[list[str]]  # a is to b as c is to d


Benchmark = Pairs | Analogies


def benchmark_table(file: UserFile, language: str = "en") -> Table:
    """It holds analogies if it has no ratings, or if a fourth word is named."""
    table = read_table(file, [*_WORDS, _RATING], language)
    named = {*by_title(table.header, _WORDS, set()), *(role for role, column in file.choices.columns if column)}
    is_rated = "rating" in table.places or "word4" not in table.places
    roles = [*_WORDS[:2], _RATING] if is_rated and ("word4" not in named or "rating" in named) else _WORDS
    return table.with_roles(roles, file.choices.columns)


def read_user_benchmark(file: UserFile, language: str = "en", name: str | None = None) -> list[Benchmark]:
    """Rows of two words and a rating, or of four words under optional `: section` lines."""
    table, name = benchmark_table(file, language), name or file.name
    if len(table.places) < len(table.roles) or not table.rows:
        raise UserError(
            f"{file.name} is not a benchmark. Each row needs two words and then a rating, or an analogy's four words."
        )
    if "rating" in table.places:
        rated = [cells for row in table.rows if (cells := _cells(table, row, "two words and a rating"))]
        return [Pairs(name, [(first, second) for first, second, _ in rated], [number(cells[2]) for cells in rated])]
    halves: dict[str, list[list[str]]] = {"semantic": [], "syntactic": []}
    half = None
    for n, row in enumerate([*table.above, *table.rows]):
        if row[0].startswith(":"):
            half = "syntactic" if re.match(r":\s*gram", " ".join(row)) else "semantic"
        elif (half or n >= len(table.above)) and (cells := _cells(table, row, "four words")):
            halves[half or "semantic"].append(cells)
    split = [Analogies(f"{name}-{half}", some) for half, some in halves.items()] if all(halves.values()) else []
    return [Analogies(name, halves["semantic"] + halves["syntactic"]), *split]


def _cells(table: Table, row: Row, needed: str) -> Row | None:
    """The row's cells for the table's roles. A row of totals gives none."""
    cells = [row[place] if place < len(row) else "" for place in table.places.values()]
    if not cells[1] and _TOTAL.fullmatch(cells[0]):
        return None
    is_too_long = any(row[len(table.header) :]) and (table.separator in " ," or "rating" not in table.places)
    if not all(cells) or is_too_long or ("rating" in table.places and not is_number(cells[2])):
        raise UserError(f"{table.name} has a row that is not {needed}: {' '.join(row).strip()[:80]!r}.")
    return cells
