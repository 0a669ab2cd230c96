"""Lists of unequal length, held end to end in one array, with the offsets at which they begin."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np


def running_total(lengths: np.ndarray) -> np.ndarray:
    """Offsets from lengths: 0 first, the sum last."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def gather(values: np.ndarray, starts: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The slices values[start:start + length] end to end, and the offsets at which they begin."""
    offsets = running_total(lengths)
    return values[np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])], offsets


def offsets_after(offsets: np.ndarray, kept: np.ndarray) -> np.ndarray:
    """The offsets once the items that are not `kept` have been removed."""
    return offsets - np.searchsorted(np.flatnonzero(~kept), offsets)


def runs(offsets: np.ndarray, size: int) -> Iterator[tuple[int, int]]:
    """Ranges of units that each hold about `size` items."""
    firsts = np.searchsorted(offsets, np.arange(0, offsets[-1], size)).tolist()
    return pairwise(sorted({0, *firsts, len(offsets) - 1}))
