"""Scores on word pairs and analogies."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from embedviz.analysis.puzzles import ANALOGY_RULES, analogy_terms
from embedviz.analysis.samples import Sample, mean_sample, spearman_sample
from embedviz.analysis.space import Space, common_spaces
from embedviz.analysis.vectors import blocks
from embedviz.files.benchmarks import Analogies, Benchmark, Pairs
from embedviz.progress import Progress, Update, silent

ANALOGY_CANDIDATES = 300_000


def score_similarity(space: Space, benchmark: Pairs) -> Sample:
    rows = space.vocabulary.rows(word for pair in benchmark.pairs for word in pair).reshape(-1, 2)
    cosines = np.einsum("ij,ij->i", space.unit[rows[:, 0]], space.unit[rows[:, 1]])
    return spearman_sample(np.where((rows >= 0).all(axis=1), cosines, np.nan), np.array(benchmark.ratings))


def score_analogies(space: Space, benchmark: Analogies, rule: str = "3cosadd") -> Sample:
    """Whether each question's best candidate is its answer.

    For speed, questions that share their first two words are scored together, and a question is dropped as soon as
    another word beats its answer.
    """
    size = min(len(space), ANALOGY_CANDIDATES)
    codes, words = pd.factorize(np.array(benchmark.questions, object).ravel())
    rows = space.vocabulary.rows(words)[codes].reshape(-1, 4)
    covered = np.flatnonzero(((rows >= 0) & (rows < size)).all(axis=1))
    asked, places = np.unique(rows[covered, :3], return_inverse=True)
    (a, b, c), answers = places.reshape(-1, 3).T, rows[covered, 3]
    groups = pd.Series(c).groupby([a, b]).indices
    first_spelling = space.vocabulary.rows(space.words[:size])
    is_answer = np.isin(first_spelling, answers)
    others = np.flatnonzero(~is_answer)
    best, right = np.full(len(covered), -np.inf, np.float32), np.ones(len(covered), bool)
    # All the answers go first, so that whatever wins in a later block is wrong.
    candidates = [np.flatnonzero(is_answer), *(others[block] for block in blocks(len(others), 5 * len(asked)))]
    for columns in candidates if groups else ():
        towards, away = analogy_terms(space.unit[asked] @ space.unit[columns].T, rule)
        own = asked[:, None] == first_spelling[columns]  # a question's own words are never its answer
        towards[own] = away[own] = -np.inf
        for (first, second), group in groups.items():
            if len(questions := group[right[group]]):
                scores = towards[c[questions]] + (towards[second] + away[first])
                winners, highest = first_spelling[columns[scores.argmax(axis=1)]], scores.max(axis=1)
                right[questions] = (highest <= best[questions]) | (winners == answers[questions])
                best[questions] = np.maximum(highest, best[questions])
    values = np.full(len(rows), np.nan)
    values[covered] = right & np.isfinite(best)
    return mean_sample(values)


def score(space: Space, benchmark: Benchmark, rule: str = "3cosadd") -> Sample:
    if isinstance(benchmark, Pairs):
        return score_similarity(space, benchmark)
    return score_analogies(space, benchmark, rule)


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
