"""BERT and the LSTM classifier as tasks. Only the functions that run on a worker import PyTorch."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from embedviz.analysis.model import Model
from embedviz.analysis.space import Space
from embedviz.jobs.job import Job
from embedviz.neural.recipe import Trained
from embedviz.papers.preprocessing.classifier import shuffled
from embedviz.papers.preprocessing.splits import Labels, labels_of
from embedviz.tasks.corpora import Preprocessed
from embedviz.tasks.networks import NetworkTraining
from embedviz.tasks.training import Training
from embedviz.text.corpus import Corpus


@dataclass(frozen=True)
class BertTraining(NetworkTraining):
    text: Preprocessed

    def data(self, job: Job[Any]) -> tuple[Corpus]:
        return (job.need(self.text).without_text(),)

    @staticmethod
    def train(*arguments: Any) -> Trained:
        from embedviz.papers.preprocessing import bert

        return bert.train(*arguments)


Embedding = Model | Training | BertTraining


@dataclass(frozen=True)
class ClassifierInput:
    embedding: Embedding
    texts: Preprocessed
    shuffle_seed: int | None  # given, the labels are shuffled

    def data(self, job: Job[Any]) -> tuple[Space | Trained, Corpus, Labels]:
        labels = labels_of(texts := job.need(self.texts).without_text())
        if self.shuffle_seed is not None:
            labels = shuffled(labels, self.shuffle_seed)
        return self._source(job), texts, labels

    def _source(self, job: Job[Any]) -> Space | Trained:
        if isinstance(self.embedding, BertTraining):
            return job.need(self.embedding)
        model = job.need(self.embedding) if isinstance(self.embedding, Training) else self.embedding
        return model.space()


@dataclass(frozen=True)
class LstmTraining(NetworkTraining):
    input: ClassifierInput

    def data(self, job: Job[Any]) -> tuple[Space | Trained, Corpus, Labels]:
        return self.input.data(job)

    @staticmethod
    def train(*arguments: Any) -> Trained:
        from embedviz.papers.preprocessing import lstm

        return lstm.train(*arguments)

    @staticmethod
    def predict(*arguments: Any) -> np.ndarray:
        """Takes the trained network, the data and a Progress."""
        from embedviz.papers.preprocessing import lstm

        return lstm.predict(*arguments)
