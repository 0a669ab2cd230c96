"""The LSTM classifier of Babanejad et al., on frozen word vectors or BERT's, and BERT's mean features for a linear one."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from embedviz.analysis.space import Space
from embedviz.neural.layers import Batch, Texts, frozen_table, last_states
from embedviz.neural.loop import Network, fit, infer
from embedviz.neural.recipe import NetworkRecipe, Trained, vocabulary_of
from embedviz.papers.preprocessing.bert import Bert
from embedviz.papers.preprocessing.classifier import decide_labels
from embedviz.papers.preprocessing.splits import Labels
from embedviz.progress import Progress
from embedviz.text.corpus import Corpus

LONGEST = 160  # A longer text is cut to its last words, because a review gives its verdict at the end.


class Features(NamedTuple):
    texts: Texts
    dim: int
    embed: Callable[[Batch], Tensor]  # a vector for each word


def _features(source: Space | Trained, task: Corpus) -> Features:
    vocabulary = vocabulary_of(source)
    texts = Texts.of_known_words(task, vocabulary.literal_rows(task.words)).last(LONGEST)
    if isinstance(source, Trained):
        return Features(texts, source.recipe.width, Bert(source.recipe, len(vocabulary)).load(source).features)
    table = frozen_table(source.centred)
    return Features(texts, table.shape[1], lambda batch: table[batch.rows])


def mean_features(bert: Trained, task: Corpus, progress: Progress) -> np.ndarray:
    features = _features(bert, task)

    def mean(examples: np.ndarray) -> Tensor:
        batch = features.texts.batch(examples)
        total = features.embed(batch).masked_fill(~batch.mask[..., None], 0).sum(1)
        return total / batch.mask.sum(1, keepdim=True).clamp(min=1)

    return infer(mean, features.texts.lengths, progress, "Reading the texts with BERT")


class Classifier(Network):
    def __init__(self, recipe: NetworkRecipe, features: Features, labels: Labels) -> None:
        super().__init__(recipe)
        self.features = features
        self.lstm = nn.LSTM(features.dim, recipe.width, batch_first=True)
        self.out = nn.Linear(recipe.width, len(labels.names))

    def forward(self, examples: np.ndarray) -> Tensor:
        batch = self.features.texts.batch(examples)
        states = self.lstm(self.dropout(self.features.embed(batch)))[0]
        return self.out(self.dropout(last_states(states, batch.mask)))


def train(source: Space | Trained, task: Corpus, labels: Labels, recipe: NetworkRecipe, progress: Progress) -> Trained:
    network, train_rows = Classifier(recipe, _features(source, task), labels), np.flatnonzero(~labels.is_test)
    targets = torch.tensor(labels.table, dtype=torch.float32)
    loss = nn.BCEWithLogitsLoss() if labels.is_multilabel else nn.CrossEntropyLoss()
    lengths = network.features.texts.lengths[train_rows].clip(min=1)
    fit(network, lambda batch: loss(network(train_rows[batch]), targets[train_rows[batch]]), lengths, progress)
    return Trained(recipe, network.arrays(), {"labels": labels.names})


def predict(trained: Trained, source: Space | Trained, task: Corpus, labels: Labels, progress: Progress) -> np.ndarray:
    """The test texts' labels, as a Boolean table."""
    network = Classifier(trained.recipe, _features(source, task), labels).load(trained)
    test_rows = np.flatnonzero(labels.is_test)
    lengths = network.features.texts.lengths[test_rows]
    scores = infer(lambda batch: network(test_rows[batch]).sigmoid(), lengths, progress, "Classifying")
    return decide_labels(scores, labels)
