"""Inducing a dictionary from two corpora whose lines translate one another."""

import numpy as np

from embedviz.errors import UserError
from embedviz.progress import Progress, Update, silent
from embedviz.text.corpus import Corpus
from embedviz.text.steps import DEFAULT_STEPS, preprocess

_LOWEST_DICE, _FEWEST_LINES, _MOST_WORDS = 0.3, 5, 30_000


def induce_pairs(source: Corpus, target: Corpus, progress: Progress = silent) -> list[tuple[str, str]]:
    """Words that are each other's best match by Dice's coefficient over the lines that they occur in."""
    in_step = _units_in_step(source, target)
    progress(Update("Inducing a dictionary from lines in step"))
    corpora = [preprocess(corpus, DEFAULT_STEPS) for corpus in (source, target)]
    left, right = (
        corpus.unit_counts()[:, : min(np.count_nonzero(corpus.counts >= _FEWEST_LINES), _MOST_WORDS)][units].sign()
        for corpus, units in zip(corpora, in_step, strict=True)
    )
    together = (left.T @ right).tocoo()
    dice = 2 * together.data / (left.sum(axis=0)[together.row] + right.sum(axis=0)[together.col])
    strong = np.flatnonzero(dice > _LOWEST_DICE)
    strong = strong[np.lexsort((together.col[strong], together.row[strong], -dice[strong]))]
    rows, columns = together.row[strong], together.col[strong]
    mutual = np.intersect1d(np.unique(rows, return_index=True)[1], np.unique(columns, return_index=True)[1])
    return [
        (corpora[0].words[row], corpora[1].words[column])
        for row, column in zip(rows[mutual], columns[mutual], strict=True)
    ]


def _units_in_step(source: Corpus, target: Corpus) -> tuple[np.ndarray, np.ndarray]:
    """The units of each that translate one another. A line that is empty in either file is left out of both."""
    if len(source) + len(source.gaps) == len(target) + len(target.gaps):
        return np.intersect1d(source.line_numbers, target.line_numbers, return_indices=True)[1:]
    if len(source) != len(target):
        raise UserError(
            f"A dictionary can be induced only from lines in step, and these corpora have {len(source):,} and "
            f"{len(target):,} lines. Give a dictionary."
        )
    return np.arange(len(source)), np.arange(len(target))
