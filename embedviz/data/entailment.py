"""Pairs of sentences, labelled by whether the second follows from the first: SICK's, and the user's."""

import unicodedata
from collections import Counter
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from embedviz.data.files import UserFile, open_file
from embedviz.data.tables import Table, is_number, read_table
from embedviz.errors import UserError, listing

FEWEST_PAIRS, MOST_PAIRS, MOST_LABELS = 20, 100_000, 10
COLUMNS = {  # ours, then those of SICK and SNLI
    "premise": ("sentence_A", "sentence1"),
    "hypothesis": ("sentence_B", "sentence2"),
    "label": ("entailment_label", "entailment_judgment", "gold_label"),
}
_NO_LABEL = ("", "-", "-1")  # the last two are SNLI's, where its raters disagreed
_TEST_EVERY = 5


class Pair(NamedTuple):
    premise: str
    hypothesis: str
    label: str
    is_test: bool = False


def read_sick(files: list[Path]) -> list[Pair]:
    """With SemEval's split. The trial pairs are trained on."""
    table = read_table(open_file(files[0]), expected="sentence_A")
    parts = table.column("SemEval_set")
    return [Pair(*row, part == "TEST") for row, part in zip(_rows(table), parts, strict=True)]


def read_user_pairs(file: UserFile, language: str = "en") -> list[Pair]:
    """A repeated pair counts once, and a fifth of the pairs are for testing."""
    labels: dict[tuple[str, str], str] = {}
    if len((table := read_table(file, language, expected="premise")).rows) > MOST_PAIRS:
        raise UserError(
            f"{file.name} has {len(table.rows):,} pairs, and the limit is {MOST_PAIRS:,}. Use a part of it."
        )
    for premise, hypothesis, label in _rows(table):
        if label in _NO_LABEL:
            continue
        if not premise or not hypothesis:
            raise UserError(
                f"{file.name} has a row with a sentence missing: {(premise or hypothesis or label)[:80]!r}."
            )
        labels.setdefault((premise, hypothesis), label)
    counts = Counter(labels.values())
    if len(labels) < FEWEST_PAIRS or not 2 <= len(counts) <= MOST_LABELS:
        raise UserError(
            f"{file.name} has {len(labels):,} different labelled pairs, with the labels: {listing(counts, 4)[:80] or 'none'}. "
            f"InferSent needs at least {FEWEST_PAIRS} pairs, and from 2 to {MOST_LABELS} labels."
        )
    tests = set(sorted(labels, key=lambda pair: crc32("\t".join(pair).encode()))[::_TEST_EVERY])
    return [Pair(*pair, label, pair in tests) for pair, label in labels.items()]


def _rows(table: Table) -> list[tuple[str, str, str]]:
    columns = []
    for name, others in COLUMNS.items():
        if not (found := next(filter(table.has, (name, *others)), None)):
            raise UserError(
                f"{table.name} has no column “{name}”. Its columns are: {listing(table.header)[:200]}. Head three of them "
                f"{listing(COLUMNS)}."
            )
        columns.append([" ".join(unicodedata.normalize("NFKC", cell).split()) for cell in table.column(found)])
    return [(premise, hypothesis, _label(label)) for premise, hypothesis, label in zip(*columns, strict=True)]


def _label(cell: str) -> str:
    return f"{float(cell.replace(',', '.').replace('−', '-')):g}" if is_number(cell) else cell.casefold().rstrip(".")
