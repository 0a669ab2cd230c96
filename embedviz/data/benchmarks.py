"""Word pairs with people's ratings, and analogy questions."""

import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from embedviz.data.catalogue import Dataset
from embedviz.data.files import TABLES, UserFile, lines_of, open_file
from embedviz.data.tables import has_quoting, is_number, read_rows
from embedviz.errors import UserError


class Pairs(NamedTuple):
    name: str
    pairs: list[tuple[str, str]]
    ratings: list[float]


class Analogies(NamedTuple):
    name: str
    questions: list[list[str]]  # a is to b as c is to d


Benchmark = Pairs | Analogies


def read_benchmark(entry: Dataset, files: list[Path]) -> list[Benchmark]:
    """A catalogue entry's benchmarks: the whole first, then any halves."""
    parts = [read_user_benchmark(open_file(path), entry.language, entry.name) for path in files]
    if isinstance(first := parts[0][0], Analogies):
        return parts[0]
    pairs = [part[0] for part in parts if isinstance(part[0], Pairs)]
    words = [pair for part in pairs for pair in part.pairs]
    if entry.kind == "style":  # its words are written word/part of speech
        words = [(a.rpartition("/")[0], b.rpartition("/")[0]) for a, b in words]
    return [Pairs(first.name, words, [rating for part in pairs for rating in part.ratings])]


def read_user_benchmark(file: UserFile, language: str = "en", name: str | None = None) -> list[Benchmark]:
    """Rows of two words and a rating, or of four words under optional `: section` lines."""
    name, rows = name or file.name, word_rows(file, language)
    rows = [row for row in _rating_third(rows) if all(row[:2])]  # such as a row of totals
    rated = [row for row in rows if len(row) >= 3 and is_number(row[2])]
    if rated and 2 * len(rated) >= len(rows):
        above = [n for n, row in enumerate(rows[: rows.index(rated[0])]) if len(row) >= 3]
        body = rows[above[0] + 1 if above else rows.index(rated[0]) :]  # all that follows the header
        if len(body) > len(rated):
            odd = next(row for row in body if len(row) < 3 or not is_number(row[2]))
            raise UserError(f"{file.name} has a row that is not two words and a rating: {' '.join(odd)[:80]!r}.")
        ratings = [float(row[2].replace(",", ".").replace("−", "-")) for row in rated]
        return [Pairs(name, [(row[0], row[1]) for row in rated], ratings)]
    halves: dict[str, list[list[str]]] = {"semantic": [], "syntactic": []}
    half = "semantic"
    for row in rows:
        if row[0].startswith(":"):
            half = "syntactic" if re.match(r":\s*gram", " ".join(row)) else "semantic"
        elif len(row) == 4:
            halves[half].append(row)
    questions = halves["semantic"] + halves["syntactic"]
    if 2 * len(questions) <= len(rows):
        raise UserError(
            f"{file.name} is not a benchmark. Each row needs two words and then a rating, or an analogy's four words."
        )
    split = [Analogies(f"{name}-{half}", some) for half, some in halves.items()] if all(halves.values()) else []
    return [Analogies(name, questions), *split]


def _rating_third(rows: list[list[str]]) -> list[list[str]]:
    """Each row as its two words and its rating, wherever in the table those stand."""
    sample = _plain_digits(rows[:: len(rows) // 500 + 1])
    places = range(max(map(len, sample), default=0))
    numbers = [n for n in places if 2 * sum(n < len(row) and is_number(row[n]) for row in sample) >= len(sample)]
    words = [n for n in places if n not in numbers][:2]
    if not numbers or len(words) < 2:
        return rows
    rating = next((n for n in numbers if n > words[1]), numbers[-1])
    return [
        [row[n] for n in (*words, rating)] if len(row) > max(*words, rating) else row[:2] for row in _plain_digits(rows)
    ]


def _plain_digits(rows: list[list[str]]) -> list[list[str]]:
    return [[unicodedata.normalize("NFKC", cell) if cell[:1].isdigit() else cell for cell in row] for row in rows]


def read_formality(path: Path) -> dict[str, float]:
    """Single words, from 0 (casual) to 100 (formal)."""
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return {phrase: float(rating) for rating, phrase, _ in rows if phrase.isalpha()}


def word_rows(file: UserFile, language: str = "en") -> list[list[str]]:
    """A table's rows, or a text file's lines split at tabs, or else at spaces. Lines that start with "# " are comments."""
    if file.suffix in TABLES and file.suffix != ".tsv":
        return read_rows(file, language)
    if "\t" in (text := file.text(language)) and has_quoting(text):
        return read_rows(file, language)
    lines = [line.strip() for line in lines_of(text) if line.strip() and not line.startswith(("# ", "```"))]
    rows = [[cell.strip() for cell in line.split("\t")] if "\t" in line else line.split() for line in lines]
    if sum(len(row) == 1 for row in rows) * 2 > len(rows):  # so it has another separator
        return read_rows(file, language)
    return rows
