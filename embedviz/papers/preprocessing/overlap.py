"""Finding the units of one corpus that repeat text of another, however it was punctuated or cut into lines."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from embedviz.text.corpus import Corpus
from embedviz.text.steps.filters import remove_punctuation

SHARED_RUN, SHORTEST_QUOTE = 12, 5
_HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class _Ngrams(NamedTuple):
    """All the n-grams of one length that lie inside a unit."""

    hashes: np.ndarray
    units: np.ndarray
    is_whole: np.ndarray  # the run is all of its unit


def repeating(corpus: Corpus, other: Corpus) -> np.ndarray:
    """For each unit, whether it has the words of one of the other's units, or shares a run of SHARED_RUN with one.

    From SHORTEST_QUOTE words on, it is also enough that one of the two stands whole inside the other.
    """
    found = np.zeros(len(corpus), bool)
    for length, (ours, theirs) in enumerate(zip(_ngrams(corpus), _ngrams(other), strict=True), 1):
        if length == SHARED_RUN:
            found[ours.units[_isin(ours.hashes, theirs.hashes)]] = True
            continue
        quotes, whole = theirs.hashes[theirs.is_whole], ours.hashes[ours.is_whole]
        if length >= SHORTEST_QUOTE:
            found[ours.units[_isin(ours.hashes, quotes)]] = True
            quotes = theirs.hashes[_isin(theirs.hashes, whole)]
        found[ours.units[ours.is_whole][_isin(whole, quotes)]] = True
    return found


def _ngrams(corpus: Corpus) -> Iterator[_Ngrams]:
    corpus = remove_punctuation(corpus)
    words = pd.util.hash_array(np.array(corpus.words, object))[corpus.tokens]
    lengths = np.diff(corpus.offsets)
    units = np.repeat(np.arange(len(corpus), dtype=np.int32), lengths)
    tokens_left, hashes = corpus.offsets[1:][units] - np.arange(len(words)), np.zeros(len(words), np.uint64)
    for length in range(1, SHARED_RUN + 1):
        hashes = hashes * _HASH_MULTIPLIER + np.roll(words, 1 - length)
        inside = tokens_left >= length
        yield _Ngrams(hashes[inside], units[inside], (lengths == length)[units[inside]])


def _isin(values: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Like np.isin, but with a hash table, which is many times faster than sorting."""
    return pd.Series(values, copy=False).isin(others).to_numpy()
