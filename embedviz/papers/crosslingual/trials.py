"""Trials that train two languages apart, align them, and score the result."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from embedviz.analysis.alignment import Aligning, Alignment, align
from embedviz.analysis.parallel import Documents, transfer
from embedviz.analysis.samples import Sample, mean_sample
from embedviz.analysis.space import Space
from embedviz.catalogue import bibles
from embedviz.catalogue.datasets import Dataset, dataset, datasets
from embedviz.files.dictionaries import Dictionary
from embedviz.files.units import Units
from embedviz.jobs.scheduler import Job, Task
from embedviz.papers.crosslingual.transfer_sets import read_transfer_task
from embedviz.progress import Progress
from embedviz.store.models import model_task
from embedviz.studies.study import Metric, Options, Outcome, Trial
from embedviz.tasks.cached import derived_task
from embedviz.tasks.corpora import CorpusRef, corpus_task, download_task, load_corpus
from embedviz.tasks.tagging import classes_task
from embedviz.text.corpus import Corpus, build_corpus
from embedviz.text.steps import DEFAULT_STEPS, preprocess
from embedviz.text.syntax import TAGGED_LANGUAGES
from embedviz.training.recipe import Recipe
from embedviz.training.vocabulary import vocabulary_size

PROTOCOL = {"dim": 64, "epochs": 8, "learning_rate": 0.05, "subsample": 1e-3}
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
Side = tuple[CorpusRef, Recipe]


def side(
    options: Options, corpus: CorpusRef, window: int, seed: int, is_target: bool = False, more_epochs: int = 1
) -> Side:
    """The two languages never share a seed, which would start their equally frequent words at the same points."""
    recipe = options.recipe(corpus, "skipgram", PROTOCOL, window=window, fixed_window=True, seed=seed + 100 * is_target)
    return corpus, replace(recipe, epochs=recipe.epochs * more_epochs)


@dataclass(frozen=True)
class Pairing:
    source: Side
    target: Side
    dictionary: Task[Dictionary]
    how: Aligning

    def trial(self, inputs: list[object], score: Callable[..., Outcome], more: Callable[[Job[Any]], object]) -> Trial:
        """`score(source, target, alignment, more(job))` runs on a worker."""

        def make(job: Job[Any]) -> Outcome:
            *models, dictionary = job.need_all(
                [model_task(*self.source), model_task(*self.target), self.dictionary], "Training"
            )
            return job.compute(
                _align_and,
                score,
                *(model.space() for model in models),
                dictionary.pairs,
                self.how,
                more(job),
                lane="anywhere",
            )

        keys = [self.source[1].key, self.target[1].key, self.dictionary.key, repr(self.how)]
        data = [entry.name for entry in datasets("dictionary") if entry.title == self.dictionary.title]
        return Trial(self.source[1].seed, [*keys, *inputs], make, [self.source, self.target], data=data)

    def translation_trial(self, condition: str, metrics: list[str]) -> Trial:
        corpus = self.source[0]
        tagged = corpus.language in TAGGED_LANGUAGES and any(metric in metrics for metric in BY_CLASS.values())
        return self.trial(
            [condition, metrics],
            _translation,
            lambda job: (condition, metrics, job.need(classes_task(corpus)) if tagged else {}),
        )

    def transfer_trial(self, conditions: dict[str, str], tasks: dict[str, Task[list[Documents]]]) -> Trial:
        """`conditions` names those of the "source", the "target" and the "majority"."""
        inputs: list[object] = [conditions, {name: task.key for name, task in tasks.items()}]
        return self.trial(
            inputs, _transfer, lambda job: (conditions, {name: job.need(task) for name, task in tasks.items()})
        )


def _align_and(
    score: Callable[..., Outcome], source: Space, target: Space, pairs: list[Any], how: Aligning, more: Any, _: Progress
) -> Outcome:
    return score(source, target, align(source, target, pairs, how), *more)


def _translation(
    source: Space, _target: Space, alignment: Alignment, condition: str, metrics: list[str], classes: dict[str, str]
) -> Outcome:
    third = np.arange(len(alignment.tested)) * 3 // len(alignment.tested)
    kinds = np.array([classes.get(source.words[row], "") for row in alignment.tested])
    groups = {FREQUENT: third == 0, RARE: third == 2} | {metric: kinds == kind for kind, metric in BY_CLASS.items()}
    parts = {
        metric: mean_sample(np.where(chosen, 1 / alignment.ranks, np.nan))
        for metric, chosen in groups.items()
        if chosen.any()
    }
    return Outcome(
        {(condition, name): sample for name, sample in (alignment.samples() | parts).items() if name in metrics}
    )


def _transfer(
    source: Space, target: Space, alignment: Alignment, conditions: dict[str, str], tasks: dict[str, list[Documents]]
) -> Outcome:
    samples: dict[tuple[str, str], Sample] = {}
    for name, documents in tasks.items():
        found = transfer(source, target, alignment, documents)
        samples |= {(condition, name): found[role] for role, condition in conditions.items()}
        samples |= {(conditions[role], f"{name}, {KNOWN}"): found[f"{role} known"] for role in ("source", "target")}
    return Outcome(samples)


def shared_dictionary(dictionary: Task[Dictionary], sources: list[Side], targets: list[Side]) -> Task[Dictionary]:
    """Only the pairs that all these corpora have, so that conditions are fitted and tested on the same words."""

    def make(job: Job[Any]) -> dict[str, Any]:
        def vocabulary(sides: list[Side]) -> set[str]:
            texts = [(job.need(corpus_task(corpus)), recipe.min_count) for corpus, recipe in sides]
            return set.intersection(*(set(text.words[: vocabulary_size(text, least)]) for text, least in texts))

        left, right, whole = vocabulary(sources), vocabulary(targets), job.need(dictionary)
        return whole._replace(
            pairs=[(a, b) for a, b in whole.pairs if a.lower() in left and b.lower() in right]
        )._asdict()

    inputs = [dictionary.key, [(corpus.key, recipe.min_count) for corpus, recipe in [*sources, *targets]]]
    return derived_task(dictionary.title, "dictionaries", inputs, make, Dictionary)


def division_task(source: CorpusRef, target: CorpusRef) -> Task[list[Documents]]:
    """Which division of the Bible a chapter is from. Every fourth chapter is for testing."""

    def run(job: Job[Any]) -> list[Documents]:
        from scipy.sparse import csr_array

        job.need_all([corpus_task(source), corpus_task(target)], "Getting the two Bibles")
        _, firsts, chapter = np.unique(job.need(_chapters_task()), return_index=True, return_inverse=True)
        gathering = csr_array((np.ones(len(chapter)), (chapter, np.arange(len(chapter)))))
        tested, documents = np.arange(len(firsts)) % 4 == 0, []
        for ref, chosen in ((source, ~tested), (source, tested), (target, tested)):
            words, counts, labels = _documents(load_corpus(ref.key, DEFAULT_STEPS))
            documents.append(Documents(words, gathering[chosen] @ counts, labels[firsts[chosen]]))
        return documents

    return Task(f"divisions {source.key} {target.key}", "The Bible's chapters", run)


def catalogue_task(entry: Dataset, language: str) -> Task[list[Documents]]:
    def run(job: Job[Any]) -> list[Documents]:
        parts = zip(
            read_transfer_task(entry.name, job.need(download_task(entry)), language),
            ("en", "en", language),
            strict=True,
        )
        return [_documents(preprocess(build_corpus(Units(*part), code), DEFAULT_STEPS)) for part, code in parts]

    return Task(f"labelled {entry.name} {language}", entry.title, run)


def _documents(corpus: Corpus) -> Documents:
    """Its sources are the labels."""
    return Documents(corpus.words, corpus.unit_counts(), np.array(corpus.source_names)[corpus.sources])


def _chapters_task() -> Task[np.ndarray]:
    def make(job: Job[Any]) -> dict[str, Any]:
        return {"chapters": np.array(bibles.chapters(job.need(download_task(dataset("bible-en")))))}

    return derived_task("The Bible's chapters", "dictionaries", ["chapters"], make, lambda chapters: chapters)
