"""Scores on word pairs and analogies."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from embedviz.analysis.puzzles import ANALOGY_RULES, analogy_terms
from embedviz.analysis.samples import Sample, mean_sample, spearman_sample
from embedviz.analysis.space import Space, common_spaces
from embedviz.analysis.vectors import blocks
from embedviz.data.benchmarks import Analogies, Benchmark, Pairs
from embedviz.progress import Progress, Update, silent

ANALOGY_CANDIDATES = 300_000


def score_similarity(space: Space, benchmark: Pairs) -> Sample:
    rows = space.vocabulary.rows(word for pair in benchmark.pairs for word in pair).reshape(-1, 2)
    cosines = np.einsum("ij,ij->i", space.unit[rows[:, 0]], space.unit[rows[:, 1]])
    return spearman_sample(np.where((rows >= 0).all(axis=1), cosines, np.nan), np.array(benchmark.ratings))


def score_analogies(space: Space, benchmark: Analogies, rule: str = "3cosadd") -> Sample:
    """Questions share few words and fewer pairs, so each cosine is computed once, and each pair is combined once."""
    size = min(len(space), ANALOGY_CANDIDATES)
    rows = space.vocabulary.rows(word for question in benchmark.questions for word in question).reshape(-1, 4)
    covered = np.flatnonzero(((rows >= 0) & (rows < size)).all(axis=1))
    words, places = np.unique(rows[covered, :3], return_inverse=True)
    a, b, c = places.reshape(-1, 3).T
    groups = pd.Series(c).groupby([a, b]).indices
    first_spelling = space.vocabulary.rows(space.words[:size])
    best, answers = np.full(len(covered), -np.inf, np.float32), np.zeros(len(covered), np.int64)
    for block in blocks(size, len(words)) if len(covered) else ():
        towards, away = analogy_terms(space.unit[words] @ space.unit[:size][block].T, rule)
        own = words[:, None] == first_spelling[block]  # a question's own words are never its answer
        towards[own] = away[own] = -np.inf
        for (first, second), questions in groups.items():
            scores = towards[c[questions]]
            scores += towards[second] + away[first]
            winners = scores.argmax(axis=1)
            better = (highest := scores[np.arange(len(questions)), winners]) > best[questions]
            best[questions[better]], answers[questions[better]] = highest[better], winners[better] + block.start
    values = np.full(len(rows), np.nan)
    values[covered] = (first_spelling[answers] == rows[covered, 3]) & np.isfinite(best)
    return mean_sample(values)


def score(space: Space, benchmark: Benchmark, rule: str = "3cosadd") -> Sample:
    return (
        score_similarity(space, benchmark) if isinstance(benchmark, Pairs) else score_analogies(space, benchmark, rule)
    )


def evaluate(
    spaces: dict[str, Space], benchmarks: Sequence[Benchmark], rule: str = "3cosadd", progress: Progress = silent
) -> pd.DataFrame:
    """Several spaces are scored on the words that they all have."""
    shared = dict(zip(spaces, common_spaces(list(spaces.values())), strict=True)) if len(spaces) > 1 else spaces
    rows = []
    for done, benchmark in enumerate(benchmarks):
        progress(Update(f"Scoring {benchmark.name}", done / len(benchmarks)))
        measure = "Spearman ρ" if isinstance(benchmark, Pairs) else f"accuracy, {ANALOGY_RULES[rule]}"
        for name, space in shared.items():
            scored = score(space, benchmark, rule)
            counts = scored.covered.mean(), scored.covered.sum(), len(scored.terms)
            rows.append((name, benchmark.name, scored.score, *counts, measure))
    return pd.DataFrame(rows, columns=["model", "benchmark", "score", "coverage", "covered", "items", "measure"])
