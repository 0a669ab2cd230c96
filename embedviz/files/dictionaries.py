"""Bilingual word lists."""

from typing import NamedTuple

from embedviz.errors import UserError
from embedviz.files.cells import is_number
from embedviz.files.columns import Role
from embedviz.files.tables import Table, read_table
from embedviz.files.user_file import UserFile
from embedviz.languages import LANGUAGES


class Dictionary(NamedTuple):
    name: str
    pairs: list[tuple[str, str]]
    unusable: list[str]  # lines that are not a word and its translation


def dictionary_table(file: UserFile, language: str = "en") -> Table:
    """`language` is that of the translations. A column may be titled with its language's name or code."""
    others = {code: each.name.lower() for code, each in LANGUAGES.items() if code != language}
    own, names = f"{language}|{LANGUAGES[language].name.lower()}", "|".join(others.values())
    word = Role("word", ("(source|src)( word)?|word ?1?", f"{names}|{'|'.join(others)}"), "word")
    translation = Role("translation", (f"(target|tgt)( word)?|translation|word ?2|{own}", names), "word")
    return read_table(file, (word, translation), language)


def read_dictionary(file: UserFile, language: str = "en") -> Dictionary:
    """Two words a line, with a tab between them if either has a space."""
    table = dictionary_table(file, language)
    pairs, unusable = [], [" ".join(filter(None, row)) for row in table.above]
    for row in table.rows:
        pair = [row[place] for place in table.places.values()]
        # A table may have columns of notes. Anywhere else, a third word leaves the pair in doubt.
        start = 0 if table.separator == " " else len(table.header)
        extra = [cell for n, cell in enumerate(row) if n >= start and n not in table.places.values() and cell]
        if len(pair) == 2 and all(pair) and all(map(is_number, extra)):
            pairs.append((pair[0], pair[1]))
        else:
            unusable.append(" ".join(filter(None, row)))
    if not pairs:
        found = f"has lines such as {unusable[0][:60]!r}" if unusable else "has no pairs"
        raise UserError(f"{file.name} {found}. In a dictionary, each line is just a word and its translation.")
    return Dictionary(file.name, pairs, unusable)
