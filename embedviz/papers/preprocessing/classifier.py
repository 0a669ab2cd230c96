"""A linear classifier on frozen word vectors, and the baselines that say whether its score is any good."""

from typing import Any

import numpy as np

from embedviz.analysis.space import Space, Vocabulary
from embedviz.papers.preprocessing.splits import Labels
from embedviz.text.corpus import Corpus


def text_vectors(space: Space, texts: Corpus) -> np.ndarray:
    """The mean of each text's known words, at unit length. Words are looked up as they stand, with no preprocessing."""
    rows = space.vocabulary.literal_rows(texts.words)
    known = (rows >= 0).astype(np.float32)
    counts = texts.unit_counts()
    return counts @ np.where(rows[:, None] >= 0, space.unit[rows], 0) / (counts @ known).clip(min=1)[:, None]


def known_share(vocabulary: Vocabulary, texts: Corpus) -> float:
    return float(texts.counts[vocabulary.literal_rows(texts.words) >= 0].sum() / max(len(texts.tokens), 1))


def predict_from_vectors(features: np.ndarray, labels: Labels) -> np.ndarray:
    """The test texts' labels, as a Boolean table."""
    from sklearn.preprocessing import StandardScaler

    scaled = StandardScaler().fit(features[~labels.is_test]).transform(features.astype(float))
    return _ridge(scaled, labels, "cholesky")


def predict_from_tfidf(texts: Corpus, labels: Labels) -> np.ndarray:
    from sklearn.feature_extraction.text import TfidfTransformer

    counts = texts.unit_counts()
    counts = counts[:, counts[~labels.is_test].sum(axis=0) > 0]
    weights = TfidfTransformer(sublinear_tf=True).fit(counts[~labels.is_test])
    return _ridge(weights.transform(counts), labels, "sparse_cg")


def predict_majority(labels: Labels) -> np.ndarray:
    commonest = labels.table[~labels.is_test].sum(axis=0).argmax()
    return np.tile(np.arange(len(labels.names)) == commonest, (labels.is_test.sum(), 1))


def shuffled(labels: Labels, seed: int) -> Labels:
    """The labels shuffled within the training and the test texts. A score above chance on them reveals a leak."""
    table, generator = labels.table.copy(), np.random.default_rng(seed)
    for part in (labels.is_test, ~labels.is_test):
        table[part] = generator.permutation(table[part])
    return labels._replace(table=table)


def _ridge(features: Any, labels: Labels, solver: str) -> np.ndarray:
    """Least squares on each label, which has one exact solution and so adds no noise of its own."""
    from sklearn.linear_model import Ridge

    known = labels.table[~labels.is_test]
    model = Ridge(solver=solver).fit(features[~labels.is_test], known.astype(features.dtype))
    return decide_labels(model.predict(features[labels.is_test]), labels)


def decide_labels(scores: np.ndarray, labels: Labels) -> np.ndarray:
    """A Boolean table, from each label's estimated probability."""
    if labels.is_multilabel:  # at a threshold of a half, a rare label would never be given
        return scores > labels.table[~labels.is_test].mean(axis=0)
    return scores.argmax(axis=1)[:, None] == np.arange(len(labels.names))
