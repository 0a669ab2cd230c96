"""Sentence encoders made of word vectors, and the interface that every encoder has."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from embedviz.analysis.model import Model
from embedviz.analysis.space import Space, Vocabulary
from embedviz.papers.triplets.sentences import own_sentences
from embedviz.text.tokenizer import is_word

SIF_SMOOTHING = 1e-3


class Encoder(Protocol):
    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """A row for each text, which does not depend on the other texts. It is zero if no word is known."""

    def unknown_words(self, text: str) -> list[str]: ...


@dataclass(frozen=True, eq=False)
class Mean:
    space: Space

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        zeros = np.zeros_like(self._pool(np.zeros(1, int)))
        pooled = [self._pool(rows) if len(rows := self._rows(text)) else zeros for text in texts]
        return np.reshape(pooled, (len(texts), len(zeros)))

    def unknown_words(self, text: str) -> list[str]:
        return unknown_words(self.space.vocabulary, text)

    def _rows(self, text: str) -> np.ndarray:
        """Sorted, so that the same words in another order give the same sum to the last bit."""
        return np.sort(known_rows(self.space.vocabulary, text))

    def _pool(self, rows: np.ndarray) -> np.ndarray:
        return self.space.vectors[rows].mean(axis=0, dtype=float)


class PowerMeans(Mean):
    """The power means for p = 1, 2 and 3, side by side (Rücklé et al., 2018)."""

    def _pool(self, rows: np.ndarray) -> np.ndarray:
        first, second, third = (np.mean(self.space.vectors[rows].astype(float) ** p, axis=0) for p in (1, 2, 3))
        return np.concatenate([first, np.sqrt(second), np.cbrt(third)])


class Sif(Mean):
    """Frequent words count for less, and the direction that all sentences share is removed (Arora et al., 2017)."""

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        means = super().encode(texts)
        return means - (means * self._common_component).sum(axis=1, keepdims=True) * self._common_component

    def _pool(self, rows: np.ndarray) -> np.ndarray:
        return (self._weights[rows, None] * self.space.vectors[rows]).mean(axis=0)

    @cached_property
    def _weights(self) -> np.ndarray:
        counts = self.space.vocabulary.counts
        if counts is None:  # imported files list frequent words first, so Zipf's law gives an estimate
            counts = 1 / np.arange(1, len(self.space) + 1)
        return SIF_SMOOTHING / (SIF_SMOOTHING + counts / counts.sum())

    @cached_property
    def _common_component(self) -> np.ndarray:
        """The first singular vector of some fixed sentences, so that a triplet scores the same alone as in a study."""
        means = super().encode(list(own_sentences().paraphrases))
        return np.linalg.svd(means, full_matrices=False)[2][0] if means.any() else np.zeros(means.shape[1])


@dataclass(frozen=True, eq=False)
class Sent2Vec:
    model: Model

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        return self.model.sentence_vectors(texts)

    def unknown_words(self, text: str) -> list[str]:
        return unknown_words(self.model.vocabulary, text)


def known_rows(vocabulary: Vocabulary, text: str) -> np.ndarray:
    tokens = vocabulary.tokens(text)
    rows = vocabulary.rows(tokens)
    # Imported vectors may know the full stop, which must not make a sentence of unknown words look known.
    known = any(row >= 0 and is_word(token) for token, row in zip(tokens, rows, strict=True))
    return rows[rows >= 0] if known else rows[:0]


def unknown_words(vocabulary: Vocabulary, text: str) -> list[str]:
    words = list(filter(is_word, vocabulary.tokens(text)))
    return [word for word, row in zip(words, vocabulary.rows(words), strict=True) if row < 0]
