"""The preprocessing study's trials: one classifier for each task, on one model's vectors or on none."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from embedviz.analysis import classifier
from embedviz.analysis.model import Model
from embedviz.analysis.samples import Sample, f1_sample
from embedviz.analysis.space import Space
from embedviz.analysis.splits import Labels, labels_of
from embedviz.progress import Progress, Update
from embedviz.studies.study import Outcome, Trial
from embedviz.studies.verdicts import Cell
from embedviz.text.corpus import Corpus
from embedviz.training.recipe import Recipe
from embedviz.workspace.corpora import CorpusRef, preprocessed_task
from embedviz.workspace.jobs import Job
from embedviz.workspace.labelled import LabelledTask
from embedviz.workspace.models import model_task

MAJORITY, TFIDF, SHUFFLED = "Commonest label", "Word counts (TF-IDF)", "Shuffled labels"
Steps = tuple[str, ...]


def metric(task: str, weighted: bool = True) -> str:
    return f"{task}: {'weighted' if weighted else 'macro'} F1"


def trained_trial(
    corpus: CorpusRef, recipe: Recipe, readings: Mapping[str, Steps], tasks: Sequence[LabelledTask]
) -> Trial:
    """`readings` gives, for each condition, the steps that the classifier's texts go through."""
    trial = _vectors_trial(recipe.seed, recipe.key, lambda job: job.need(model_task(corpus, recipe)), readings, tasks)
    return trial._replace(trains=[(corpus, recipe)])


def pretrained_trial(condition: str, model: Model, tasks: Sequence[LabelledTask]) -> Trial:
    return _vectors_trial(0, model.key, lambda _job: model, {condition: model.vocabulary.steps}, tasks)


def baseline_trial(tasks: Sequence[LabelledTask]) -> Trial:
    def make(job: Job[Any]) -> Outcome:
        return job.compute(_score_baselines, _texts(job, tasks, ()))

    return Trial(0, ["baselines", _names(tasks)], make, seconds=15 + 2 * len(tasks))


def _vectors_trial(
    seed: int,
    key: str,
    get_model: Callable[[Job[Any]], Model],
    readings: Mapping[str, Steps],
    tasks: Sequence[LabelledTask],
) -> Trial:
    def make(job: Job[Any]) -> Outcome:
        space = get_model(job).space()
        texts = {condition: _texts(job, tasks, steps) for condition, steps in readings.items()}
        return job.compute(_score_vectors, space, texts, seed)

    return Trial(seed, ["classifier", key, readings, _names(tasks)], make, seconds=1 + 0.5 * len(tasks) * len(readings))


def _names(tasks: Sequence[LabelledTask]) -> list[tuple[str, str]]:
    return [(task.title, task.texts.key) for task in tasks]


def _texts(job: Job[Any], tasks: Sequence[LabelledTask], steps: Steps) -> dict[str, Corpus]:
    return {task.title: job.need(preprocessed_task(task.texts, steps)).without_text() for task in tasks}


def _score_vectors(space: Space, readings: dict[str, dict[str, Corpus]], seed: int, progress: Progress) -> Outcome:
    """The details are the share of each task's tokens that have a vector."""
    samples: dict[Cell, Sample] = {}
    for condition, tasks in readings.items():
        for task, texts in tasks.items():
            progress(Update(f"Classifying {task}"))
            labels = classifier.shuffled(labels_of(texts), seed) if condition == SHUFFLED else labels_of(texts)
            predicted = classifier.predict_from_vectors(classifier.text_vectors(space, texts), labels)
            samples |= _f1_samples(condition, task, predicted, labels)
    known = {
        condition: {task: classifier.known_share(space, texts) for task, texts in tasks.items()}
        for condition, tasks in readings.items()
    }
    return Outcome(samples, known)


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
    return {(condition, metric(task, weighted)): f1_sample(predicted, true, weighted) for weighted in (True, False)}
