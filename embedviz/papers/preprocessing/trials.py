"""The study's trials: one classifier for each task, on one model's vectors or on none."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from embedviz.analysis.samples import Sample, f1_sample
from embedviz.analysis.space import Space
from embedviz.jobs.job import Job
from embedviz.neural.recipe import NetworkRecipe, Trained, vocabulary_of
from embedviz.papers.preprocessing import classifier
from embedviz.papers.preprocessing.conditions import MAJORITY, SHUFFLED, TFIDF, Steps, f1_metric
from embedviz.papers.preprocessing.corpora import LabelledCorpus
from embedviz.papers.preprocessing.networks import BertTraining, ClassifierInput, Embedding, LstmTraining
from embedviz.papers.preprocessing.splits import Labels, labels_of
from embedviz.progress import Progress, Update
from embedviz.studies.study import Metric, Outcome, Trial
from embedviz.studies.verdicts import Cell
from embedviz.tasks.corpora import Preprocessed
from embedviz.text.corpus import Corpus

LOSSES = {
    "BERT's loss": Metric("In nats, on hidden words of held-out text. Lower is better."),
    "Unigram loss": Metric("The same, from the words' frequencies alone."),
}


@dataclass(frozen=True)
class BaselineTrial(Trial):
    tasks: tuple[LabelledCorpus, ...]

    @property
    def seconds(self) -> float:
        return 15 + 2 * len(self.tasks)

    def outcome(self, job: Job[Any]) -> Outcome:
        return job.compute(_score_baselines, {task.title: job.need(task).without_text() for task in self.tasks})


@dataclass(frozen=True)
class ClassifierTrial(Trial):
    """Its details give, for each condition and task, the share of the tokens that have a vector."""

    embedding: Embedding
    text_steps: Mapping[str, Steps]  # by condition, the steps that the classifier's texts go through
    tasks: tuple[LabelledCorpus, ...]
    lstm: NetworkRecipe | None  # without one, the classifier is linear

    @property
    def seconds(self) -> float:
        reading = 11 if isinstance(self.embedding, BertTraining) else 1
        classifying = self.lstm.seconds + 2 if self.lstm else 0.5
        return reading + classifying * len(self.tasks) * len(self.text_steps)

    def outcome(self, job: Job[Any]) -> Outcome:
        samples: dict[Cell, Sample] = {}
        known: dict[str, dict[str, float]] = {condition: {} for condition in self.text_steps}
        for (condition, steps), task in product(self.text_steps.items(), self.tasks):
            shuffle_seed = self.seed if condition == SHUFFLED else None
            wanted = ClassifierInput(self.embedding, Preprocessed(task, steps), shuffle_seed)
            source, texts, labels = data = wanted.data(job)
            if self.lstm:
                predicted = job.compute(LstmTraining.predict, job.need(LstmTraining(self.lstm, wanted)), *data)
            else:
                predicted = job.compute(_predict_linearly, *data)
            samples |= _f1_samples(condition, task.title, predicted, labels)
            known[condition][task.title] = classifier.known_share(vocabulary_of(source), texts)
        if isinstance(source, Trained):  # BERT's losses stand under the first of the conditions that share it.
            for column, loss in enumerate(LOSSES, 1):
                samples[next(iter(self.text_steps)), loss] = Sample("mean", source.held_out[:, [0, column]])
        return Outcome(samples, known)


def _predict_linearly(source: Space | Trained, texts: Corpus, labels: Labels, progress: Progress) -> np.ndarray:
    progress(Update("Classifying"))
    if isinstance(source, Space):
        return classifier.predict_from_vectors(classifier.text_vectors(source, texts), labels)
    from embedviz.papers.preprocessing.lstm import mean_features

    return classifier.predict_from_vectors(mean_features(source, texts, progress), labels)


def _score_baselines(tasks: dict[str, Corpus], progress: Progress) -> Outcome:
    samples: dict[Cell, Sample] = {}
    for task, texts in tasks.items():
        progress(Update(f"Classifying {task}"))
        labels = labels_of(texts)
        samples |= _f1_samples(MAJORITY, task, classifier.predict_majority(labels), labels)
        samples |= _f1_samples(TFIDF, task, classifier.predict_from_tfidf(texts, labels), labels)
    return Outcome(samples)


def _f1_samples(condition: str, task: str, predicted: np.ndarray, labels: Labels) -> dict[Cell, Sample]:
    true = labels.table[labels.is_test]
    return {(condition, f1_metric(task, weighted)): f1_sample(predicted, true, weighted) for weighted in (True, False)}
