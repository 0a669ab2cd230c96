"""Dictionary induction from parallel corpora, and the transfer of a classifier from one language to another."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from embedviz.analysis.alignment import Alignment
from embedviz.analysis.samples import Sample, mean_sample
from embedviz.analysis.space import Space
from embedviz.analysis.vectors import unit_rows
from embedviz.errors import UserError
from embedviz.progress import Progress, Update, silent
from embedviz.text.corpus import Corpus
from embedviz.text.steps import DEFAULT_STEPS, preprocess

if TYPE_CHECKING:
    from scipy.sparse import csr_array

LOWEST_DICE, _FEWEST_LINES, _MOST_WORDS = 0.3, 5, 30_000


class Documents(NamedTuple):
    words: list[str]
    counts: "csr_array"  # a row for each document, a column for each word
    labels: np.ndarray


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
    strong = np.flatnonzero(dice > LOWEST_DICE)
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


def transfer(source: Space, target: Space, alignment: Alignment, documents: list[Documents]) -> dict[str, Sample]:
    """`documents` holds three sets: for training, for a test in the same language, and for a test in the other."""
    from sklearn.linear_model import LogisticRegression

    sides = [(source, alignment.mapped(source))] * 2 + [(target, target.centred)]
    features, known = [], []
    for (space, vectors), (words, counts, _) in zip(sides, documents, strict=True):
        rows = np.array([space.vocabulary.index.get(word, -1) for word in words])
        means = unit_rows(counts @ np.where(rows[:, None] >= 0, vectors[rows], 0))
        features.append(unit_rows(means - means.mean(axis=0)))  # Centring removes each language's function words.
        known.append(counts @ (rows >= 0) / np.maximum(counts.sum(axis=1), 1))
    classifier = LogisticRegression(C=10, max_iter=500).fit(features[0], documents[0].labels)
    labels, frequencies = np.unique(documents[0].labels, return_counts=True)
    samples = {"majority": mean_sample(documents[2].labels == labels[frequencies.argmax()])}
    for n, side in ((1, "source"), (2, "target")):
        samples[side] = mean_sample(classifier.predict(features[n]) == documents[n].labels)
        samples[f"{side} known"] = mean_sample(known[n])
    return samples
