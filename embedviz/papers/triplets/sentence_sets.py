"""The catalogue's pairs of sentences: SICK and MSR Paraphrase."""

from collections.abc import Iterable
from pathlib import Path

from embedviz.catalogue.datasets import Dataset
from embedviz.files.plain_text import lines_of
from embedviz.files.tables import Table
from embedviz.files.user_file import open_file
from embedviz.papers.triplets.entailment import Pair, entailment_rows, entailment_table
from embedviz.papers.triplets.sentences import Sentences, one_line

_HIGH_RELATEDNESS = 4.5  # of 5
_LEAST_EDITS = 2  # in words: a paraphrase that changes one word is the synonym test again


def read_sick(files: list[Path]) -> list[Pair]:
    """With SemEval's split. The trial pairs are trained on."""
    table = entailment_table(open_file(files[0]))
    parts = table.titled("SemEval_set")
    return [Pair(*row, part == "TEST") for row, part in zip(entailment_rows(table), parts, strict=True)]


def read_sentence_pairs(entry: Dataset, files: list[Path]) -> Sentences:
    from rapidfuzz.distance import Levenshtein

    paraphrases: dict[str, str] = {}
    for path in files:
        # Neither set quotes its cells, and many of MSR's begin with a quotation mark.
        header, *rows = (line.split("\t") for line in lines_of(path.read_text(encoding="utf-8-sig")) if line)
        for first, second, alike in _pairs(Table(entry.title, header, rows)):
            usable = alike and Levenshtein.distance(first.lower().split(), second.lower().split()) >= _LEAST_EDITS
            paraphrases[first] = paraphrases.get(first) or (second if usable else "")
            paraphrases.setdefault(second, "")
    return Sentences(entry.title, paraphrases)


def _pairs(table: Table) -> Iterable[tuple[str, str, bool]]:
    if "Quality" in table.header:
        first, second = table.titled("#1 String"), table.titled("#2 String")
        alike = [quality == "1" for quality in table.titled("Quality")]
    else:
        first, second = table.titled("sentence_A"), table.titled("sentence_B")
        judgements = zip(table.titled("entailment_label"), table.titled("relatedness_score"), strict=True)
        alike = [label == "ENTAILMENT" and float(score) >= _HIGH_RELATEDNESS for label, score in judgements]
    return zip(map(one_line, first), map(one_line, second), alike, strict=True)
