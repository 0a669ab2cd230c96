"""The word2vec family. A kernel trains on some passages, and returns its summed loss and its number of predictions."""

from typing import NamedTuple

import numpy as np

from embedviz.training.lanes import LANES, load, multiply_add, splat, store
from embedviz.training.step import (
    Network,
    Scratch,
    add_row,
    choose_candidates,
    clear_row,
    draw,
    inlined,
    kernel,
    prefetch_row,
    row_width,
    update,
)

_LOOKAHEAD = 2


class Batch(NamedTuple):
    tokens: np.ndarray
    starts: np.ndarray  # each passage is tokens[start:stop]
    stops: np.ndarray
    survival: np.ndarray  # for each word, its chance to survive subsampling × 2³²
    first_rate: float
    last_rate: float
    seed: np.uint64


class Context(NamedTuple):
    window: int
    fixed: bool
    far_width: int  # the columns that far words train
    near: bool  # whether near words predict too


@inlined
def begin_passage(
    net: Network, batch: Batch, scratch: Scratch, passage: int, state: np.uint64
) -> tuple[np.uint64, int, int, float]:
    """Subsample into the scratch memory. Returns the random state, the length, the noise cursor and the rate."""
    following = min(passage + 1, len(batch.starts) - 1)
    prefetch_row(batch.tokens, batch.starts[following], min(batch.stops[following] - batch.starts[following], 256))
    length = np.uint64(0)
    for place in range(batch.starts[passage], batch.stops[passage]):
        word = batch.tokens[np.uint64(place)]
        state, bits = draw(state)
        scratch.words[length], scratch.places[length] = word, place
        length += np.uint64(bits < batch.survival[np.uint64(word)])
    state, bits = draw(state)
    cursor = (bits * (len(net.noise) - 2 * len(net.candidates))) >> 32
    rate = batch.first_rate + (batch.last_rate - batch.first_rate) * passage / len(batch.starts)
    return state, np.int64(length), cursor, rate  # type: ignore[return-value]


@inlined
def window_around(
    context: Context, scratch: Scratch, centre: int, length: int, state: np.uint64
) -> tuple[np.uint64, int, int]:
    """The random state, and the span of surviving words that the centre sees."""
    if not context.fixed:
        state, bits = draw(state)
        reach = 1 + ((bits * context.window) >> 32)
        return state, max(centre - reach, 0), min(centre + reach + 1, length)
    first, stop, place = centre, centre + 1, scratch.places[centre]
    while first > 0 and place - scratch.places[first - 1] <= context.window:
        first -= 1
    while stop < length and scratch.places[stop] - place <= context.window:
        stop += 1
    return state, first, stop


@inlined
def fetch_ahead(net: Network, scratch: Scratch, centre: int, length: int, window: int) -> None:
    """Start fetching the rows that later steps of this passage need."""
    width = row_width(net)
    for position in range(centre + _LOOKAHEAD if centre else 0, min(centre + _LOOKAHEAD + 1, length)):
        prefetch_row(net.outputs, scratch.words[np.uint64(position)] * width, width)
    edge = centre + window + _LOOKAHEAD
    for position in range(edge if centre else 0, min(edge + 1, length)):
        prefetch_row(net.inputs, scratch.words[np.uint64(position)] * width, width)


@inlined
def sum_around(net: Network, words: np.ndarray, first: int, centre: int, stop: int, column: int) -> object:
    summed = splat(0.0)
    for position in range(first, stop - 1):
        summed = summed + load(net.inputs, words[np.uint64(position + (position >= centre))] * row_width(net) + column)
    return summed


@inlined
def add_around(net: Network, words: np.ndarray, first: int, centre: int, stop: int, rows: np.ndarray, at: int) -> None:
    for position in range(first, stop - 1):
        add_row(
            net.inputs,
            words[np.uint64(position + (position >= centre))] * row_width(net),
            rows,
            at,
            1.0,
            row_width(net),
        )


@kernel
def skipgram(net: Network, batch: Batch, context: Context, scratch: Scratch) -> tuple[float, int]:
    state, loss, predictions = batch.seed, 0.0, 0
    for passage in range(len(batch.starts)):
        state, length, cursor, rate = begin_passage(net, batch, scratch, passage, state)
        for centre in range(length):
            fetch_ahead(net, scratch, centre, length, context.window)
            state, first, stop = window_around(context, scratch, centre, length, state)
            for position in range(first, stop - 1):
                row = scratch.words[np.uint64(position + (position >= centre))] * row_width(net)
                candidates, cursor = choose_candidates(net, scratch.words[np.uint64(centre)], cursor)
                loss += update(net, candidates, cursor, net.inputs, row, row, row_width(net), rate, 1.0)
            predictions += stop - first - 1
    return loss, predictions


@kernel
def cbow(net: Network, batch: Batch, context: Context, scratch: Scratch) -> tuple[float, int]:
    state, loss, predictions = batch.seed, 0.0, 0
    vectors, words, hidden, error = scratch.vectors, scratch.words, 0, row_width(net)
    for passage in range(len(batch.starts)):
        state, length, cursor, rate = begin_passage(net, batch, scratch, passage, state)
        for centre in range(length):
            fetch_ahead(net, scratch, centre, length, context.window)
            state, first, stop = window_around(context, scratch, centre, length, state)
            if stop - first == 1:
                continue
            candidates, cursor = choose_candidates(net, words[np.uint64(centre)], cursor)
            mean = splat(1 / (stop - first - 1))
            for column in range(0, row_width(net), LANES):
                store(vectors, hidden + column, mean * sum_around(net, words, first, centre, stop, column))
                store(vectors, error + column, splat(0.0))
            loss += update(net, candidates, cursor, vectors, hidden, error, row_width(net), rate, 1.0)
            add_around(net, words, first, centre, stop, vectors, error)
            predictions += 1
    return loss, predictions


@kernel
def far_cbow(net: Network, batch: Batch, context: Context, scratch: Scratch) -> tuple[float, int]:
    """CBOW from the words beyond the window, and for `cbow-sep` from those inside it too.

    Updating every far word at every step would take quadratic time. Instead, the far words' error is added to one row,
    `pending`, which every word of the passage receives at its end, and is subtracted at once from the few near words.
    Until then, a word that occurs m times has the true vector row + m × pending, and `total` keeps the sum of the
    passage's true vectors. The result is that of the plain quadratic loop.
    """
    state, loss, predictions = batch.seed, 0.0, 0
    vectors, words, repeats, inputs = scratch.vectors, scratch.words, scratch.repeats, net.inputs
    width, far_width = row_width(net), context.far_width
    near_hidden, near_error, far_hidden, far_error, total, pending = (
        0,
        width,
        2 * width,
        3 * width,
        4 * width,
        5 * width,
    )
    output_share, far_share = (1 / 3, splat(0.5)) if context.near else (1.0, splat(1.0))
    for passage in range(len(batch.starts)):
        state, length, cursor, rate = begin_passage(net, batch, scratch, passage, state)
        clear_row(vectors, total, 2 * width)
        all_repeats = 0
        for word in words[:length]:
            all_repeats += 2 * repeats[word] + 1
            repeats[word] += 1
            add_row(vectors, total, inputs, word * width, 1.0, far_width)
        for centre in range(length):
            fetch_ahead(net, scratch, centre, length, context.window)
            first, stop = max(centre - context.window, 0), min(centre + context.window + 1, length)
            near_count, far_count = (stop - first - 1) if context.near else 0, length - (stop - first)
            if near_count == 0 and far_count == 0:
                continue
            target = words[np.uint64(centre)]
            candidates, cursor = choose_candidates(net, target, cursor)
            inside_repeats = 0
            for position in range(first, stop):
                inside_repeats += repeats[np.uint64(words[np.uint64(position)])]
            own, near_repeats = splat(repeats[target]), splat(inside_repeats - repeats[target])
            near_mean, far_mean = splat(1 / max(near_count, 1)), splat(1 / max(far_count, 1))
            for column in range(0, width, LANES):
                pending_error = load(vectors, pending + column)
                near = multiply_add(near_repeats, pending_error, sum_around(net, words, first, centre, stop, column))
                inside = near + multiply_add(own, pending_error, load(inputs, target * width + column))
                store(vectors, near_hidden + column, near * near_mean)
                store(vectors, far_hidden + column, (load(vectors, total + column) - inside) * far_mean)
                store(vectors, near_error + column, splat(0.0))
                store(vectors, far_error + column, splat(0.0))
            if near_count:
                loss += update(net, candidates, cursor, vectors, near_hidden, near_error, width, rate, output_share)
            if far_count:
                loss += update(net, candidates, cursor, vectors, far_hidden, far_error, far_width, rate, output_share)
            predictions += (near_count > 0) + (far_count > 0)
            far_repeats = splat(all_repeats - inside_repeats)
            for column in range(0, far_width, LANES):
                near, far = (
                    far_share * load(vectors, near_error + column),
                    far_share * load(vectors, far_error + column),
                )
                store(vectors, near_error + column, near - far)
                store(inputs, target * width + column, load(inputs, target * width + column) - far)
                store(vectors, pending + column, load(vectors, pending + column) + far)
                moved = multiply_add(near_repeats, near, far_repeats * far)
                store(vectors, total + column, load(vectors, total + column) + moved)
            add_around(net, words, first, centre, stop, vectors, near_error)
        for word in words[:length]:
            repeats[word] = 0
            add_row(inputs, word * width, vectors, pending, 1.0, far_width)
    return loss, predictions
