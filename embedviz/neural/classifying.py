"""Classifying texts from frozen word vectors or BERT's: the LSTM of Babanejad et al., and BERT's mean for a linear one."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from embedviz.analysis.classifier import decided
from embedviz.analysis.space import Space
from embedviz.analysis.splits import Labels
from embedviz.neural.bert import Bert
from embedviz.neural.layers import Batch, Texts, frozen_table, last_states
from embedviz.neural.loop import Network, answers, fit
from embedviz.neural.recipe import NetworkRecipe, Trained, vocabulary_of
from embedviz.progress import Progress
from embedviz.text.corpus import Corpus

LONGEST = 160  # of a longer text the end is read, where a review gives its verdict


class Features(NamedTuple):
    texts: Texts
    dim: int
    of: Callable[[Batch], Tensor]  # a vector for each word


def _features(source: Space | Trained, task: Corpus) -> Features:
    vocabulary = vocabulary_of(source)
    texts = Texts.of_known_words(task, vocabulary.literal_rows(task.words)).last(LONGEST)
    if isinstance(source, Trained):
        return Features(texts, source.recipe.width, Bert(source.recipe, len(vocabulary)).restored(source).features)
    table = frozen_table(source.centred)
    return Features(texts, table.shape[1], lambda batch: table[batch.rows])


def mean_features(bert: Trained, task: Corpus, progress: Progress) -> np.ndarray:
    features = _features(bert, task)

    def mean(chosen: np.ndarray) -> Tensor:
        batch = features.texts.batch(chosen)
        return (features.of(batch) * batch.real[..., None]).sum(1) / batch.real.sum(1, keepdim=True).clamp(min=1)

    return answers(mean, features.texts.lengths, progress, "Reading the texts with BERT")


class Classifier(Network):
    def __init__(self, recipe: NetworkRecipe, features: Features, labels: Labels) -> None:
        super().__init__(recipe)
        self.features = features
        self.lstm = nn.LSTM(features.dim, recipe.width, batch_first=True)
        self.out = nn.Linear(recipe.width, len(labels.names))

    def forward(self, chosen: np.ndarray) -> Tensor:
        batch = self.features.texts.batch(chosen)
        states = self.lstm(self.drop(self.features.of(batch)))[0]
        return self.out(self.drop(last_states(states, batch.real)))


def train(source: Space | Trained, task: Corpus, labels: Labels, recipe: NetworkRecipe, progress: Progress) -> Trained:
    network, learned = Classifier(recipe, _features(source, task), labels), np.flatnonzero(~labels.is_test)
    true = torch.tensor(labels.table, dtype=torch.float32)
    loss = nn.BCEWithLogitsLoss() if labels.is_multilabel else nn.CrossEntropyLoss()
    lengths = network.features.texts.lengths[learned].clip(min=1)
    fit(network, lambda batch: loss(network(learned[batch]), true[learned[batch]]), lengths, progress)
    return Trained(recipe, network.arrays(), {"labels": labels.names})


def predict(trained: Trained, source: Space | Trained, task: Corpus, labels: Labels, progress: Progress) -> np.ndarray:
    """The test texts' labels, as a Boolean table."""
    network = Classifier(trained.recipe, _features(source, task), labels).restored(trained)
    tested = np.flatnonzero(labels.is_test)
    lengths = network.features.texts.lengths[tested]
    return decided(answers(lambda batch: network(tested[batch]).sigmoid(), lengths, progress, "Classifying"), labels)
