"""Intervals that cover both the seeds and the sample of test items, and the verdicts that follow from them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from embedviz.analysis.samples import Sample

RESAMPLES = 400
_TIE = 1e-9
Cell = tuple[str, str]  # a condition and a metric


@dataclass(frozen=True)
class Contrast:
    """A weighted sum of scores, plus a constant. Build one from `score`, with +, - and `average`."""

    weights: Mapping[Cell, float]
    constant: float = 0.0

    def __add__(self, other: "Contrast | float") -> "Contrast":
        other = other if isinstance(other, Contrast) else Contrast({}, other)
        cells = {**self.weights, **other.weights}
        weights = {cell: self.weights.get(cell, 0) + other.weights.get(cell, 0) for cell in cells}
        return Contrast(weights, self.constant + other.constant)

    def __mul__(self, factor: float) -> "Contrast":
        return Contrast({cell: weight * factor for cell, weight in self.weights.items()}, self.constant * factor)

    def __sub__(self, other: "Contrast | float") -> "Contrast":
        return self + other * -1


def score(condition: str, metric: str) -> Contrast:
    return Contrast({(condition, metric): 1.0})


def average(contrasts: Iterable[Contrast]) -> Contrast:
    parts = list(contrasts)
    return sum(parts, Contrast({})) * (1 / max(len(parts), 1))


@dataclass(frozen=True)
class Claim:
    """That every contrast is above zero or, given `within`, no farther from zero than that."""

    id: str  # stays the same when the text is reworded
    text: str
    contrasts: Sequence[Contrast] = ()
    measured_as: str = ""  # what the number beside the verdict is
    needs: str = "scores that this run does not have"  # said when a score is missing
    within: float | None = None


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float


class Evidence:
    """Every sample of a study. Each is resampled once, as it arrives."""

    def __init__(self) -> None:
        self._scores: dict[Cell, dict[int, float]] = {}
        self._resampled: dict[Cell, list[np.ndarray]] = {}
        self._items: dict[Cell, int] = {}
        self._weights: dict[int, np.ndarray] = {}

    def add(self, cell: Cell, seed: int, sample: Sample) -> None:
        if np.isnan(sample.score):
            return
        # Tests of one length get the same draws, which pairs the conditions that were scored on the same items.
        if (items := len(sample.terms)) not in self._weights:
            self._weights[items] = np.random.default_rng(items).poisson(1, (RESAMPLES, items)).astype(np.float32)
        self._items[cell] = int(sample.covered.sum())
        self._resampled[cell] = [*self._resampled.get(cell, []), sample.reweighted(self._weights[items])]
        self._scores[cell] = self._scores.get(cell, {}) | {
            seed: sample.score
        }  # replaced whole, as a page may be reading

    def interval(self, contrast: Contrast, confidence: float = 0.95) -> Interval | None:
        """The variance between seeds plus that between resamples, with Satterthwaite's degrees of freedom."""
        from scipy.special import stdtrit

        if not contrast.weights or any(cell not in self._scores for cell in contrast.weights):
            return None
        seeded = [set(self._scores[cell]) for cell in contrast.weights if len(self._scores[cell]) > 1]
        seeds = sorted(set.intersection(*seeded)) if seeded else []
        by_seed, resampled = np.full(max(len(seeds), 1), contrast.constant), np.zeros(RESAMPLES)
        for cell, weight in contrast.weights.items():
            values = self._scores[cell]  # one without seeds, such as a pretrained encoder's, is the same for all
            paired = [values[seed] for seed in seeds] if seeds and len(values) > 1 else np.mean(list(values.values()))
            by_seed += weight * np.asarray(paired)
            resampled += weight * np.mean(self._resampled[cell], axis=0)
        seed_variance = by_seed.var(ddof=1) / len(seeds) if len(seeds) > 1 else 0.0
        item_freedom = max(min(self._items[cell] for cell in contrast.weights) - 1, 1)
        item_variance = float(np.nanvar(resampled)) * (1 + 1 / item_freedom)
        spread = seed_variance**2 / max(len(seeds) - 1, 1) + item_variance**2 / item_freedom
        variance, estimate = seed_variance + item_variance, float(by_seed.mean())
        margin = float(stdtrit(variance**2 / spread, (1 + confidence) / 2) * np.sqrt(variance)) if spread else 0.0
        return Interval(estimate, estimate - margin, estimate + margin)

    def judge(self, claim: Claim) -> dict[str, object]:
        """With several contrasts, the intervals are widened (Bonferroni), and the deciding one is reported."""
        found = [self.interval(contrast, 1 - 0.05 / len(claim.contrasts)) for contrast in claim.contrasts]
        intervals = [interval for interval in found if interval]
        if not intervals or len(intervals) < len(found):
            unknown = dict.fromkeys(Interval._fields)
            return {
                "claim": claim.text,
                "verdict": "inconclusive",
                **unknown,
                "note": f"Not tested: it needs {claim.needs}.",
            }
        if claim.within is None:
            worst = min(intervals, key=lambda interval: (interval.high >= -_TIE, interval.low))
            holds, fails = worst.low > _TIE, worst.high < -_TIE
        else:
            limit = claim.within
            worst = max(intervals, key=lambda each: (max(each.low, -each.high) > limit, max(-each.low, each.high)))
            holds, fails = max(-worst.low, worst.high) <= limit, max(worst.low, -worst.high) > limit
        verdict = "supported" if holds else "contradicted" if fails else "inconclusive"
        return {"claim": claim.text, "verdict": verdict, **worst._asdict(), "note": claim.measured_as}
