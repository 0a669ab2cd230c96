"""The tokenizer's fast path.

A compiled loop cuts the text into pieces at spaces and plain punctuation, and numbers them in a hash table. Python then
tokenizes each distinct piece about once.
"""

import secrets
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, pairwise

import numpy as np
from numba import njit

from embedviz.text.rewriting import Rewriter
from embedviz.text.tokenizer import Cutting, tokenize, tokenize_chunk

_SLOT_BITS = 20
_MOST_FILLED = 600_000  # When the hash table holds this many pieces, it is emptied.
_SPACE, _MARK, _STOP = 1, 2, 3
_KINDS = np.zeros(256, np.uint8)
_KINDS[list(b" \t\n\r")] = _SPACE
_KINDS[list(b',;:!?()"')] = _MARK  # at either end of a chunk, these are always tokens by themselves
_KINDS[ord(".")] = _STOP  # so is a final full stop, unless the chunk has another one, as "e.g." has


class Scanner(Rewriter):
    def __init__(self, text: np.ndarray, language: str, cutting: Cutting) -> None:
        super().__init__()
        self._text, self._language, self._cutting = text.view(), language, cutting
        self._text.flags.writeable = False  # numba would compile once for stored text and again for fresh
        self._kinds = np.where(cutting.at_spaces & (_KINDS != _SPACE), 0, _KINDS).astype(np.uint8)
        self._slots = np.zeros((1 << _SLOT_BITS, 2), np.int64)  # a piece's start, and its length and number packed
        self._state = np.array([0, 0, secrets.randbits(62), _MOST_FILLED])  # pieces numbered, slots filled, a seed

    def add(self, batches: Iterable[np.ndarray]) -> None:
        """Tokenize batches of units, each given by its bounds in the text. The scan runs one batch ahead."""
        language, cutting = self._language, self._cutting
        with ThreadPoolExecutor(1) as thread:
            for scan, _ in pairwise(chain((thread.submit(self._scan_batch, bounds) for bounds in batches), [None])):
                assert scan
                pieces, items, offsets = scan.result()
                self.add_pieces(
                    (tokenize_chunk if each.isalpha() else tokenize)(each, language, cutting) for each in pieces
                )
                self.write(items, offsets)

    def _scan_batch(self, bounds: np.ndarray) -> tuple[list[str], np.ndarray, np.ndarray]:
        """The pieces not met before, the numbers of all the pieces, and the offsets of the units among those."""
        room = bounds[-1] - bounds[0] + 1
        items, offsets = np.empty(room, np.int32), np.zeros(len(bounds), np.int64)
        new_pieces = np.empty(2 * room, np.uint8)
        used = _scan(self._text, np.array(bounds), self._kinds, self._slots, self._state, items, offsets, new_pieces)
        return new_pieces[:used].tobytes().decode().split("\n")[:-1], items[: offsets[-1]], offsets


@njit(cache=True, nogil=True, _nrt=False, no_cfunc_wrapper=True)
def _scan(
    text: np.ndarray,
    bounds: np.ndarray,
    kinds: np.ndarray,
    slots: np.ndarray,
    state: np.ndarray,
    items: np.ndarray,
    offsets: np.ndarray,
    new_pieces: np.ndarray,
) -> int:
    """Fills `items` with the pieces' numbers, and `new_pieces` with a line for each new one. Returns their size."""
    count = used = 0
    for unit in range(len(bounds) - 1):
        start, end = bounds[unit], bounds[unit + 1]
        while start < end:
            if kinds[text[np.uint64(start)]] == _SPACE:
                start += 1
                continue
            stop, stops = start, 0
            while stop < end:
                byte = text[np.uint64(stop)]
                if kinds[byte] == _SPACE:
                    break
                stops += (kinds[byte] == _STOP) | (byte >= 128)  # normalising may turn it into a full stop
                stop += 1
            # Marks are peeled off beside ASCII only, since another character may combine with them.
            first, last = start, stop
            while first + 1 < last and kinds[text[first]] == _MARK and text[first + 1] < 128:
                first += 1
            while last - 1 > first and text[last - 2] < 128:
                kind = kinds[text[last - 1]]
                if kind != _MARK and (kind != _STOP or stops > 1):
                    break
                last -= 1
            while start < stop:
                length = last - first if start == first else 1
                slot = _slot(text, start, length, slots, state[2])
                if slots[slot, 1] == 0:
                    slots[slot, 0], slots[slot, 1] = start, length << 32 | state[0]
                    state[0] += 1
                    state[1] += 1
                    for place in range(length):
                        new_pieces[used + place] = text[start + place]
                    new_pieces[used + length] = 10
                    used += length + 1
                items[count] = slots[slot, 1] & 0xFFFFFFFF
                count += 1
                start += length
                if state[1] > state[3]:
                    for slot in range(len(slots)):
                        slots[slot, 1] = 0
                    state[1] = 0
        offsets[unit + 1] = count
    return used


@njit(forceinline=True, _nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True)
def _slot(text: np.ndarray, start: int, length: int, slots: np.ndarray, seed: int) -> int:
    """The piece's slot, or the free one that it should take."""
    code = np.uint64(seed)
    for place in range(start, start + length):
        code = (code ^ np.uint64(text[np.uint64(place)])) * np.uint64(0x9E3779B97F4A7C15)
    slot = np.int64(code >> np.uint64(64 - _SLOT_BITS))
    while slots[slot, 1]:
        if slots[slot, 1] >> 32 == length:
            same, other = 0, slots[slot, 0]
            while same < length and text[np.uint64(other + same)] == text[np.uint64(start + same)]:
                same += 1
            if same == length:
                break
        slot = (slot + 1) % (1 << _SLOT_BITS)
    return int(slot)
