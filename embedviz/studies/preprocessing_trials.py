"""The preprocessing study's trials: one classifier for each task, on one model's vectors or on none."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from embedviz.analysis import classifier
from embedviz.analysis.model import Model
from embedviz.analysis.samples import Sample, f1_sample
from embedviz.analysis.space import Space
from embedviz.analysis.splits import Labels, labels_of
from embedviz.neural import check_torch
from embedviz.neural.recipe import NetworkRecipe, Trained, vocabulary_of
from embedviz.progress import Progress, Update
from embedviz.studies.networks import seconds_for
from embedviz.studies.study import Metric, Outcome, Trial
from embedviz.studies.verdicts import Cell, Claim, average, score
from embedviz.text.corpus import Corpus
from embedviz.text.steps import steps_revision
from embedviz.training.recipe import Recipe, trainer_version
from embedviz.workspace.corpora import CorpusRef, corpus_task, preprocessed_task
from embedviz.workspace.jobs import Job
from embedviz.workspace.labelled import LabelledTask
from embedviz.workspace.models import model_task
from embedviz.workspace.networks import in_neural, network_task

MAJORITY, TFIDF, SHUFFLED = "Commonest label", "Word counts (TF-IDF)", "Shuffled labels"
LOSSES = {
    "BERT's loss": Metric("In nats, on hidden words of held-out text. Lower is better."),
    "Unigram loss": Metric("The same, from the words' frequencies alone."),
}
Steps = tuple[str, ...]


def metric(task: str, weighted: bool = True) -> str:
    return f"{task}: {'weighted' if weighted else 'macro'} F1"


class Source(NamedTuple):
    """What a classifier reads its texts through: word vectors, or a BERT."""

    key: str
    dim: int
    get: Callable[[Job[Any]], Space | Trained]
    trains: Sequence[tuple[CorpusRef, Recipe]] = ()
    seconds: float = 0.0


def trained_source(corpus: CorpusRef, recipe: Recipe) -> Source:
    return Source(recipe.key, recipe.dim, lambda job: job.need(model_task(corpus, recipe)).space(), [(corpus, recipe)])


def given_source(model: Model) -> Source:
    return Source(model.key, model.vectors.shape[1], lambda _job: model.space())


def bert_source(corpus: CorpusRef, steps: Steps, recipe: NetworkRecipe) -> Source:
    text = preprocessed_task(corpus, steps)
    task = network_task("bert", recipe, [text.key, trainer_version(steps)], lambda job: [job.need(text).without_text()])
    return Source(task.key, recipe.width, lambda job: job.need(task), seconds=seconds_for(recipe, task) + 10)


def bert_check(conditions: list[str]) -> Claim:
    own, unigram = (average(score(condition, loss) for condition in conditions) for loss in LOSSES)
    text = "Our check: BERT guesses hidden words better than their frequencies do."
    return Claim(text, [unigram - own], "Held-out loss, with basic cleaning: unigram − BERT")


def baseline_trial(tasks: Sequence[LabelledTask]) -> Trial:
    def make(job: Job[Any]) -> Outcome:
        return job.compute(
            _score_baselines, {task.title: job.need(corpus_task(task.texts)).without_text() for task in tasks}
        )

    return Trial(0, ["baselines", _names(tasks)], make, seconds=15 + 2 * len(tasks))


def classifier_trial(
    source: Source, seed: int, lstm: NetworkRecipe | None, readings: Mapping[str, Steps], tasks: Sequence[LabelledTask]
) -> Trial:
    """`readings` gives, for each condition, the steps that the classifier's texts go through.

    The details are the share of each task's tokens that have a vector.
    """
    if lstm:
        check_torch(lstm.title)

    def make(job: Job[Any]) -> Outcome:
        features = source.get(job)
        samples: dict[Cell, Sample] = {}
        known: dict[str, dict[str, float]] = {}
        for (condition, steps), task in product(readings.items(), tasks):
            texts = job.need(preprocessed_task(task.texts, steps)).without_text()
            labels = classifier.shuffled(labels_of(texts), seed) if condition == SHUFFLED else labels_of(texts)
            if lstm:
                inputs = [source.key, task.texts.key, steps, trainer_version(steps), condition == SHUFFLED]
                predicted = _by_lstm(job, lstm, inputs, features, texts, labels)
            else:
                predicted = job.compute(_by_ridge, features, texts, labels)
            samples |= _f1_samples(condition, task.title, predicted, labels)
            known.setdefault(condition, {})[task.title] = classifier.known_share(vocabulary_of(features), texts)
        if isinstance(features, Trained):  # under the first condition, whose corpus it learned
            for column, loss in enumerate(LOSSES, 1):
                samples[next(iter(readings)), loss] = Sample("mean", features.held_out[:, [0, column]])
        return Outcome(samples, known)

    inputs: list[object] = ["classifier", source.key, readings, _names(tasks), *([asdict(lstm)] if lstm else [])]
    inputs += [revision for steps in readings.values() if (revision := steps_revision(steps))]
    each = seconds_for(lstm) + 2 if lstm else 0.5
    return Trial(seed, inputs, make, source.trains, 1 + source.seconds + each * len(tasks) * len(readings))


def _names(tasks: Sequence[LabelledTask]) -> list[tuple[str, str]]:
    return [(task.title, task.texts.key) for task in tasks]


def _by_lstm(job: Job[Any], recipe: NetworkRecipe, inputs: list[object], *data: object) -> np.ndarray:
    trained = job.need(network_task("classifying", recipe, inputs, lambda _job: data))
    return job.compute(in_neural, "classifying.predict", trained, *data)


def _by_ridge(features: Space | Trained, texts: Corpus, labels: Labels, progress: Progress) -> np.ndarray:
    progress(Update("Classifying"))
    if isinstance(features, Trained):
        return classifier.predict_from_vectors(
            in_neural("classifying.mean_features", features, texts, progress), labels
        )
    return classifier.predict_from_vectors(classifier.text_vectors(features, texts), labels)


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
