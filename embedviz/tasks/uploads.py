"""Taking a user's files into the workspace: as a corpus, as a model, or as an attached test file."""

import hashlib
import json
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from embedviz.analysis.model import Model
from embedviz.analysis.space import Vocabulary
from embedviz.errors import check_choice
from embedviz.files.folders import corpus_files
from embedviz.files.user_corpus import Reading, read_units
from embedviz.files.user_file import UserFile, only_file, single
from embedviz.files.vector_import import MAX_FILE_BYTES, read_vectors
from embedviz.jobs.job import Job
from embedviz.jobs.task import Task
from embedviz.keys import READERS_VERSION, TOKENIZER_VERSION, describe, digest
from embedviz.languages import LANGUAGES
from embedviz.progress import Progress, Update
from embedviz.store import attachments, corpora, items, models, uploads
from embedviz.store.workspace import Workspace
from embedviz.tasks import limits
from embedviz.tasks.corpora import StoredCorpus
from embedviz.text.corpus import Corpus, build_corpus


@dataclass(frozen=True)
class CorpusUpload(Task[StoredCorpus]):
    files: tuple[UserFile, ...]
    reading: Reading
    name: str
    person: str  # each person has their own list of uploads
    preview: bool = False  # another reading of the same files replaces it, until it is kept

    def __post_init__(self) -> None:
        corpus_files(list(self.files), self.reading.language)  # what is too large is refused before any work

    @property
    def title(self) -> str:
        return self.name

    def run(self, job: Job[Any]) -> StoredCorpus:
        limits.admit_upload(job, corpus_files(list(self.files), self.reading.language).read)
        corpus = job.compute(_tokenize, list(self.files), self.reading)
        checksums = [file.checksum for file in self.files]
        chosen = {name: value for name, value in asdict(self.reading).items() if value != getattr(Reading, name)}
        record = uploads.add_upload(job.workspace, corpus, self.name, checksums, chosen, self.preview)
        items.write_json(self._pointer(job.workspace), record.key)
        return StoredCorpus(record)

    def stored(self, workspace: Workspace) -> StoredCorpus | None:
        key = items.if_whole(items.read_json, self._pointer(workspace))
        if not key or not (listed := corpora.upload_record(workspace, key)):
            return None
        if (listed.get("preview") and not self.preview) or corpora.whole_corpus(workspace, key) is None:
            return None
        record = corpora.corpus_record(workspace, key)
        return StoredCorpus(record) if record else None

    def _pointer(self, workspace: Workspace) -> Path:
        """A file that holds the corpus's key, which is known only after reading."""
        return workspace.home / "cache" / "readings" / f"{digest([self.key, READERS_VERSION, TOKENIZER_VERSION])}.json"


@dataclass(frozen=True)
class VectorImport(Task[Model]):
    file: UserFile
    metadata: UserFile | None
    language: str
    person: str  # the model carries its file's name, so each person has their own

    def __post_init__(self) -> None:
        check_choice("language", self.language, LANGUAGES)

    @cached_property
    def key(self) -> str:
        """A file on disk stands as its path. It may hold gigabytes, and nothing is stored under this key."""
        file = [str(self.file.content), self.file.choices] if isinstance(self.file.content, Path) else self.file
        return digest(describe(["import", file, self.metadata, self.language, self.person]))

    @property
    def title(self) -> str:
        return self.file.name

    def run(self, job: Job[Any]) -> Model:
        limits.admit_upload(job, [only_file(each, MAX_FILE_BYTES) for each in (self.file, self.metadata) if each])
        read = job.compute(read_vectors, self.file, self.metadata)
        content = hashlib.sha256(json.dumps([read.words, read.columns, read.notices, self.language]).encode())
        content.update(read.vectors)
        if not job.workspace.is_owner:
            content.update(self.person.encode())
        vocabulary = Vocabulary(read.words, language=self.language, columns=read.columns)
        model = Model(content.hexdigest()[:20], vocabulary, read.vectors, origin=self.file.name, notices=read.notices)
        return models.keep_model(job.workspace, model)


@dataclass(frozen=True)
class Attachment(Task[str]):
    """Keeps a test file, and gives the key by which an address names it."""

    file: UserFile
    purpose: str
    person: str

    @property
    def title(self) -> str:
        return self.file.name

    def run(self, job: Job[Any]) -> str:
        limits.admit_upload(job, [file := single(self.file)])
        attachments.save_attachment(job.workspace, file, self.purpose)
        return file.content_key


def _tokenize(files: list[UserFile], reading: Reading, progress: Progress) -> Corpus:
    progress(Update("Reading the files"))
    return build_corpus(read_units(files, reading, progress), reading.language, progress)
