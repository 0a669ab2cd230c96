"""Several threads on one model.

Cores that write to the same rows keep invalidating each other's cache, which can make two threads slower than one. So
each half of the threads trains its own copy of the model for a round, and the copies are then merged.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np
from numba import njit

from embedviz.training.lanes import LANES, aligned_zeros
from embedviz.training.recipe import Recipe
from embedviz.training.step import Network
from embedviz.training.vocabulary import survival

_MOST_COPIED_BYTES = 1 << 27
_ROUND_WORDS_A_ROW = 20  # merging a row costs about as much as training on a word
_CONVERGENCE = 0.015  # the share of the distance to its optimum that one update moves a row, at a learning rate of 1


@contextmanager
def thread_team(size: int) -> Iterator[Callable[[Callable[[int], Any]], list[Any]]]:
    """Gives a function that runs `work(n)` on each thread n. It is always the same thread, whose cache is still warm."""
    with ExitStack() as stack:
        others = [stack.enter_context(ThreadPoolExecutor(1)) for _ in range(size - 1)]

        def on_each(work: Callable[[int], Any]) -> list[Any]:
            futures = [thread.submit(work, n) for n, thread in enumerate(others, 1)]
            return [work(0), *(future.result() for future in futures)]

        yield on_each


def copy_count(recipe: Recipe, size: int) -> int:
    """One or two. Large tables, such as the n-gram methods', are not copied, since threads seldom touch the same row."""
    fits = not recipe.algorithm.buckets and 8 * size * recipe.dim <= _MOST_COPIED_BYTES
    return 2 if recipe.threads % 2 == 0 and fits else 1


class Copies:
    def __init__(self, merged: Network, counts: np.ndarray, recipe: Recipe) -> None:
        self.nets = [merged._replace(inputs=_copy(merged.inputs), outputs=_copy(merged.outputs)) for _ in range(2)]
        self._threads, width = recipe.threads, len(merged.lines) * LANES
        self._matrices = [
            [getattr(net, name).reshape(-1, width) for net in (merged, *self.nets)] for name in ("inputs", "outputs")
        ]
        size = len(self._matrices[0][0])
        kept = counts[:size] * np.minimum(survival(counts, size, recipe.subsample)[:size], 1)
        drawn = np.bincount(merged.noise, minlength=size) * (kept.sum() / len(merged.noise))
        reach = recipe.window + 1
        # How often each input and output row is updated in a pass. The draws as a negative are scaled so that,
        # over all words, they count as much as the predictions of a target.
        updates = kept * reach, (kept + drawn) * (reach if recipe.algorithm.pairwise else 1)
        self._updates = [each.astype(np.float32) for each in updates]
        self._round_words = _ROUND_WORDS_A_ROW * size // (recipe.threads // 2)

    def round_length(self, batch_words: int, batches_done: int) -> int:
        """How many batches each thread trains before a merge. Early rounds are short, or the copies would drift apart."""
        return 1 + min(self._round_words // max(batch_words, 1), batches_done // (4 * self._threads))

    def merge(self, passes: float, rate: float, thread: int) -> None:
        """Merges this thread's share of the rows, after a round that covered `passes` of the corpus.

        For a rare row, the two copies' changes are added, as if made one after the other. A frequent row has converged
        in both copies, so its changes are averaged.
        """
        for updates, matrices in zip(self._updates, self._matrices, strict=True):
            own, *rows = (np.array_split(each, self._threads)[thread] for each in (updates, *matrices))
            _merge_rows((1 + np.exp(own * np.float32(-_CONVERGENCE * rate * passes / 2))) / 2, *rows)


def _copy(array: np.ndarray) -> np.ndarray:
    (copy := aligned_zeros(len(array)))[:] = array
    return copy


@njit(cache=True, nogil=True)
def _merge_rows(shares: np.ndarray, merged: np.ndarray, first: np.ndarray, second: np.ndarray) -> None:
    for row in range(len(merged)):
        start, one, other, share = merged[row], first[row], second[row], shares[row]
        for column in range(len(start)):
            moved = (one[column] - start[column]) + (other[column] - start[column])
            start[column] = one[column] = other[column] = start[column] + share * moved
