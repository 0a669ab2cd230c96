"""Texts as padded tensors, and the layers that several networks share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from embedviz.text.corpus import Corpus, gather, running_total


class Batch(NamedTuple):
    rows: Tensor  # one row for each text, padded on the right with 0
    mask: Tensor  # False for the padding


@dataclass(frozen=True)
class Texts:
    """Each text is a slice of `rows`, which point into a table of vectors. Row 0 is for a word that has none."""

    rows: np.ndarray
    starts: np.ndarray
    lengths: np.ndarray

    @staticmethod
    def of(texts: Sequence[np.ndarray]) -> "Texts":
        lengths = np.array([len(text) for text in texts], np.int64)
        return Texts(np.concatenate([lengths[:0], *texts]), running_total(lengths)[:-1], lengths)

    @staticmethod
    def of_known_words(corpus: Corpus, rows: np.ndarray) -> "Texts":
        """`rows` has a vocabulary's row, or -1, for each of the corpus's words."""
        known = corpus.keeping(rows >= 0)
        return Texts(rows[rows >= 0][known.tokens] + 1, known.offsets[:-1], np.diff(known.offsets))

    def first(self, words: int) -> "Texts":
        return Texts(self.rows, self.starts, self.lengths.clip(max=words))

    def last(self, words: int) -> "Texts":
        return Texts(self.rows, self.starts + (self.lengths - words).clip(min=0), self.lengths.clip(max=words))

    def batch(self, examples: np.ndarray) -> Batch:
        lengths = self.lengths[examples]
        mask = np.arange(lengths.max(initial=1)) < lengths[:, None]
        rows = np.zeros(mask.shape, np.int64)
        rows[mask] = gather(self.rows, self.starts[examples], lengths)[0]
        return Batch(torch.from_numpy(rows), torch.from_numpy(mask))


def frozen_table(unit_vectors: np.ndarray) -> Tensor:
    """An embedding table with zeros as row 0, scaled so that a typical entry is near 1."""
    return torch.tensor(np.pad(unit_vectors, ((1, 0), (0, 0))), dtype=torch.float32) * unit_vectors.shape[1] ** 0.5


def last_states(states: Tensor, mask: Tensor) -> Tensor:
    """The state after each text's last word. An empty text gets the state at its first position."""
    return states[torch.arange(len(states)), (mask.sum(1) - 1).clamp(min=0)]


class BiLstm(nn.Module):
    """Two plain LSTMs, one of them on the reversed texts, since PyTorch's fast kernel takes no packed sequences."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.forwards, self.backwards = (nn.LSTM(inputs, width, batch_first=True) for _ in range(2))

    def forward(self, words: Tensor, mask: Tensor) -> Tensor:
        texts, length = mask.shape
        mirrored = (mask.sum(1, keepdim=True) - 1 - torch.arange(length)) % length
        places = (mirrored + length * torch.arange(texts)[:, None]).flatten()

        def reverse(values: Tensor) -> Tensor:
            return values.flatten(0, 1).index_select(0, places).view(texts, length, -1)

        return torch.cat([self.forwards(words)[0], reverse(self.backwards(reverse(words))[0])], 2)
