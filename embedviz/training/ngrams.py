"""Word and character n-grams, hashed into buckets."""

from typing import Any
from zlib import crc32

import numpy as np

_MOST_BUCKETS = 1 << 21


def extended(state: Any, word: Any) -> Any:
    """The hash of an n-gram with one more word. It starts from zero, and works on numbers and on arrays."""
    return (state + np.uint64(word) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)


def bucket_of(state: Any, buckets: int) -> Any:
    return np.int64(state >> np.uint64(32)) & (buckets - 1)


def word_ngram_buckets(words: np.ndarray, order: int, buckets: int) -> np.ndarray:
    """The bucket of each run of `order` words."""
    state = np.zeros(max(len(words) - order + 1, 0), np.uint64)
    for offset in range(order):
        state = extended(state, words[offset : offset + len(state)])
    return bucket_of(state, buckets)


def character_buckets(word: str, buckets: int) -> list[int]:
    """The buckets of the word's 3- to 6-grams, with its two ends marked."""
    marked = f"<{word[:50]}>"
    grams = (marked[start : start + size] for size in range(3, 7) for start in range(len(marked) - size + 1))
    return [crc32(gram.encode()) & (buckets - 1) for gram in grams]


def character_bucket_count(words: int) -> int:
    return _bucket_count(8 * words)


def word_bucket_count(tokens: int, order: int) -> int:
    return _bucket_count(tokens * (order - 1) // 32) if order > 1 else 0


def _bucket_count(wanted: int) -> int:
    """The next power of two, from 1,024 up to a limit."""
    return min(1 << max(wanted - 1, 1023).bit_length(), _MOST_BUCKETS)
