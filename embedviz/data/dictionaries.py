"""Bilingual word lists."""

import re
from typing import NamedTuple

from embedviz.data.benchmarks import word_rows
from embedviz.data.files import SPREADSHEETS, UserFile, lines_of
from embedviz.data.languages import LANGUAGES
from embedviz.data.tables import is_number
from embedviz.errors import UserError

_SOURCE_TITLES, _TARGET_TITLES = {"source", "src", "word"}, {"target", "tgt", "translation"}
_TITLE_WORDS = re.compile(r"(?i)\b(dictionary|glossary|vocabulary|lexicon|word ?list|pairs|translations)\b")
_OPENING_LINES = 5


class Dictionary(NamedTuple):
    name: str
    pairs: list[tuple[str, str]]
    unusable: list[str]  # lines that are not a word and its translation


def read_dictionary(file: UserFile, language: str = "en") -> Dictionary:
    """Two words a line, with a tab between them if either has a space. `language` is that of the translations."""
    rows = word_rows(file, language)
    lines = [] if file.suffix in SPREADSHEETS else lines_of(file.text(language))[:200]
    is_table = file.suffix in SPREADSHEETS or 2 * sum(map(_has_separator, lines)) > sum(map(bool, lines))
    titles = _title_rows(rows, lines)
    unusable, rows = [" ".join(row) for row in rows[:titles]], rows[titles:]
    # In a table, columns of notes may follow. Between spaces, a third word leaves the pair in doubt.
    has_notes = is_table and 2 * sum(len(row) > 2 for row in rows) >= len(rows)
    source, target = 0, 1
    for number, row in enumerate(rows[:_OPENING_LINES]):
        if columns := _header_columns(row, language):
            (source, target), has_notes = columns, is_table and len(row) > 2
            unusable, rows = unusable + [" ".join(row) for row in rows[:number]], rows[number + 1 :]
            break
    pairs = []
    for row in rows:
        fits = has_notes or len(row) == 2 or (len(row) == 3 and is_number(row[2]))
        if fits and len(row) > max(source, target) and row[source] and row[target]:
            pairs.append((row[source], row[target]))
        else:
            unusable.append(" ".join(row))
    if not pairs:
        found = f"has lines such as {unusable[0][:60]!r}" if unusable else "has no pairs"
        raise UserError(f"{file.name} {found}. In a dictionary, each line is just a word and its translation.")
    return Dictionary(file.name, pairs, unusable)


def _has_separator(line: str) -> bool:
    return re.search(r"[\t,;|]", line) is not None


def _header_columns(row: list[str], language: str) -> tuple[int, int] | None:
    """Where the words and the translations stand, if this row names them."""
    named = {name.lower(): code for code, each in LANGUAGES.items() for name in (code, each.name)}
    titles = [named.get(cell.lower(), cell.lower()) for cell in row]
    known = [n for n, title in enumerate(titles) if title in {*LANGUAGES, *_SOURCE_TITLES, *_TARGET_TITLES}][:2]
    if len(known) < 2 or titles[known[0]] == titles[known[1]]:
        return None
    first, second = known
    # "it es" is a pair of English and German, so codes make a header only with that of the translations.
    if len(row[first]) == len(row[second]) == 2 and language not in (titles[first], titles[second]):
        return None
    return (second, first) if titles[first] in {language, *_TARGET_TITLES} else (first, second)


def _title_rows(rows: list[list[str]], lines: list[str]) -> int:
    """How many of the first rows are a title, which may well have two words, as a pair has."""
    written = [line for line in lines if line.strip() and not line.startswith(("# ", "```", "sep="))]
    bare = next((n for n, line in enumerate(written) if _has_separator(line)), len(written))
    if 0 < bare <= _OPENING_LINES and len(written) - bare >= 2 and all(map(_has_separator, written[bare:])):
        return bare
    if len(rows) < 3 or len(rows[0]) != 2 or len(written) < 3 or _has_separator(written[0]):
        return 0
    first, second = rows[0]
    if first.lower() in {row[0].lower() for row in rows[1:]}:
        return 0
    after = lines[lines.index(written[0]) + 1 :]
    # One gap or rule sets a title off, but a file may also have a gap after every pair.
    set_off = not after[0].strip(" =-") and all(line.strip() for line in "\n".join(after[1:]).strip().split("\n"))
    stands_out = first[:1].isupper() and sum(row[0][:1].isupper() for row in rows[1:]) < len(rows) / 10
    return int(set_off or second.endswith(":") or bool(_TITLE_WORDS.search(f"{first} {second}") and stands_out))
