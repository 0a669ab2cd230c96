"""Dependency trees, from CoNLL-U files."""

from itertools import groupby
from typing import NamedTuple

from embedviz.data.files import UserFile, lines_of
from embedviz.errors import UserError

LONGEST = 300  # words of a sentence: the parser scores every pair
_COLUMNS = 10


class Tree(NamedTuple):
    words: list[str]
    heads: list[int]  # words count from 1, and 0 is the root
    relations: list[str]  # without their subtypes, which differ between languages


def read_treebank(file: UserFile, language: str = "en") -> list[Tree]:
    """Syntactic words only: the lines for a contraction (1-2) and for an elided word (1.1) are passed over."""
    lines = enumerate(map(str.strip, lines_of(file.text(language))), 1)
    blocks = (list(block) for filled, block in groupby(lines, lambda line: bool(line[1])) if filled)
    if not (trees := [tree for block in blocks if (tree := _tree(file.name, block)).words]):
        raise UserError(f"{file.name} holds no sentences. Give a treebank in the CoNLL-U format.")
    return trees


def _tree(name: str, lines: list[tuple[int, str]]) -> Tree:
    rows = [(number, [cell.strip() for cell in line.split("\t")]) for number, line in lines if line[0] != "#"]
    for number, cells in rows:
        if len(cells) != _COLUMNS:
            raise UserError(
                f"Line {number} of {name} is not CoNLL-U, which has {_COLUMNS} columns with tabs between them. "
                f"It has {len(cells)}: {' '.join(cells)[:60]!r}."
            )
    rows = [(number, cells) for number, cells in rows if "-" not in cells[0] and "." not in cells[0]]
    if len(rows) > LONGEST:
        raise UserError(f"The sentence at line {rows[0][0]} of {name} has over {LONGEST} words. Split or remove it.")
    places = [str(place) for place in range(len(rows) + 1)]
    for place, (number, cells) in zip(places[1:], rows, strict=True):
        if cells[0] != place:
            raise UserError(
                f"Line {number} of {name} should hold word {place}, not {cells[0][:20]!r}. Number each sentence's words "
                "from 1, and leave an empty line after it."
            )
        if cells[6] not in places or cells[6] == place:
            raise UserError(
                f"Line {number} of {name} has the head {cells[6][:20]!r}. Give another word's number, or 0 for the root."
            )
    return Tree(
        [cells[1] for _, cells in rows],
        [int(cells[6]) for _, cells in rows],
        [cells[7].partition(":")[0].lower() for _, cells in rows],
    )
