"""Trials that train one model and score its spaces, which is all that most studies need."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from embedviz.analysis import benchmarks
from embedviz.analysis.samples import Sample
from embedviz.analysis.space import Space
from embedviz.analysis.word_classes import class_agreement
from embedviz.files.benchmarks import Benchmark, Pairs, read_user_benchmark
from embedviz.catalogue.datasets import Dataset
from embedviz.files.user_file import UserFile
from embedviz.progress import Progress
from embedviz.studies.study import Metric, Outcome, Trial
from embedviz.text.syntax import TAGGED_LANGUAGES
from embedviz.training.recipe import Recipe, digest
from embedviz.tasks.comparison import load_benchmarks
from embedviz.tasks.corpora import CorpusRef
from embedviz.jobs.scheduler import Job
from embedviz.store.models import model_task
from embedviz.tasks.tagging import TAGGED_WORDS, classes_task

CLASS_AGREEMENT = "Part-of-speech agreement"


class Scorer(NamedTuple):
    """`function(space, *arguments(job))` gives samples by metric. It runs on a worker."""

    inputs: Sequence[object]
    metrics: dict[str, Metric]
    function: Callable[..., dict[str, Sample]]
    arguments: Callable[[Job[Any]], Sequence[object]] = lambda _job: ()
    data: Sequence[str] = ()  # the catalogue's names for what it reads


def model_trial(corpus: CorpusRef, recipe: Recipe, parts: Mapping[str, str | None], scorers: Sequence[Scorer]) -> Trial:
    """`parts` says which of the model's spaces each condition is."""

    def make(job: Job[Any]) -> Outcome:
        calls = [(scorer.function, scorer.arguments(job)) for scorer in scorers]
        model = job.need(model_task(corpus, recipe))
        spaces = {condition: model.space(part) for condition, part in parts.items()}
        return job.compute(_score, spaces, calls, lane="anywhere")

    inputs, data = [scorer.inputs for scorer in scorers], [name for scorer in scorers for name in scorer.data]
    return Trial(recipe.seed, [recipe.key, parts, inputs], make, [(corpus, recipe)], data=data)


def _score(spaces: dict[str, Space], calls: list[tuple[Callable[..., dict[str, Sample]], Any]], _: Progress) -> Outcome:
    return Outcome(
        {
            (condition, metric): sample
            for condition, space in spaces.items()
            for function, arguments in calls
            for metric, sample in function(space, *arguments).items()
        }
    )


def metrics_of(scorers: Sequence[Scorer]) -> dict[str, Metric]:
    return {name: metric for scorer in scorers for name, metric in scorer.metrics.items()}


def benchmark_scorer(entries: list[Dataset], tests: Sequence[UserFile], language: str, rule: str = "3cosadd") -> Scorer:
    """Catalogue benchmarks, and the user's own word pairs or analogies."""
    own = [benchmark for file in tests for benchmark in read_user_benchmark(file, language)]
    rated, solved = (
        Metric("Spearman ρ between cosines and people's ratings.", 0),
        Metric("The share of analogies solved."),
    )
    metrics = {entry.name: solved if entry.kind == "analogy" else rated for entry in entries}
    metrics |= {benchmark.name: rated if isinstance(benchmark, Pairs) else solved for benchmark in own}
    listed = [entry.name for entry in entries]
    inputs = ["benchmarks", listed, digest(own), rule]
    return Scorer(
        inputs, metrics, _benchmark_samples, lambda job: ([*load_benchmarks(job, entries), *own], rule), listed
    )


def _benchmark_samples(space: Space, tests: list[Benchmark], rule: str) -> dict[str, Sample]:
    return {benchmark.name: benchmarks.score(space, benchmark, rule) for benchmark in tests}


def class_scorers(corpus: CorpusRef) -> list[Scorer]:
    """None for a language that has no tagger."""
    about = f"Among the {TAGGED_WORDS:,} commonest words, the share of a word's ten neighbours that have its part of speech."
    scorer = Scorer(
        ["classes"], {CLASS_AGREEMENT: Metric(about)}, _class_samples, lambda job: [job.need(classes_task(corpus))]
    )
    return [scorer] if corpus.language in TAGGED_LANGUAGES else []


def _class_samples(space: Space, classes: dict[str, str]) -> dict[str, Sample]:
    return {CLASS_AGREEMENT: class_agreement(space, classes)}
