"""Trials that train one model and score its spaces, which is all that most studies need."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from embedviz.analysis import benchmarks
from embedviz.analysis.samples import Sample
from embedviz.analysis.space import Space
from embedviz.analysis.word_classes import class_agreement
from embedviz.catalogue.datasets import Dataset
from embedviz.files.benchmarks import Benchmark, Pairs
from embedviz.files.user_file import UserFile
from embedviz.jobs.job import Job
from embedviz.jobs.task import Task
from embedviz.progress import Progress
from embedviz.studies.study import Metric, Outcome, Trial
from embedviz.tasks.corpora import CorpusRef
from embedviz.tasks.evaluation import Benchmarks
from embedviz.tasks.tagging import TAGGED_WORDS, WordClasses
from embedviz.tasks.training import Training
from embedviz.text.syntax import TAGGED_LANGUAGES

CLASS_AGREEMENT = "Part-of-speech agreement"
Measure = Callable[..., dict[str, Sample]]


class Scorer(NamedTuple):
    """`measure(space, *arguments)` runs on a worker, and gives samples by metric. A Task is passed as its result."""

    metrics: dict[str, Metric]
    measure: Measure
    arguments: tuple[object, ...] = ()


@dataclass(frozen=True)
class ModelTrial(Trial):
    training: Training
    parts: Mapping[str, str | None]  # for each condition, which of the model's spaces it is
    scorers: Sequence[Scorer]

    def outcome(self, job: Job[Any]) -> Outcome:
        calls = [
            (scorer.measure, [job.need(each) if isinstance(each, Task) else each for each in scorer.arguments])
            for scorer in self.scorers
        ]
        model = job.need(self.training)
        spaces = {condition: model.space(part) for condition, part in self.parts.items()}
        return job.compute(_score, spaces, calls, lane="anywhere")


def model_trial(training: Training, parts: Mapping[str, str | None], scorers: Sequence[Scorer]) -> ModelTrial:
    return ModelTrial(training.recipe.seed, training, parts, scorers)


def _score(spaces: dict[str, Space], calls: list[tuple[Measure, list[object]]], _progress: Progress) -> Outcome:
    return Outcome(
        {
            (condition, metric): sample
            for condition, space in spaces.items()
            for measure, arguments in calls
            for metric, sample in measure(space, *arguments).items()
        }
    )


def metrics_of(scorers: Sequence[Scorer]) -> dict[str, Metric]:
    return {name: metric for scorer in scorers for name, metric in scorer.metrics.items()}


def benchmark_scorer(
    entries: Sequence[Dataset], files: Sequence[UserFile], language: str, rule: str = "3cosadd"
) -> Scorer:
    """Catalogue benchmarks, and the user's own word pairs or analogies."""
    tests = Benchmarks(tuple(entries), tuple(files), language)
    rated = Metric("Spearman ρ between cosines and people's ratings.", 0)
    solved = Metric("The share of analogies solved.")
    metrics = {entry.name: solved if entry.kind == "analogy" else rated for entry in entries}
    metrics |= {benchmark.name: rated if isinstance(benchmark, Pairs) else solved for benchmark in tests.own}
    return Scorer(metrics, _benchmark_samples, (tests, rule))


def _benchmark_samples(space: Space, tests: list[Benchmark], rule: str) -> dict[str, Sample]:
    return {benchmark.name: benchmarks.score(space, benchmark, rule) for benchmark in tests}


def class_scorers(corpus: CorpusRef) -> list[Scorer]:
    """One scorer, or none for a language that has no tagger."""
    about = f"Among the {TAGGED_WORDS:,} commonest words, the share of a word's ten neighbours that have its part of speech."
    scorer = Scorer({CLASS_AGREEMENT: Metric(about)}, _class_samples, (WordClasses(corpus),))
    return [scorer] if corpus.language in TAGGED_LANGUAGES else []


def _class_samples(space: Space, classes: dict[str, str]) -> dict[str, Sample]:
    return {CLASS_AGREEMENT: class_agreement(space, classes)}
