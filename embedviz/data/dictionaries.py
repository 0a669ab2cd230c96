"""Bilingual word lists."""

from typing import NamedTuple

from embedviz.data.benchmarks import word_rows
from embedviz.data.files import UserFile
from embedviz.data.tables import is_number
from embedviz.errors import UserError

_HEADERS = {"source", "target", "src", "tgt", "word", "translation"}


class Dictionary(NamedTuple):
    name: str
    pairs: list[tuple[str, str]]
    unusable: list[str]  # lines that are not a word and its translation


def read_dictionary(file: UserFile, language: str = "en") -> Dictionary:
    """Two words a line, with a tab between them if either has a space. A third column of numbers is ignored."""
    pairs, unusable = [], []
    for row in word_rows(file, language):
        if (len(row) == 2 and all(row)) or (len(row) == 3 and is_number(row[2])):
            pairs.append((row[0], row[1]))
        else:
            unusable.append(" ".join(row))
    if pairs and {word.lower() for word in pairs[0]} <= _HEADERS and pairs[0][0] != pairs[0][1]:
        del pairs[0]
    if not pairs:
        found = f"has lines such as {unusable[0][:60]!r}" if unusable else "is empty"
        raise UserError(f"{file.name} {found}. In a dictionary, each line is just a word and its translation.")
    return Dictionary(file.name, pairs, unusable)
