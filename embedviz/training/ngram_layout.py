"""The input rows of the n-gram methods, and the vectors that they give."""

from itertools import chain

import numpy as np

from embedviz.text.corpus import Corpus, running_total
from embedviz.training.layout import window_context
from embedviz.training.method import Kernel
from embedviz.training.ngram_kernels import Features, char_cbow, sent2vec
from embedviz.training.ngrams import character_bucket_count, character_buckets, word_bucket_count
from embedviz.training.recipe import Recipe


def sent2vec_kernel(corpus: Corpus, size: int, recipe: Recipe) -> Kernel:
    features = _features(corpus, size, recipe, 0, [])

    def results(inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray | None]:
        buckets = inputs[features.first_bucket :, : recipe.dim].astype(np.float16) if features.buckets else None
        return inputs[:size, : recipe.dim].copy(), buckets

    return Kernel(sent2vec, features, features.first_bucket + features.buckets, results)


def char_cbow_kernel(corpus: Corpus, size: int, recipe: Recipe) -> Kernel:
    letters = character_bucket_count(size)
    pieces = [
        [row, *(size + 1 + bucket for bucket in character_buckets(word, letters))]
        for row, word in enumerate(corpus.words[:size])
    ]
    features = _features(corpus, size, recipe, letters, pieces)

    def results(inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """A word's vector is the mean of its own row and its character n-grams' rows."""
        from scipy.sparse import csr_array

        counts = np.diff(features.piece_offsets)
        shares = np.repeat(1 / counts, counts).astype(np.float32)
        means = csr_array((shares, features.pieces, features.piece_offsets), (size, len(inputs)))
        buckets = inputs[size + 1 : features.first_bucket, : recipe.dim].astype(np.float16)
        return (means @ inputs)[:, : recipe.dim].copy(), buckets

    return Kernel(char_cbow, features, features.first_bucket + features.buckets, results)


def _features(corpus: Corpus, size: int, recipe: Recipe, letters: int, pieces: list[list[int]]) -> Features:
    """`letters` is the number of character buckets, and `pieces` lists each word's rows."""
    buckets = word_bucket_count(len(corpus.tokens), recipe.word_ngrams)
    return Features(
        context=window_context(recipe),
        placeholder=size,
        order=recipe.word_ngrams,
        dropout=recipe.dropout,
        first_bucket=size + 1 + letters,
        buckets=buckets,
        pieces=np.fromiter(chain.from_iterable(pieces), np.int64),
        piece_offsets=running_total(np.array([len(rows) for rows in pieces], np.int64)),
    )
