"""Which words a recipe trains, and how often each is seen."""

import numpy as np

from embedviz.errors import UserError
from embedviz.text.corpus import Corpus

MAX_PARAMETERS = 500_000_000  # words × dimensions


def vocabulary_size(corpus: Corpus, min_count: int) -> int:
    """Words are sorted by frequency, so the vocabulary is this many of the first."""
    return int(np.count_nonzero(corpus.counts >= min_count))


def checked_vocabulary_size(corpus: Corpus, min_count: int, dim: int) -> int:
    if len(corpus.words) < 2:
        raise UserError(f"Training needs at least two different words, and the corpus has {len(corpus.words)}.")
    size = vocabulary_size(corpus, min_count)
    if size < 2:
        raise UserError(
            f"{'Only one' if size else 'No'} word is frequent enough: the minimum count is {min_count}, and the "
            f"commonest word has a count of {corpus.counts[0]}. Set the minimum count to "
            f"{corpus.counts[1]}, or add more text."
        )
    if size * dim > MAX_PARAMETERS:
        raise UserError(
            f"{size:,} words × {dim} dimensions is over the limit of {MAX_PARAMETERS:,} numbers. "
            "Raise the minimum count or lower the dimensions."
        )
    return size


def survival(counts: np.ndarray, size: int, threshold: float) -> np.ndarray:
    """Each word's chance to be kept at one occurrence. It is zero outside the vocabulary."""
    chance = np.zeros(len(counts))
    ratio = threshold * counts[:size].sum() / counts[:size]
    chance[:size] = np.minimum(np.sqrt(ratio) + ratio, 1) if threshold else 1
    return chance
