"""A trained network as a sentence encoder."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from torch import Tensor

from embedviz.analysis.encoders import known_rows, unknown_words
from embedviz.analysis.space import Vocabulary
from embedviz.neural.layers import Batch, Texts
from embedviz.neural.loop import answers
from embedviz.progress import silent

_LONGEST = 200  # words


def as_texts(vocabulary: Vocabulary, sentences: Sequence[str]) -> Texts:
    return Texts.of([known_rows(vocabulary, sentence) + 1 for sentence in sentences]).first(_LONGEST)


@dataclass(frozen=True, eq=False)
class NetworkEncoder:
    vocabulary: Vocabulary
    network: Callable[[Batch], Tensor]

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        read = as_texts(self.vocabulary, texts)
        vectors = answers(lambda chosen: self.network(read.batch(chosen)), read.lengths, silent, "")
        return np.where(read.lengths[:, None] > 0, vectors, 0)

    def unknown_words(self, text: str) -> list[str]:
        return unknown_words(self.vocabulary, text)
