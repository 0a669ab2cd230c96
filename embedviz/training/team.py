"""Several threads on one model.

Cores that write to the same rows spend their time handing them back and forth, and where they share no cache two are
slower than one. So each half of the threads trains a copy of its own for a round, and the copies are then reconciled.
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
_ROUND_WORDS_A_ROW = 20  # reconciling a row costs about as much as training on a word
_SETTLING = 0.015  # the part of its way that an update takes a row, for each unit of learning rate


@contextmanager
def team(size: int) -> Iterator[Callable[[Callable[[int], Any]], list[Any]]]:
    """Gives a function that runs `work(n)` on each thread n. It is always the same thread, whose cache is still warm."""
    with ExitStack() as stack:
        others = [stack.enter_context(ThreadPoolExecutor(1)) for _ in range(size - 1)]

        def on_each(work: Callable[[int], Any]) -> list[Any]:
            futures = [thread.submit(work, n) for n, thread in enumerate(others, 1)]
            return [work(0), *(future.result() for future in futures)]

        yield on_each


def copy_count(recipe: Recipe, size: int) -> int:
    """Large tables, such as the n-gram methods', are used too thinly for threads to meet in them often."""
    fits = not recipe.algorithm.buckets and 8 * size * recipe.dim <= _MOST_COPIED_BYTES
    return 2 if recipe.threads % 2 == 0 and fits else 1


class Copies:
    def __init__(self, agreed: Network, counts: np.ndarray, recipe: Recipe) -> None:
        self.nets = [agreed._replace(inputs=_copy(agreed.inputs), outputs=_copy(agreed.outputs)) for _ in range(2)]
        self._threads, width = recipe.threads, len(agreed.lines) * LANES
        self._matrices = [
            [getattr(net, name).reshape(-1, width) for net in (agreed, *self.nets)] for name in ("inputs", "outputs")
        ]
        size = len(self._matrices[0][0])
        kept = counts[:size] * np.minimum(survival(counts, size, recipe.subsample)[:size], 1)
        drawn = np.bincount(agreed.noise, minlength=size) * (kept.sum() / len(agreed.noise))
        reach = recipe.window + 1
        # How often each row is updated in a pass. A word's turns as a negative together move it as one as the target.
        updates = kept * reach, (kept + drawn) * (reach if recipe.algorithm.pairwise else 1)
        self._updates = [each.astype(np.float32) for each in updates]
        self._round_words = _ROUND_WORDS_A_ROW * size // (recipe.threads // 2)

    def round_length(self, batch_words: int, batches_done: int) -> int:
        """In batches for each thread. The first rounds are short, while the copies could still settle on other axes."""
        return 1 + min(self._round_words // max(batch_words, 1), batches_done // (4 * self._threads))

    def reconcile(self, passes: float, rate: float, thread: int) -> None:
        """This thread's part of the rows, after a round that covered so much of the corpus.

        A rare row's two moves add up, as they would have one after the other. A frequent row got to where it was going
        in both copies, so its moves are averaged.
        """
        for updates, matrices in zip(self._updates, self._matrices, strict=True):
            own, *rows = (np.array_split(each, self._threads)[thread] for each in (updates, *matrices))
            _reconcile((1 + np.exp(own * np.float32(-_SETTLING * rate * passes / 2))) / 2, *rows)


def _copy(array: np.ndarray) -> np.ndarray:
    (copy := aligned_zeros(len(array)))[:] = array
    return copy


@njit(cache=True, nogil=True)
def _reconcile(shares: np.ndarray, agreed: np.ndarray, first: np.ndarray, second: np.ndarray) -> None:
    for row in range(len(agreed)):
        start, one, other, share = agreed[row], first[row], second[row], shares[row]
        for column in range(len(start)):
            moved = (one[column] - start[column]) + (other[column] - start[column])
            start[column] = one[column] = other[column] = start[column] + share * moved
