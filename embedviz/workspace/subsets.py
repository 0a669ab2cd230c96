"""Corpora made from another."""

from collections.abc import Callable
from typing import Any

import numpy as np

from embedviz.errors import UserError
from embedviz.text import endings
from embedviz.text.corpus import Corpus
from embedviz.training.recipe import digest
from embedviz.workspace.corpora import CorpusRef, corpus_task
from embedviz.workspace.jobs import Job


def subset(
    parent: CorpusRef, title: str, words: int, rule: object, choose: Callable[[Corpus], np.ndarray]
) -> CorpusRef:
    """The units that `choose` picks. `rule` names that choice, for the key."""

    def make(job: Job[Any]) -> Corpus:
        corpus = job.need(corpus_task(parent))
        return corpus.selected(choose(corpus))

    return CorpusRef(digest([parent.key, rule]), title, parent.language, words, "derived", make)


def source_sizes(corpus: Corpus) -> dict[str, int]:
    """Each source's words, largest first."""
    sizes = np.bincount(corpus.sources, corpus.unit_word_counts, len(corpus.source_names))
    return {corpus.source_names[source]: int(sizes[source]) for source in np.argsort(-sizes, kind="stable")}


def source_sample(parent: CorpusRef, source: str, words: int) -> CorpusRef:
    """Random units of one source, until they hold this many words."""

    def choose(corpus: Corpus) -> np.ndarray:
        units = np.random.default_rng(0).permutation(
            np.flatnonzero(corpus.sources == corpus.source_names.index(source))
        )
        return np.sort(units[: np.searchsorted(np.cumsum(corpus.unit_word_counts[units]), words) + 1])

    return subset(parent, f"{source}, from {parent.title}", words, ["source", source, words], choose)


def with_whole_endings(parent: CorpusRef) -> CorpusRef:
    if parent.language != "ja":
        raise UserError(f"Sentence endings are joined in Japanese only, and {parent.title} is not marked as Japanese.")

    def make(job: Job[Any]) -> Corpus:
        return job.compute(endings.join_endings, job.need(corpus_task(parent)))

    key = digest([parent.key, "endings", endings.LONGEST, endings.FEWEST_USES])
    return CorpusRef(key, f"{parent.title}, endings kept whole", "ja", parent.words, "derived", make)
