"""Corpora that are made from one other corpus."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from embedviz.errors import UserError
from embedviz.jobs.job import Job
from embedviz.keys import digest
from embedviz.tasks.corpora import CorpusRef, DerivedCorpus
from embedviz.text import endings
from embedviz.text.corpus import Corpus


@dataclass(frozen=True)
class ChildCorpus(DerivedCorpus):
    """It has its parent's title, language and size, unless it says otherwise."""

    parent: CorpusRef

    @property
    def title(self) -> str:
        return self.parent.title

    @property
    def language(self) -> str:
        return self.parent.language

    @property
    def words(self) -> int:
        return self.parent.words


@dataclass(frozen=True)
class RandomSample(ChildCorpus):
    """Random units, of one source or of all, until they hold `size` words. A smaller sample is part of a larger one."""

    size: int
    source: str | None = None

    @property
    def title(self) -> str:
        if self.source is None:
            return f"{self.size:,} words of {self.parent.title}"
        return f"{self.source}, from {self.parent.title}"

    @property
    def words(self) -> int:
        return self.size

    def make(self, job: Job[Any]) -> Corpus:
        corpus = job.need(self.parent)
        units = np.arange(len(corpus))
        if self.source is not None:
            units = units[corpus.sources == corpus.source_names.index(self.source)]
        units = np.random.default_rng(0).permutation(units)
        enough = np.searchsorted(np.cumsum(corpus.unit_word_counts[units]), self.size) + 1
        return corpus.selected(np.sort(units[:enough]))


@dataclass(frozen=True)
class Half(ChildCorpus):
    """Alternate runs of 25 lines. Two corpora in step stay in step in the same half."""

    which: int  # 0 or 1

    @property
    def title(self) -> str:
        return f"{self.parent.title}, half {self.which + 1}"

    @property
    def words(self) -> int:
        return self.parent.words // 2

    def make(self, job: Job[Any]) -> Corpus:
        corpus = job.need(self.parent)
        return corpus.selected(np.flatnonzero(corpus.line_numbers // 25 % 2 == self.which))


@dataclass(frozen=True)
class WholeEndings(ChildCorpus):
    """Japanese text in which each common sentence ending is one token."""

    def __post_init__(self) -> None:
        if self.parent.language != "ja":
            raise UserError(
                f"Sentence endings are joined in Japanese only, and {self.parent.title} is not marked as Japanese."
            )

    @cached_property
    def key(self) -> str:
        """An example model is trained on it, so the key must not change with the cache's version."""
        return digest([self.parent.key, "endings", endings.LONGEST, endings.FEWEST_USES])

    @property
    def title(self) -> str:
        return f"{self.parent.title}, endings kept whole"

    def make(self, job: Job[Any]) -> Corpus:
        return job.compute(endings.join_endings, job.need(self.parent))


def source_sizes(corpus: Corpus) -> dict[str, int]:
    """Each source's words, largest first."""
    sizes = np.bincount(corpus.sources, corpus.unit_word_counts, len(corpus.source_names))
    return {corpus.source_names[source]: int(sizes[source]) for source in np.argsort(-sizes, kind="stable")}
