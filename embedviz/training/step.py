"""The negative-sampling update that every method shares, and the state that it works on."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numba import njit

from embedviz.training.candidates import add_products, by_label, exchange, no_products, product, rows_at, totals
from embedviz.training.lanes import LANES, clip, load, multiply_add, prefetch, splat, store

# numba notices a change only in a kernel's own file, so its cache is named after every file that is compiled in.
_SOURCES = hashlib.sha256(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py"))))).hexdigest()[:12]

inlined = njit(forceinline=True, error_model="numpy", _nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True)


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    function.__qualname__ += f"_{_SOURCES}"
    return njit(cache=True, nogil=True, error_model="numpy", _nrt=False, no_cfunc_wrapper=True)(function)


Rows = tuple[int, ...]


class Network(NamedTuple):
    """Word w's row starts at w × width in the flat `inputs` and `outputs`. Its padding stays zero.

    Only the lengths of the two tuples matter. A tuple's length is part of its type, so a kernel is compiled for each size,
    in a second or two, with its loops unrolled.
    """

    inputs: np.ndarray
    outputs: np.ndarray
    noise: np.ndarray  # words in random order, each as often as it should be drawn as a negative
    lines: tuple[int, ...]  # an entry for each LANES columns of a row
    candidates: Rows  # an entry for the target, and one for each negative


class Scratch(NamedTuple):
    """One thread's working memory."""

    words: np.ndarray  # the words of a passage that survive subsampling
    places: np.ndarray  # where each stood before subsampling
    vectors: np.ndarray  # a few rows, for hidden vectors and errors
    repeats: np.ndarray  # for each input row, how often it is in the passage
    line: np.ndarray  # the passage without subsampling, for n-grams
    dropped: np.ndarray  # the positions whose n-grams are left out
    bags: np.ndarray  # three lists of input rows


@inlined
def row_width(net: Network) -> int:
    return len(net.lines) * LANES


@inlined
def sigmoid(scores: Any) -> Any:
    """By the [5/4] Padé form of tanh: within 0.001 everywhere, and flat beyond ±7.3."""
    square = scores * scores
    above = multiply_add(square + 420, square, 15120) * scores
    below = multiply_add(multiply_add(square, 60, 6720), square, 60480)
    return clip(above / below, -0.5, 0.5) + 0.5


@inlined
def draw(state: np.uint64) -> tuple[np.uint64, int]:
    """The next state of a linear congruential generator, and 32 random bits."""
    state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return state, np.int64(state >> np.uint64(32))  # type: ignore[return-value]


@inlined
def add_row(into: np.ndarray, at: int, source: np.ndarray, start: int, scale: float, width: int) -> None:
    factor = splat(scale)
    for column in range(0, width, LANES):
        store(into, at + column, multiply_add(factor, load(source, start + column), load(into, at + column)))


@inlined
def clear_row(array: np.ndarray, at: int, width: int) -> None:
    for column in range(0, width, LANES):
        store(array, at + column, splat(0.0))


@inlined
def prefetch_row(array: np.ndarray, at: int, width: int) -> None:
    for column in range(0, width, LANES):
        prefetch(array, (at,), column)


@inlined
def choose_candidates(net: Network, target: int, cursor: int) -> tuple[Rows, int]:
    """Where the output rows of the target and the next negatives start, and the cursor's next position."""
    rows = rows_at(net.candidates, target, net.noise, cursor, row_width(net))
    negatives = len(rows) - 1
    cursor += negatives
    return rows, cursor if cursor + 2 * negatives <= len(net.noise) else 0


@inlined
def update(
    net: Network,
    candidates: Rows,
    cursor: int,
    rows: np.ndarray,
    hidden: int,
    error: int,
    width: int,
    rate: float,
    output_share: float,
) -> float:
    """Predict the first candidate against the rest from the vector at rows[hidden], over the first `width` columns.

    Moves the output rows at rate × output_share, adds the input error to rows[error], and returns the loss.
    Meanwhile it fetches the negatives of the step after next, which lie beyond `cursor`.
    """
    upcoming = rows_at(net.candidates, 0, net.noise, cursor + len(candidates) - 1, row_width(net))[1:]
    products = no_products(candidates)
    for column in range(0, width, LANES):
        products = add_products(net.outputs, candidates, column, load(rows, hidden + column), products)
    chances = sigmoid(totals(products))
    gradients = by_label(candidates, (1 - chances) * rate, chances * -rate, 0)
    for column in range(0, width, LANES):
        prefetch(net.outputs, upcoming, column)
        pull = load(rows, hidden + column) * output_share
        summed = exchange(net.outputs, candidates, column, gradients, pull, load(rows, error + column))
        store(rows, error + column, summed)
    return -np.log(product(by_label(candidates, chances, 1 - chances, 1)) + np.float32(1e-20))
