"""Labelled tasks as corpora in the workspace, and embedding corpora without their test texts."""

from abc import abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from embedviz.catalogue.datasets import Dataset
from embedviz.files.labelled import read_user_labelled
from embedviz.files.user_file import UserFile
from embedviz.jobs.job import Job
from embedviz.papers.preprocessing.labelled_sets import TWO_CLASS_TASKS, read_labelled
from embedviz.papers.preprocessing.splits import split_task, without_test_texts
from embedviz.progress import Progress, Update
from embedviz.store.items import kept_in_memory
from embedviz.tasks.corpora import DerivedCorpus
from embedviz.tasks.downloads import Download
from embedviz.tasks.subsets import ChildCorpus
from embedviz.text.corpus import Corpus


@dataclass(frozen=True)
class LabelledCorpus(DerivedCorpus):
    """The texts of one classification task, split into training and test texts."""

    most_texts: int | None

    @property
    @abstractmethod
    def has_two_classes(self) -> bool: ...

    @property
    def words(self) -> int:
        return 0  # No vectors are trained on it, so nothing needs its size.


@dataclass(frozen=True)
class LabelledSet(LabelledCorpus):
    entry: Dataset

    @property
    def title(self) -> str:
        return self.entry.title

    @property
    def language(self) -> str:
        return self.entry.language

    @property
    def has_two_classes(self) -> bool:
        return self.entry.name in TWO_CLASS_TASKS

    def make(self, job: Job[Any]) -> Corpus:
        return job.compute(_split_set, self.entry, job.need(Download(self.entry)), self.most_texts)


@dataclass(frozen=True)
class LabelledTable(LabelledCorpus):
    file: UserFile
    file_language: str

    def __post_init__(self) -> None:
        _class_count(self.file, self.language)  # A mistake in the table shows before any training.

    @property
    def title(self) -> str:
        return self.file.name

    @property
    def language(self) -> str:
        return self.file_language

    @property
    def has_two_classes(self) -> bool:
        return _class_count(self.file, self.language) == 2

    def make(self, job: Job[Any]) -> Corpus:
        return job.compute(split_task, read_user_labelled(self.file, self.language), self.language, self.most_texts)


@dataclass(frozen=True)
class LeakFree(ChildCorpus):
    """Up to `most_words` words of a corpus, none of them from the tasks' test texts."""

    tasks: tuple[LabelledCorpus, ...]
    most_words: int

    @property
    def words(self) -> int:
        return min(self.most_words, self.parent.words)

    def make(self, job: Job[Any]) -> Corpus:
        labelled = [job.need(task) for task in self.tasks]
        return job.compute(without_test_texts, job.need(self.parent), labelled, self.most_words)


@kept_in_memory(8)
def _class_count(file: UserFile, language: str) -> int:
    return len({labels for _, labels in read_user_labelled(file, language)})


def _split_set(entry: Dataset, files: list[Path], most: int | None, progress: Progress) -> Corpus:
    progress(Update(f"Reading {entry.title}"))
    return split_task(read_labelled(entry, files), entry.language, most, progress)
