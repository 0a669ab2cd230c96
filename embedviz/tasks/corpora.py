"""Corpora as tasks. Each is tokenized once, and can be named in a recipe before it has been downloaded."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from embedviz.analysis.model import Model
from embedviz.analysis.space import Space
from embedviz.catalogue.corpus_readers import read_corpus
from embedviz.catalogue.datasets import Dataset, corpus_entry, dataset
from embedviz.errors import UserError
from embedviz.files.user_file import UserFile
from embedviz.jobs.job import Cost, Job
from embedviz.jobs.task import Task
from embedviz.keys import CACHE_VERSION, TOKENIZER_VERSION, describe_fields, digest
from embedviz.progress import Progress, Update
from embedviz.store import corpora, lineage
from embedviz.store.attachments import AttachedFile
from embedviz.store.corpora import CorpusRecord
from embedviz.store.workspace import Workspace
from embedviz.tasks import limits
from embedviz.tasks.downloads import Download, step_downloads
from embedviz.text.corpus import Corpus, build_corpus
from embedviz.text.steps import check_steps, is_instant, preprocess


@dataclass(frozen=True)
class CorpusRef(Task[Corpus]):
    """Enough of a corpus to write a recipe for it. As a task, it gives the corpus itself."""

    @property
    @abstractmethod
    def language(self) -> str: ...

    @property
    @abstractmethod
    def words(self) -> int:
        """Its size, which may be an estimate."""

    def stored(self, workspace: Workspace) -> Corpus | None:
        return corpora.whole_corpus(workspace, self.key)

    def is_stored(self, workspace: Workspace) -> bool:
        return corpora.has_corpus(workspace, self.key)


@dataclass(frozen=True)
class CatalogueCorpus(CorpusRef):
    entry: Dataset

    @cached_property
    def key(self) -> str:
        return self.entry.corpus_key

    @property
    def title(self) -> str:
        return self.entry.title

    @property
    def language(self) -> str:
        return self.entry.language

    @property
    def words(self) -> int:
        return self.entry.words

    def run(self, job: Job[Any]) -> Corpus:
        entry = self.entry
        paths = [path for part in entry.parts or [entry] for path in job.need(Download(part))]
        corpus = job.compute(_tokenize, entry, dict(zip((file.path for file in entry.files), paths, strict=True)))
        corpora.save_corpus(job.workspace, self.key, corpus, self.title, "catalogue", ())
        return corpora.load_corpus(job.workspace, self.key)


@dataclass(frozen=True)
class StoredCorpus(CorpusRef):
    """A corpus that only the workspace has, such as an upload. It cannot be made again."""

    record: CorpusRecord

    @cached_property
    def key(self) -> str:
        return self.record.key

    @property
    def title(self) -> str:
        return self.record.title

    @property
    def language(self) -> str:
        return self.record.language

    @property
    def words(self) -> int:
        return self.record.words

    def run(self, job: Job[Any]) -> Corpus:
        raise UserError("The corpus is no longer in the workspace, or is damaged. Add its files again.")


@dataclass(frozen=True)
class DerivedCorpus(CorpusRef):
    """A corpus that is made from the corpora or files among its fields."""

    @abstractmethod
    def make(self, job: Job[Any]) -> Corpus: ...

    @cached_property
    def key(self) -> str:
        return digest([describe_fields(self), TOKENIZER_VERSION, CACHE_VERSION])

    def run(self, job: Job[Any]) -> Corpus:
        corpus = self.make(job)
        limits.admit(job, Cost(0, 0, disk=corpus.text.nbytes + corpus.tokens.nbytes))
        # An upload that was deleted meanwhile must leave no copy.
        job.need_all(self.inputs(StoredCorpus))
        check_not_deleted(job.workspace, attachments_among(self))
        corpora.save_corpus(job.workspace, self.key, corpus, self.title, "derived", uploads_among(self, job.workspace))
        return corpora.load_corpus(job.workspace, self.key)


@dataclass(frozen=True)
class Preprocessed(Task[Corpus]):
    """A corpus after some steps. The slow ones run once, and their result is kept in the corpus's folder."""

    corpus: CorpusRef
    steps: tuple[str, ...]

    def __post_init__(self) -> None:
        check_steps(self.steps, self.corpus.language)

    @property
    def title(self) -> str:
        return self.corpus.title

    def run(self, job: Job[Any]) -> Corpus:
        whole = job.need(self.corpus)
        if not is_instant(self.steps):
            limits.admit(job, Cost(0, memory=6 * whole.tokens.nbytes, disk=whole.tokens.nbytes))
            job.need_all(step_downloads(self.steps))
            done = job.compute(preprocess, whole, self.steps)
            job.need(self.corpus)  # it may have been cleaned away or deleted meanwhile
            corpora.save_steps(job.workspace, self.corpus.key, self.steps, done)
        return corpora.load_corpus(job.workspace, self.corpus.key, self.steps)

    def stored(self, workspace: Workspace) -> Corpus | None:
        if is_instant(self.steps) or corpora.has_steps(workspace, self.corpus.key, self.steps):
            return corpora.whole_corpus(workspace, self.corpus.key, self.steps)
        return None


def catalogue_corpus(name: str) -> CatalogueCorpus:
    return CatalogueCorpus(dataset(name))


def corpus_of(workspace: Workspace, model: Model) -> CorpusRef:
    """The corpus that a model was trained on, whether or not the workspace still has it."""
    if model.recipe is None:
        raise UserError("These vectors were imported, so there is no corpus behind them.")
    key = model.recipe.corpus
    if entry := corpus_entry(key):
        return CatalogueCorpus(entry)
    missing = CorpusRecord(key, model.origin, model.vocabulary.language, 0)
    return StoredCorpus(corpora.corpus_record(workspace, key) or missing)


def uploads_among(task: Task[Any], workspace: Workspace) -> set[str]:
    """The keys of the users' corpora and files that a task's inputs come from."""
    keys = [corpus.key for corpus in task.inputs(StoredCorpus)]
    keys += [model.key for model in task.inputs(Model)] + [space.model_key for space in task.inputs(Space)]
    behind = {upload for key in keys for upload in lineage.uploads_behind(workspace, key)}
    return behind | {file.content_key for file in task.inputs(UserFile)}


def attachments_among(task: Task[Any]) -> set[str]:
    return {file.content_key for file in task.inputs(AttachedFile)}


def check_not_deleted(workspace: Workspace, uploads: set[str]) -> None:
    if uploads and not uploads <= lineage.uploaded_keys(workspace.everyone()):
        raise UserError("An upload was deleted while this was being made from it.")


def _tokenize(entry: Dataset, files: dict[str, Path], progress: Progress) -> Corpus:
    progress(Update(f"Reading {entry.title}"))
    return build_corpus(read_corpus(entry, files, progress), entry.language, progress)
