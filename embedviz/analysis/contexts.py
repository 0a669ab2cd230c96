"""Why two words are close: the contexts that they share in the corpus."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from embedviz.text.corpus import Corpus

_MOST_OCCURRENCES = 20_000


def _context_windows(corpus: Corpus, word: str, window: int) -> tuple[np.ndarray, np.ndarray]:
    """The units of an even sample of the word's occurrences, and the tokens around each (-1 outside the unit)."""
    positions = corpus.positions(word)
    positions = positions[:: len(positions) // _MOST_OCCURRENCES + 1]
    units = corpus.units_at(positions)
    around = positions[:, None] + np.r_[-window:0, 1 : window + 1]
    inside = (around >= corpus.offsets[units, None]) & (around < corpus.offsets[units + 1, None])
    return units, np.where(inside, corpus.tokens[around.clip(0, len(corpus.tokens) - 1)], -1)


def shared_contexts(corpus: Corpus, first: str, second: str, window: int, count: int = 10) -> pd.DataFrame:
    """Words found near both more often than chance, ranked by the weaker of the two associations.

    An association is √count × log(count / expected count), so that neither very common nor very rare words fill the list.
    """
    seen, lifts = [], []
    for word in (first, second):
        around = _context_windows(corpus, word, window)[1]
        counts = np.bincount(around[around >= 0], minlength=len(corpus.words))
        seen.append(counts)
        lifts.append(counts / (max(counts.sum(), 1) * corpus.counts / len(corpus.tokens)))
    strength = np.minimum(
        *(np.sqrt(counts) * np.log(np.maximum(lift, 1)) for counts, lift in zip(seen, lifts, strict=True))
    )
    strength[[corpus.index[first], corpus.index[second]]] = 0
    rows = np.flatnonzero(strength)
    rows = rows[np.argsort(-strength[rows], kind="stable")[:count]]
    columns = {"first": seen[0][rows], "second": seen[1][rows], "lift": np.minimum(*lifts)[rows]}
    return pd.DataFrame({"context": [corpus.words[row] for row in rows], **columns})


def example_units(corpus: Corpus, word: str, other: str, contexts: list[str], window: int, count: int = 3) -> list[int]:
    """Units in which the word has the most of these contexts around it, preferring those of about 20 tokens.

    Those that hold the other word too come last, or both words would get the same examples.
    """
    units, around = _context_windows(corpus, word, window)
    hits = sum(((around == corpus.index[context]).any(axis=1) for context in contexts), np.zeros(len(units)))
    lengths = corpus.offsets[units + 1] - corpus.offsets[units]
    has_other = (around == corpus.index[other]).any(axis=1)
    order = np.lexsort((np.abs(lengths - 20), -hits, has_other))
    return list(dict.fromkeys(units[order[: 20 * count]].tolist()))[:count]


class Passage(NamedTuple):
    tokens: list[str]
    centre: int
    source: str


def example_passage(corpus: Corpus, word: str, window: int, choice: int = 0) -> Passage | None:
    """A line that holds the word, preferring short ones with far words on both sides. `choice` walks through them."""
    if not len(positions := corpus.positions(word)[:5000]):
        return None
    units = corpus.units_at(positions)
    before, after = positions - corpus.offsets[units], corpus.offsets[units + 1] - positions - 1
    ideal = window + 6
    best = np.argsort(np.abs(before - ideal) + np.abs(after - ideal), kind="stable")[choice % len(positions)]
    unit, centre, reach = int(units[best]), int(before[best]), window + 20
    tokens = corpus.unit_tokens(unit)[max(centre - reach, 0) : centre + reach + 1]
    return Passage(tokens, min(centre, reach), corpus.unit_source(unit))
