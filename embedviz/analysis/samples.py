"""A score together with the test items behind it, so that its uncertainty can be worked out."""

from typing import NamedTuple

import numpy as np
import pandas as pd


class Sample(NamedTuple):
    """Each item is a row of terms, and the score is a function of their sums, so resampling is a matrix product.

    The first term is 1, or 0 for an item that could not be scored. Samples on one test list its items in one order.
    """

    kind: str
    terms: np.ndarray

    @property
    def covered(self) -> np.ndarray:
        return self.terms[:, 0] > 0

    @property
    def score(self) -> float:
        return float(self.reweighted(np.ones((1, len(self.terms))))[0])

    def reweighted(self, weights: np.ndarray) -> np.ndarray:
        """The score under each row of weights. It is NaN where it is not defined."""
        count, *sums = (weights @ self.terms).T
        with np.errstate(all="ignore"):
            if self.kind == "mean":
                return sums[0] / count
            if self.kind == "spearman":
                x, y, xx, yy, xy = (total / count for total in sums)
                return np.where(count >= 3, (xy - x * y) / np.sqrt((xx - x * x) * (yy - y * y)), np.nan)
            right, predicted, true = np.split(np.array(sums), 3)
            shares = true if self.kind == "weighted F1" else (true + predicted > 0)
            return (shares * np.nan_to_num(2 * right / (predicted + true))).sum(axis=0) / shares.sum(axis=0)


def mean_sample(values: np.ndarray) -> Sample:
    """NaN marks an item that could not be scored."""
    values = np.asarray(values, float)
    return Sample("mean", np.column_stack([~np.isnan(values), np.nan_to_num(values)]))


def spearman_sample(values: np.ndarray, ratings: np.ndarray) -> Sample:
    ranks = pd.DataFrame({"x": values, "y": ratings}).dropna().rank()
    x, y = (ranks - (len(ranks) + 1) / 2).reindex(range(len(values))).to_numpy().T
    return Sample("spearman", np.nan_to_num(np.column_stack([~np.isnan(x), x, y, x * x, y * y, x * y])))


def f1_sample(predicted: np.ndarray, true: np.ndarray, weighted: bool = True) -> Sample:
    """From two Boolean tables with a row an item and a column a label. An item may have several labels."""
    terms = np.column_stack([np.ones(len(true), bool), predicted & true, predicted, true])
    return Sample("weighted F1" if weighted else "macro F1", terms)
