"""Pairs of sentences, labelled by whether the second follows from the first."""

import unicodedata
from collections import Counter
from typing import NamedTuple
from zlib import crc32

from embedviz.errors import UserError, listing
from embedviz.files.cells import is_number, number
from embedviz.files.columns import Role
from embedviz.files.tables import Table, read_table
from embedviz.files.user_file import UserFile

FEWEST_PAIRS, MOST_PAIRS, MOST_LABELS = 20, 100_000, 10
_ROLES = (  # with the titles that SICK and SNLI use
    Role("premise", ("premise", "sentence ?[a1]")),
    Role("hypothesis", ("hypothesis", "sentence ?[b2]")),
    Role("label", ("label", "entailment (label|judgment)|gold label"), "label"),
)
COLUMNS = [role.name for role in _ROLES]
_NO_LABEL = ("", "-", "-1")  # the last two are SNLI's, where its raters disagreed
_TEST_EVERY = 5


class Pair(NamedTuple):
    premise: str
    hypothesis: str
    label: str
    is_test: bool = False


def entailment_table(file: UserFile, language: str = "en") -> Table:
    return read_table(file, _ROLES, language)


def read_user_pairs(file: UserFile, language: str = "en") -> list[Pair]:
    """A repeated pair counts once, and a fifth of the pairs are for testing."""
    labels: dict[tuple[str, str], str] = {}
    if len((table := entailment_table(file, language)).rows) > MOST_PAIRS:
        raise UserError(
            f"{file.name} has {len(table.rows):,} pairs, and the limit is {MOST_PAIRS:,}. Use a part of it."
        )
    for premise, hypothesis, label in entailment_rows(table):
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


def entailment_rows(table: Table) -> list[tuple[str, str, str]]:
    columns = [
        [" ".join(unicodedata.normalize("NFKC", cell).split()) for cell in table.column(name)] for name in COLUMNS
    ]
    return [(premise, hypothesis, _label(label)) for premise, hypothesis, label in zip(*columns, strict=True)]


def _label(cell: str) -> str:
    return f"{number(cell):g}" if is_number(cell) else cell.casefold().rstrip(".")
