"""Measures of style: how much far context a corpus has, and whether neighbours share a source or a rating."""

import numpy as np

from embedviz.analysis.samples import Sample, spearman_sample
from embedviz.analysis.space import Space
from embedviz.text.corpus import Corpus

PROBE_COUNT, PROBE_SHARE = 50, 0.8


def source_probes(space: Space) -> np.ndarray:
    """The rows of frequent words that one source dominates."""
    sources, counts = space.vocabulary.sources, space.vocabulary.counts
    if sources is None or counts is None:
        return np.zeros(0, np.int64)
    return np.flatnonzero((counts >= PROBE_COUNT) & (sources.share >= PROBE_SHARE))


def same_source_shares(space: Space, probes: np.ndarray) -> np.ndarray:
    """For each probe, the share of its ten neighbours whose leading source is its own."""
    assert space.vocabulary.sources is not None
    leading = space.vocabulary.sources.top
    return (leading[space.neighbor_rows(probes, 10)] == leading[probes, None]).mean(axis=1)


def far_context_share(corpus: Corpus, window: int) -> float:
    """The share of words that have a word more than `window` away in their own line."""
    lengths = np.diff(corpus.offsets)
    without = np.clip(2 * window + 2 - lengths, 0, lengths)
    return float(1 - without.sum() / max(lengths.sum(), 1))


def rating_agreement(space: Space, ratings: dict[str, float]) -> Sample:
    """How well the ratings of a word's ten nearest rated words predict its own."""
    rows = np.array([space.vocabulary.index.get(word, -1) for word in ratings])
    values = np.array(list(ratings.values()))
    known, predictions = np.flatnonzero(rows >= 0), np.full(len(rows), np.nan)
    if len(known) > 1:
        predictions[known] = values[known][space.neighbors_among(rows[known], 10)].mean(axis=1)
    return spearman_sample(predictions, values)
