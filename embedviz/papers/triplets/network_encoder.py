"""A trained network as a sentence encoder."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from torch import Tensor

from embedviz.analysis.space import Vocabulary
from embedviz.neural.layers import Batch, Texts
from embedviz.neural.loop import infer
from embedviz.papers.triplets.encoders import known_rows, unknown_words
from embedviz.progress import silent

_LONGEST = 200  # words


def as_texts(vocabulary: Vocabulary, sentences: Sequence[str]) -> Texts:
    return Texts.of([known_rows(vocabulary, sentence) + 1 for sentence in sentences]).first(_LONGEST)


@dataclass(frozen=True, eq=False)
class NetworkEncoder:
    vocabulary: Vocabulary
    network: Callable[[Batch], Tensor]

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        tokenized = as_texts(self.vocabulary, texts)
        vectors = infer(lambda examples: self.network(tokenized.batch(examples)), tokenized.lengths, silent, "")
        return np.where(tokenized.lengths[:, None] > 0, vectors, 0)

    def unknown_words(self, text: str) -> list[str]:
        return unknown_words(self.vocabulary, text)
