"""Corpora made from another."""

from collections.abc import Callable
from typing import Any

import numpy as np

from embedviz.errors import UserError
from embedviz.text import endings
from embedviz.text.corpus import Corpus
from embedviz.training.recipe import digest
from embedviz.tasks.corpora import CorpusRef, corpus_task
from embedviz.jobs.scheduler import Job


def subset(
    parent: CorpusRef, title: str, words: int, rule: object, choose: Callable[[Corpus], np.ndarray]
) -> CorpusRef:
    """The units that `choose` picks. `rule` names that choice, for the key."""

    def make(job: Job[Any]) -> Corpus:
        corpus = job.need(corpus_task(parent))
        return corpus.selected(choose(corpus))

    return CorpusRef(digest([parent.key, rule]), title, parent.language, words, "derived", make, parent)


def source_sizes(corpus: Corpus) -> dict[str, int]:
    """Each source's words, largest first."""
    sizes = np.bincount(corpus.sources, corpus.unit_word_counts, len(corpus.source_names))
    return {corpus.source_names[source]: int(sizes[source]) for source in np.argsort(-sizes, kind="stable")}


def source_sample(parent: CorpusRef, source: str, words: int) -> CorpusRef:
    def choose(corpus: Corpus) -> np.ndarray:
        return _random_units(corpus, np.flatnonzero(corpus.sources == corpus.source_names.index(source)), words)

    return subset(parent, f"{source}, from {parent.title}", words, ["source", source, words], choose)


def random_sample(parent: CorpusRef, words: int) -> CorpusRef:
    title = f"{words:,} words of {parent.title}"
    return subset(
        parent, title, words, ["sample", words], lambda corpus: _random_units(corpus, np.arange(len(corpus)), words)
    )


def _random_units(corpus: Corpus, units: np.ndarray, words: int) -> np.ndarray:
    """Some of the units, until they hold this many words. A smaller sample is part of a larger one."""
    units = np.random.default_rng(0).permutation(units)
    return np.sort(units[: np.searchsorted(np.cumsum(corpus.unit_word_counts[units]), words) + 1])


def half(parent: CorpusRef, which: int) -> CorpusRef:
    """Alternate runs of 25 lines. Two corpora in step stay in step in the same half."""
    title = f"{parent.title}, half {which + 1}"
    return subset(
        parent,
        title,
        parent.words // 2,
        ["half", which],
        lambda corpus: np.flatnonzero(corpus.line_numbers // 25 % 2 == which),
    )


def with_whole_endings(parent: CorpusRef) -> CorpusRef:
    if parent.language != "ja":
        raise UserError(f"Sentence endings are joined in Japanese only, and {parent.title} is not marked as Japanese.")

    def make(job: Job[Any]) -> Corpus:
        return job.compute(endings.join_endings, job.need(corpus_task(parent)))

    key = digest([parent.key, "endings", endings.LONGEST, endings.FEWEST_USES])
    return CorpusRef(key, f"{parent.title}, endings kept whole", "ja", parent.words, "derived", make, parent)
