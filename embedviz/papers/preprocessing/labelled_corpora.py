"""Labelled tasks as corpora in the workspace, and embedding corpora without their test texts."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from embedviz.catalogue.datasets import Dataset
from embedviz.files.labelled import read_user_labelled
from embedviz.files.user_file import UserFile
from embedviz.jobs.scheduler import Job
from embedviz.papers.preprocessing.labelled_sets import TWO_CLASS_TASKS, read_labelled
from embedviz.papers.preprocessing.splits import SPLIT_VERSION, split_task, without_test_texts
from embedviz.progress import Progress, Update
from embedviz.tasks.corpora import CorpusRef, corpus_task, download_task
from embedviz.text.corpus import Corpus
from embedviz.text.tokenizer import TOKENIZER_VERSION
from embedviz.training.recipe import digest


class LabelledTask(NamedTuple):
    texts: CorpusRef
    has_two_classes: bool

    @property
    def title(self) -> str:
        return self.texts.title


def catalogue_task(entry: Dataset, most: int | None = None) -> LabelledTask:
    def make(job: Job[Any]) -> Corpus:
        return job.compute(_read_and_split, entry, job.need(download_task(entry)), most)

    key = _key([entry.reader, [file.sha256 for file in entry.files]], most)
    return LabelledTask(CorpusRef(key, entry.title, entry.language, 0, "derived", make), entry.name in TWO_CLASS_TASKS)


def user_task(file: UserFile, language: str, most: int | None = None) -> LabelledTask:
    """The file is read at once, so that a mistake in it shows before any training."""
    examples = read_user_labelled(file, language)

    def make(job: Job[Any]) -> Corpus:
        return job.compute(split_task, examples, language, most)

    texts = CorpusRef(_key([examples, language], most), file.name, language, 0, "derived", make)
    return LabelledTask(texts, len({labels for _, labels in examples}) == 2)


def leak_free(parent: CorpusRef, tasks: Sequence[LabelledTask], words: int) -> CorpusRef:
    """Up to this many words of a corpus, none of them from the tasks' test texts."""

    def make(job: Job[Any]) -> Corpus:
        labelled = [job.need(corpus_task(task.texts)) for task in tasks]
        return job.compute(without_test_texts, job.need(corpus_task(parent)), labelled, words)

    key = _key([parent.key, sorted(task.texts.key for task in tasks)], words)
    return CorpusRef(key, parent.title, parent.language, min(words, parent.words), "derived", make, parent)


def _key(content: object, size: int | None) -> str:
    return digest([content, size, SPLIT_VERSION, TOKENIZER_VERSION])


def _read_and_split(entry: Dataset, files: list[Path], most: int | None, progress: Progress) -> Corpus:
    progress(Update(f"Reading {entry.title}"))
    return split_task(read_labelled(entry, files), entry.language, most, progress)
