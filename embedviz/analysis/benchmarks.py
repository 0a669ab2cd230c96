"""Scores on word pairs and analogies."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from embedviz.analysis.space import Space
from embedviz.data.benchmarks import Pairs


class Scored(NamedTuple):
    """A benchmark's items. Those with a word that the space lacks are NaN."""

    values: np.ndarray  # cosines, or 1 and 0 for right and wrong
    ratings: np.ndarray | None = None

    @property
    def covered(self) -> np.ndarray:
        return ~np.isnan(self.values)

    @property
    def score(self) -> float:
        """Spearman's ρ with the ratings, or else the mean."""
        values = self.values[self.covered]
        if self.ratings is None:
            return float(values.mean()) if len(values) else np.nan
        return spearman(values, self.ratings[self.covered])


def spearman(first: np.ndarray, second: np.ndarray) -> float:
    if len(first) < 3 or not np.ptp(first) or not np.ptp(second):
        return np.nan
    return float(pd.Series(first).rank().corr(pd.Series(second).rank()))


def score_similarity(space: Space, benchmark: Pairs) -> Scored:
    rows = space.vocabulary.rows(word for pair in benchmark.pairs for word in pair).reshape(-1, 2)
    cosines = np.einsum("ij,ij->i", space.unit[rows[:, 0]], space.unit[rows[:, 1]])
    return Scored(np.where((rows >= 0).all(axis=1), cosines, np.nan), np.array(benchmark.ratings))
