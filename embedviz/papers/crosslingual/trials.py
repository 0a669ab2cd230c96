"""Trials that train two languages apart, align them, and score the result."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from embedviz.analysis.alignment import Alignment, AlignmentSettings, align
from embedviz.analysis.samples import Sample, mean_sample
from embedviz.analysis.space import Space
from embedviz.jobs.job import Job
from embedviz.jobs.task import Task
from embedviz.papers.crosslingual.transfer import Splits, transfer
from embedviz.progress import Progress
from embedviz.studies.study import Metric, Outcome, Trial
from embedviz.tasks.alignment import DictionaryTask
from embedviz.tasks.cached import Parts
from embedviz.tasks.corpora import CorpusRef
from embedviz.tasks.tagging import WordClasses
from embedviz.tasks.training import Training
from embedviz.training.vocabulary import vocabulary_size

BY_CLASS = {kind: f"mrr, {kind}s" for kind in ("noun", "verb", "adjective")}
FREQUENT, RARE = "mrr, frequent words", "mrr, rare words"
METRICS = {
    "mrr": Metric(
        "Mean reciprocal rank: 1 if a right translation comes first among all target words, 1/2 if second, and so on."
    ),
    **{f"p@{k}": Metric(f"The share of held-out words with a right translation in the first {k}.") for k in (1, 5, 10)},
    FREQUENT: Metric("On the more frequent third of the held-out words."),
    RARE: Metric("On the rarest third."),
    **dict.fromkeys(BY_CLASS.values(), Metric()),
}
KNOWN = "known words"


@dataclass(frozen=True)
class Pairing:
    """Two models, and how they are aligned."""

    source: Training
    target: Training
    dictionary: DictionaryTask
    settings: AlignmentSettings

    def inputs(self, job: Job[Any]) -> tuple[Space, Space, Sequence[Sequence[str]], AlignmentSettings]:
        """The arguments of `align`."""
        source, target, dictionary = job.need_all([self.source, self.target, self.dictionary], "Training")
        return source.space(), target.space(), dictionary.pairs, self.settings

    def outcome(self, job: Job[Any], measure: Callable[..., Outcome], *arguments: object) -> Outcome:
        """Runs `measure(source, target, alignment, *arguments)` on a worker."""
        return job.compute(_align_and_measure, self.inputs(job), measure, arguments, lane="anywhere")


def _align_and_measure(inputs: Any, measure: Callable[..., Outcome], arguments: Any, _progress: Progress) -> Outcome:
    return measure(*inputs[:2], align(*inputs), *arguments)


@dataclass(frozen=True)
class TranslationTrial(Trial):
    pairing: Pairing
    condition: str
    metrics: Sequence[str]
    classes: WordClasses | None = None  # the source's, for the scores by part of speech

    def outcome(self, job: Job[Any]) -> Outcome:
        classes = job.need(self.classes) if self.classes else {}
        return self.pairing.outcome(job, _translation, self.condition, self.metrics, classes)


def _translation(
    source: Space, _target: Space, alignment: Alignment, condition: str, metrics: list[str], classes: dict[str, str]
) -> Outcome:
    third = np.arange(len(alignment.tested)) * 3 // len(alignment.tested)
    kinds = np.array([classes.get(source.words[row], "") for row in alignment.tested])
    groups = {FREQUENT: third == 0, RARE: third == 2} | {metric: kinds == kind for kind, metric in BY_CLASS.items()}
    samples = alignment.samples()
    for metric, chosen in groups.items():
        if chosen.any():
            samples[metric] = mean_sample(np.where(chosen, 1 / alignment.ranks, np.nan))
    return Outcome({(condition, metric): sample for metric, sample in samples.items() if metric in metrics})


@dataclass(frozen=True)
class TransferTrial(Trial):
    pairing: Pairing
    conditions: Mapping[str, str]  # for the "source", the "target" and, if it is wanted, the "majority"
    tasks: Sequence[Task[Splits]]

    def outcome(self, job: Job[Any]) -> Outcome:
        splits = {task.title: job.need(task) for task in self.tasks}
        return self.pairing.outcome(job, _transfer, self.conditions, splits)


def _transfer(
    source: Space, target: Space, alignment: Alignment, conditions: dict[str, str], tasks: dict[str, Splits]
) -> Outcome:
    samples: dict[tuple[str, str], Sample] = {}
    for name, splits in tasks.items():
        found = transfer(source, target, alignment, splits)
        samples |= {(condition, name): found[role] for role, condition in conditions.items()}
        samples |= {(conditions[role], f"{name}, {KNOWN}"): found[f"{role} known"] for role in ("source", "target")}
    return Outcome(samples)


@dataclass(frozen=True)
class SharedDictionary(DictionaryTask):
    """Only the pairs that all these corpora have, so that conditions are fitted and tested on the same words."""

    whole: DictionaryTask
    sources: Sequence[CorpusRef]
    targets: Sequence[CorpusRef]
    min_count: int

    @property
    def title(self) -> str:
        return self.whole.title

    def compute(self, job: Job[Any]) -> Parts:
        def shared_words(corpora: Sequence[CorpusRef]) -> set[str]:
            texts = map(job.need, corpora)
            return set.intersection(*(set(text.words[: vocabulary_size(text, self.min_count)]) for text in texts))

        left, right = shared_words(self.sources), shared_words(self.targets)
        return {"pairs": [(a, b) for a, b in job.need(self.whole).pairs if a.lower() in left and b.lower() in right]}
