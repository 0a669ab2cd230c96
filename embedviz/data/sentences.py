"""Sentences to transform, with their paraphrases, and ready-made triplets: ours, the catalogue's and the user's."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from embedviz.data.catalogue import Dataset
from embedviz.data.files import TABLES, UserFile, lines_of, open_file
from embedviz.data.tables import Table, read_table
from embedviz.errors import UserError, listing
from embedviz.paths import SAMPLE_DATA

TRIPLET_COLUMNS = ("sentence", "similar", "different")
_HIGH_RELATEDNESS = 4.5  # of 5
_LEAST_EDITS = 2  # in words: a paraphrase that changes one word is the synonym test again


class Triplet(NamedTuple):
    test: str  # empty where a user's file names none
    sentence: str  # S
    similar: str  # S+
    different: str  # S*


class Sentences(NamedTuple):
    """Either sentences, each with a paraphrase or an empty string, or triplets."""

    name: str
    paraphrases: dict[str, str]
    triplets: tuple[Triplet, ...] = ()


def own_sentences() -> Sentences:
    return read_user_sentences(open_file(SAMPLE_DATA / "sentences.tsv"))._replace(name="Model-written sentences")


def read_sentence_pairs(entry: Dataset, files: list[Path]) -> Sentences:
    from rapidfuzz.distance import Levenshtein

    paraphrases: dict[str, str] = {}
    for path in files:
        # Neither set quotes its cells, and many of MSR's begin with a quotation mark.
        header, *rows = (line.split("\t") for line in lines_of(open_file(path).text(encoding="utf-8")) if line)
        for first, second, alike in _pairs(Table(entry.title, header, rows)):
            usable = alike and Levenshtein.distance(first.lower().split(), second.lower().split()) >= _LEAST_EDITS
            paraphrases[first] = paraphrases.get(first) or (second if usable else "")
            paraphrases.setdefault(second, "")
    return Sentences(entry.title, paraphrases)


def _pairs(table: Table) -> Iterable[tuple[str, str, bool]]:
    if table.has("Quality"):
        first, second = table.column("#1 String"), table.column("#2 String")
        alike = [quality == "1" for quality in table.column("Quality")]
    else:
        first, second = table.column("sentence_A"), table.column("sentence_B")
        judgements = zip(table.column("entailment_label"), table.column("relatedness_score"), strict=True)
        alike = [label == "ENTAILMENT" and float(score) >= _HIGH_RELATEDNESS for label, score in judgements]
    return zip(map(_one_line, first), map(_one_line, second), alike, strict=True)


def read_user_sentences(file: UserFile) -> Sentences:
    """A sentence a line; or a table with the column `sentence`, and either `paraphrase` or `similar` and `different`."""
    lines = [] if file.suffix in TABLES else lines_of(file.text())
    if file.suffix not in TABLES and not any("\t" in line.strip() and "sentence" in line.lower() for line in lines[:1]):
        found = Sentences(file.name, dict.fromkeys(filter(None, map(_one_line, lines)), ""))
    elif (table := read_table(file, expected="sentence")).has("similar") or table.has("different"):
        found = Sentences(file.name, {}, _triplets(table))
    else:
        found = Sentences(file.name, _paraphrases(table))
    if not found.paraphrases and not found.triplets:
        raise UserError(f"{file.name} holds no sentences. Give one a line, or a table with the column “sentence”.")
    return found


def _paraphrases(table: Table) -> dict[str, str]:
    if not table.has("sentence") and not table.has("text") and len(table.header) > 1:
        raise UserError(
            f"{table.name} has no column “sentence”. Its columns are: {listing(table.header)}. For triplets, head three "
            f"columns {listing(TRIPLET_COLUMNS)}."
        )
    sentences = table.column("sentence" if table.has("sentence") else table.text_column())
    pairs = zip(sentences, _optional(table, "paraphrase"), strict=True)
    return {_one_line(sentence): _one_line(paraphrase) for sentence, paraphrase in pairs if sentence}


def _triplets(table: Table) -> tuple[Triplet, ...]:
    rows = zip(_optional(table, "test"), *map(table.column, TRIPLET_COLUMNS), strict=True)
    triplets = tuple(Triplet(*map(_one_line, row)) for row in rows)
    for triplet in triplets:
        if missing := [name for name in TRIPLET_COLUMNS if not getattr(triplet, name)]:
            shown = listing(filter(None, triplet))[:80]
            raise UserError(f"{table.name} has a row with nothing under “{missing[0]}”: {shown!r}. Fill or remove it.")
    return triplets


def _optional(table: Table, column: str) -> list[str]:
    return table.column(column) if table.has(column) else [""] * len(table.rows)


def _one_line(text: str) -> str:
    return " ".join(text.split())
