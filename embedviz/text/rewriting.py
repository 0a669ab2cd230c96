"""Writing a corpus's tokens, a block of units at a time."""

from array import array
from collections.abc import Iterable, Sequence

import numpy as np

from embedviz.text.ragged import gather


class Rewriter:
    """Holds a table of pieces, each a list of tokens, and expands units of piece numbers into units of tokens."""

    def __init__(self) -> None:
        self._index: dict[str, int] = {}
        self._flat, self._starts = array("i"), array("q", [0])
        self._tokens, self._offsets = bytearray(), [np.zeros(1, np.int64)]

    def add_pieces(self, pieces: Iterable[Sequence[str]]) -> None:
        index, flat, starts = self._index, self._flat, self._starts
        for piece in pieces:
            for token in piece:
                flat.append(index.setdefault(token, len(index)))
            starts.append(len(flat))

    def write(self, items: np.ndarray, offsets: np.ndarray) -> None:
        bounds = np.asarray(self._starts)
        starts = bounds.take(items)
        tokens, item_offsets = gather(np.asarray(self._flat), starts, bounds[1:].take(items) - starts)
        self._offsets.append(len(self._tokens) // 4 + item_offsets[offsets[1:]])
        self._tokens += tokens.data

    def pieces(self) -> tuple[list[str], np.ndarray, np.ndarray]:
        """The words, tokens and offsets of the table itself, with each piece as a unit."""
        return list(self._index), np.asarray(self._flat), np.asarray(self._starts)

    def result(self) -> tuple[list[str], np.ndarray, np.ndarray]:
        """The words, tokens and offsets of the units that were written."""
        return list(self._index), np.frombuffer(self._tokens, np.int32), np.concatenate(self._offsets)
