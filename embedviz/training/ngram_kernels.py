"""Sent2Vec and CBOW with character n-grams. Both can take word n-grams, with dropout."""

from typing import NamedTuple

import numpy as np
from numba import njit

from embedviz.training import ngrams
from embedviz.training.kernels import Batch, Context, begin_passage, window_around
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

WINDOW_SLOTS = 256  # more than the widest window holds
extended, bucket_of = inlined(ngrams.extended), inlined(ngrams.bucket_of)


class Features(NamedTuple):
    """The input rows are the words', the placeholder's, the character buckets and the word buckets, in that order."""

    context: Context
    placeholder: int  # also the number of words
    order: int
    dropout: int
    first_bucket: int
    buckets: int
    pieces: np.ndarray  # word w's own row and its character rows are pieces[piece_offsets[w]:piece_offsets[w + 1]]
    piece_offsets: np.ndarray


@inlined
def read_line(batch: Batch, features: Features, scratch: Scratch, passage: int, survivors: int) -> int:
    """Fill `line` with the passage's vocabulary words, unsubsampled, and make `places` point into it."""
    length, survivor = 0, 0
    for place in range(batch.starts[passage], batch.stops[passage]):
        if survivor < survivors and scratch.places[survivor] == place:
            scratch.places[survivor] = length
            survivor += 1
        scratch.line[length] = batch.tokens[np.uint64(place)]
        length += scratch.line[length] < features.placeholder
    return length


@inlined
def ngram_row(features: Features, line: np.ndarray, start: int, order: int) -> int:
    state = np.uint64(0)
    for position in range(start, start + order):
        state = extended(state, line[np.uint64(position)])
    return features.first_bucket + bucket_of(state, features.buckets)


@inlined
def drop_positions(features: Features, scratch: Scratch, first: int, stop: int, state: np.uint64) -> np.uint64:
    """Mark `dropout` different positions of the span, but leave at least two."""
    for position in range(first, stop):
        scratch.dropped[np.uint64(position)] = False
    wanted = min(features.dropout, stop - first - 2)
    while wanted > 0:
        state, bits = draw(state)
        position = first + ((bits * (stop - first)) >> 32)
        wanted -= not scratch.dropped[position]
        scratch.dropped[position] = True
    return state


@inlined
def is_dropped(scratch: Scratch, start: int, order: int) -> bool:
    return (
        scratch.dropped[np.uint64(start)]
        | scratch.dropped[np.uint64(start + 1)]
        | scratch.dropped[np.uint64(start + order - 1)]
    )


@inlined
def sum_rows(net: Network, rows: np.ndarray, count: int, column: int) -> object:
    summed = splat(0)
    for n in range(count):
        summed = summed + load(net.inputs, rows[np.uint64(n)] * row_width(net) + column)
    return summed


@inlined
def fetch_placeholder_ngrams(net: Network, features: Features, scratch: Scratch, centre: int, length: int) -> None:
    line = scratch.line
    target, line[centre] = line[centre], features.placeholder
    for order in range(2, features.order + 1):
        for start in range(max(centre - order + 1, 0), min(centre, length - order) + 1):
            prefetch_row(net.inputs, ngram_row(features, line, start, order) * row_width(net), row_width(net))
    line[centre] = target


@kernel
def sent2vec(net: Network, batch: Batch, features: Features, scratch: Scratch) -> tuple[float, int]:
    """Each target's context is the whole sentence's bag of rows, with a few taken out and a few put in.

    As in `far_cbow`, the error is kept in `pending` for the whole bag, and only removed and added rows are updated.
    """
    state, loss, predictions = batch.seed, 0.0, 0
    vectors, line, repeats, inputs, width = scratch.vectors, scratch.line, scratch.repeats, net.inputs, row_width(net)
    bag, removed, added = scratch.bags[0], scratch.bags[1], scratch.bags[2]
    hidden, error, total, pending = 0, width, 2 * width, 3 * width
    for passage in range(len(batch.starts)):
        state, targets, cursor, rate = begin_passage(net, batch, scratch, passage, state)
        length = read_line(batch, features, scratch, passage, targets)
        if length < 2 or targets == 0:
            continue
        bag[0], size = features.placeholder, 1  # Every context has it, so threads would contend for its row.
        for order in range(1, features.order + 1):
            for start in range(length - order + 1):
                bag[size] = line[start] if order == 1 else ngram_row(features, line, start, order)
                prefetch_row(inputs, bag[size] * width, width)
                size += 1
        fetch_placeholder_ngrams(net, features, scratch, scratch.places[0], length)
        clear_row(vectors, total, 2 * width)
        all_repeats = 0
        for row in bag[:size]:
            all_repeats += 2 * repeats[row] + 1
            repeats[row] += 1
            add_row(vectors, total, inputs, row * width, 1.0, width)
        for survivor in range(targets):
            centre = scratch.places[survivor]
            target, line[centre] = line[centre], features.placeholder
            prefetch_row(net.outputs, target * width, width)
            removed[0], removed_count, added_count, at = target, 1, 0, 1 + length
            if features.order > 1:
                state = drop_positions(features, scratch, 0, length, state)
            for order in range(2, features.order + 1):
                for start in range(max(centre - order + 1, 0), min(centre, length - order) + 1):
                    added[added_count] = ngram_row(features, line, start, order)
                    added_count += not is_dropped(scratch, start, order)
                for start in range(length - order + 1):
                    removed[np.uint64(removed_count)] = bag[np.uint64(at + start)]
                    removed_count += is_dropped(scratch, start, order) | ((start <= centre) & (centre < start + order))
                at += length - order + 1
            line[centre] = target
            if survivor + 1 < targets:
                fetch_placeholder_ngrams(net, features, scratch, scratch.places[survivor + 1], length)
            changed_repeats = 0
            for row in added[:added_count]:
                changed_repeats += repeats[row]
            for row in removed[:removed_count]:
                changed_repeats -= repeats[row]
            share = np.float32(1 / (size + added_count - removed_count))
            for column in range(0, width, LANES):
                summed = (
                    load(vectors, total + column)
                    - sum_rows(net, removed, removed_count, column)
                    + sum_rows(net, added, added_count, column)
                )
                store(
                    vectors,
                    hidden + column,
                    multiply_add(changed_repeats, load(vectors, pending + column), summed) * share,
                )
                store(vectors, error + column, splat(0))
            candidates, cursor = choose_candidates(net, target, cursor)
            loss += update(net, candidates, cursor, vectors, hidden, error, width, rate, 1.0)
            predictions += 1
            add_row(vectors, pending, vectors, error, share, width)
            add_row(vectors, total, vectors, error, share * (all_repeats + changed_repeats), width)
            for row in added[:added_count]:
                add_row(inputs, row * width, vectors, error, share, width)
            for row in removed[:removed_count]:
                add_row(inputs, row * width, vectors, error, -share, width)
        for row in bag[:size]:
            repeats[row] = 0
            add_row(inputs, row * width, vectors, pending, 1.0, width)
    return loss, predictions


@njit(inline="always")  # without reference counts, only an inlined function can return a view
def pieces_of(features: Features, word: int) -> np.ndarray:
    return features.pieces[features.piece_offsets[word] : features.piece_offsets[word + 1]]


@inlined
def slot(net: Network, position: int) -> int:
    """Where the scratch memory keeps the sum of a position's rows, followed by their pending error."""
    return (2 + 2 * (position % WINDOW_SLOTS)) * row_width(net)


@kernel
def char_cbow(net: Network, batch: Batch, features: Features, scratch: Scratch) -> tuple[float, int]:
    """CBOW in which a word's input is its own row and the rows of its character n-grams.

    For speed, a word's rows are summed once as it enters the window, and updated once as it leaves. In between, the sum
    receives the word's own errors, but not those of other words that share one of its n-grams.
    """
    state, loss, predictions = batch.seed, 0.0, 0
    vectors, words, inputs, width = scratch.vectors, scratch.words, net.inputs, row_width(net)
    window, grams, hidden, error = features.context.window, scratch.bags[0], 0, width
    for passage in range(len(batch.starts)):
        state, length, cursor, rate = begin_passage(net, batch, scratch, passage, state)
        if features.order > 1:
            read_line(batch, features, scratch, passage, length)
        for centre in range(-window - 1, length + window + 1):
            leaving, entering, coming = centre - window - 1, centre + window, centre + window + 1
            if leaving >= 0:
                for row in pieces_of(features, words[leaving]):
                    add_row(inputs, row * width, vectors, slot(net, leaving) + width, 1.0, width)
            if coming < length:
                prefetch_row(net.outputs, words[coming] * width, width)
                for row in pieces_of(features, words[coming]):
                    prefetch_row(inputs, row * width, width)
            if entering >= 0 and entering < length:
                pieces, at = pieces_of(features, words[entering]), slot(net, entering)
                for column in range(0, width, LANES):
                    store(vectors, at + column, sum_rows(net, pieces, len(pieces), column))
                    store(vectors, at + width + column, splat(0))
            if centre < 0 or centre >= length or length == 1:
                continue
            state, first, stop = window_around(features.context, scratch, centre, length, state)
            count = 0
            if features.order > 1:
                left, own, right = scratch.places[first], scratch.places[centre], scratch.places[stop - 1] + 1
                state = drop_positions(features, scratch, left, right, state)
                scratch.dropped[own] = True  # an n-gram that held the target would give it away
                for order in range(2, features.order + 1):
                    for start in range(left, right - order + 1):
                        grams[np.uint64(count)] = ngram_row(features, scratch.line, start, order)
                        count += not is_dropped(scratch, start, order)
            rows = count
            for column in range(0, width, LANES):
                store(vectors, error + column, sum_rows(net, grams, count, column))
            for position in range(first, stop):
                if position != centre:
                    rows += len(pieces_of(features, words[position]))
                    add_row(vectors, error, vectors, slot(net, position), 1.0, width)
            for column in range(0, width, LANES):
                store(vectors, hidden + column, load(vectors, error + column) * (1 / rows))
                store(vectors, error + column, splat(0))
            candidates, cursor = choose_candidates(net, words[centre], cursor)
            loss += update(net, candidates, cursor, vectors, hidden, error, width, rate, 1.0)
            predictions += 1
            for position in range(first, stop):
                if position != centre:
                    at = slot(net, position)
                    add_row(vectors, at, vectors, error, len(pieces_of(features, words[position])), width)
                    add_row(vectors, at + width, vectors, error, 1.0, width)
            for row in grams[:count]:
                add_row(inputs, row * width, vectors, error, 1.0, width)
    return loss, predictions
