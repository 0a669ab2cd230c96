"""Small pieces of linear algebra, and exact nearest neighbours in blocks of bounded memory."""

from collections.abc import Iterator

import numpy as np

_BLOCK_SCORES = 1 << 23
_GROUP = 32


def row_lengths(vectors: np.ndarray) -> np.ndarray:
    """The length of each row. A row of zeros gets 1, so that it is safe to divide by."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return np.where(lengths > 0, lengths, 1)


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """Rows of length one. A row of zeros stays zero."""
    vectors = np.asarray(vectors, np.float32)
    return vectors / row_lengths(vectors)[:, None]


def blocks(queries: int, candidates: int) -> Iterator[slice]:
    """Slices of the queries, small enough that their scores against all the candidates fit in memory."""
    size = max(1, _BLOCK_SCORES // max(candidates, 1))
    return (slice(start, start + size) for start in range(0, queries, size))


def top(scores: np.ndarray, count: int) -> np.ndarray:
    """The columns of each row's highest scores, highest first."""
    rows, columns = scores.shape
    count, groups = min(count, columns), columns // _GROUP
    if groups < 4 * count:
        candidates = np.broadcast_to(np.arange(columns), scores.shape)
    else:
        # The best scores lie in the groups with the best maxima, and maxima cost far less than a selection.
        maxima = scores[:, : groups * _GROUP].reshape(rows, _GROUP, groups).max(axis=1)
        best = np.argpartition(maxima, groups - count, axis=1)[:, groups - count :]
        left_over = np.broadcast_to(np.arange(groups * _GROUP, columns), (rows, columns % _GROUP))
        candidates = np.hstack([(best[:, :, None] + groups * np.arange(_GROUP)).reshape(rows, -1), left_over])
    negated = -np.take_along_axis(scores, candidates, axis=1)
    chosen = np.argpartition(negated, max(count - 1, 0), axis=1)[:, :count]
    order = np.argsort(np.take_along_axis(negated, chosen, axis=1), axis=1, kind="stable")
    return np.take_along_axis(candidates, np.take_along_axis(chosen, order, axis=1), axis=1)


def nearest(
    queries: np.ndarray, candidates: np.ndarray, count: int, exclude: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """For each query, the rows with the highest dot products, and those products. `exclude` bans one row a query."""
    count = min(count, len(candidates) if exclude is None else len(candidates) - 1)
    rows, products = np.empty((len(queries), count), np.int64), np.empty((len(queries), count), np.float32)
    for block in blocks(len(queries), len(candidates)) if count else ():
        scores = queries[block] @ candidates.T
        if exclude is not None:
            scores[np.arange(len(scores)), exclude[block]] = -np.inf
        rows[block] = top(scores, count)
        products[block] = np.take_along_axis(scores, rows[block], axis=1)
    return rows, products


def centred_unit_rows(vectors: np.ndarray) -> np.ndarray:
    """Unit length, centred, and unit length again: the usual preparation for aligning."""
    unit = unit_rows(vectors)
    return unit_rows(unit - unit.mean(axis=0))


def widened(*matrices: np.ndarray) -> list[np.ndarray]:
    """The matrices, padded with zeros to one width, which changes no cosine."""
    width = max(matrix.shape[1] for matrix in matrices)
    return [np.pad(matrix, ((0, 0), (0, width - matrix.shape[1]))) for matrix in matrices]


def rotation(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    """The orthogonal matrix that takes the source's rows closest to the target's (Procrustes)."""
    left, _, right = np.linalg.svd(source.T @ target)
    return left @ right


def hubness(words: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Half of each word's mean cosine with its ten nearest others. Taking it off a cosine ranks as CSLS does."""
    return nearest(words, others, 10)[1].mean(axis=1) / 2
