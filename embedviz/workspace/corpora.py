"""Corpora in the workspace, and the tasks that put them there. Each is tokenized once."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from embedviz.data import downloads
from embedviz.data.catalogue import Dataset, dataset, datasets, narrowed
from embedviz.data.corpus_readers import READERS_VERSION, read_corpus
from embedviz.data.files import UserFile, open_files, unpack
from embedviz.data.user_corpus import Reading, read_units
from embedviz.errors import UserError, listing
from embedviz.paths import home
from embedviz.progress import Progress, Update
from embedviz.text.corpus import Corpus, build_corpus
from embedviz.text.steps import check_steps, downloads_for, is_instant, preprocess
from embedviz.text.tokenizer import TOKENIZER_VERSION
from embedviz.training.recipe import TRAINER_VERSION, digest
from embedviz.workspace import people, store
from embedviz.workspace.jobs import Job, Task

_ARRAYS = ("counts", "tokens", "offsets", "sources", "text", "text_offsets")


@dataclass(frozen=True)
class CorpusRef:
    """Enough of a corpus to write a recipe for it, whether or not it has been downloaded yet."""

    key: str
    title: str
    language: str
    words: int
    kind: str = "user"  # or "catalogue", or "derived" from another corpus
    make: Callable[[Job[Any]], Corpus] | None = field(default=None, compare=False, repr=False)
    parent: "CorpusRef | None" = field(default=None, compare=False, repr=False)

    @property
    def root(self) -> str:
        """The key of the corpus that it was derived from, or its own."""
        return self.parent.root if self.parent else self.key


class Available(NamedTuple):
    dataset: Dataset
    failures: list[str]


def download_task(entry: Dataset) -> Task[list[Path]]:
    def stored() -> list[Path] | None:
        files = [downloads.local_path(file) for file in entry.files]
        return files if all(file.exists() for file in files) else None

    return Task(f"download {entry.name}", entry.title, lambda job: downloads.fetch(entry, job.report), stored)


def catalogue_corpus(entry: Dataset) -> CorpusRef:
    def make(job: Job[Any]) -> Corpus:
        files = [path for part in entry.parts or [entry] for path in job.need(download_task(part))]
        return job.compute(_tokenize_dataset, entry, dict(zip((file.path for file in entry.files), files, strict=True)))

    content = [entry.reader, entry.words_per_part, [file.sha256 for file in entry.files]]
    key = digest([content, READERS_VERSION, TOKENIZER_VERSION])
    return CorpusRef(key, entry.title, entry.language, entry.words, "catalogue", make)


def available_task(wanted: Dataset) -> Task[Available]:
    """The corpus that is wanted, or else those of its parts that can be had, or else the one that is always there."""

    def run(job: Job[Available]) -> Available:
        if _folder(catalogue_corpus(wanted).key).exists():
            return Available(wanted, [])
        parts, megabytes = wanted.parts or (wanted,), downloads.bytes_to_download(wanted) / 1e6
        message = f"Downloading the text ({megabytes:.0f} MB, only this once)" if megabytes else "Getting the text"
        jobs = job.attempt_all([download_task(part) for part in parts], message)
        failures = [str(other.error) for other in jobs if other.error]
        had = tuple(part for part, other in zip(parts, jobs, strict=True) if not other.error)
        if not failures:
            return Available(wanted, [])
        return Available(narrowed(wanted, had) if len(had) > 1 else dataset("wikipedia"), failures)

    return Task(f"available {wanted.name}", wanted.title, run)


def corpus_task(ref: CorpusRef) -> Task[Corpus]:
    def run(job: Job[Corpus]) -> Corpus:
        if ref.make is None:
            raise UserError(f"The corpus “{ref.title}” is no longer in the workspace. Add its files again.")
        _save(ref, ref.make(job))
        return load_corpus(ref.key)

    return Task(f"corpus {ref.key}", ref.title, run, lambda: load_corpus(ref.key) if has_corpus(ref.key) else None)


def fetch_for_steps(job: Job[Any], steps: tuple[str, ...]) -> None:
    for name in downloads_for(steps):
        job.need(download_task(dataset(name)))


def preprocessed_task(ref: CorpusRef, steps: tuple[str, ...]) -> Task[Corpus]:
    """The corpus after the steps. The slow ones run once, and their result is kept in the corpus's folder."""
    check_steps(steps, ref.language)
    folder = _steps_folder(_folder(ref.key), steps)

    def stored() -> Corpus | None:
        return load_corpus(ref.key, steps) if (has_corpus(ref.key) if is_instant(steps) else folder.exists()) else None

    def run(job: Job[Corpus]) -> Corpus:
        corpus = job.need(corpus_task(ref))
        if not is_instant(steps):
            fetch_for_steps(job, steps)
            done = job.compute(preprocess, corpus, steps)
            store.write_item(folder, {name: getattr(done, name) for name in ("words", "counts", "tokens", "offsets")})
        return load_corpus(ref.key, steps)

    return Task(f"preprocessed {ref.key} {','.join(steps)}", ref.title, run, stored)


def files_task(files: list[UserFile], reading: Reading, title: str) -> Task[CorpusRef]:
    """Add a user's files as a corpus. The same text is the same corpus, however it was saved."""
    unpack(files)  # what is too large is refused before any work
    contents = [(file.name, file.fingerprint()) for file in files]
    key = digest([people.current(), contents, asdict(reading), READERS_VERSION, TOKENIZER_VERSION])
    pointer = home() / "cache" / "readings" / f"{key}.json"

    def stored() -> CorpusRef | None:
        return _uploaded(store.read_json(pointer)) if pointer.exists() else None

    def run(job: Job[CorpusRef]) -> CorpusRef:
        corpus = job.compute(_tokenize_files, files, reading)
        ref = CorpusRef(_content_key(corpus), title, corpus.language, corpus.word_count)
        _save(ref, corpus)
        store.write_json(_upload_record(ref.key), store.stamped({"title": title}))
        store.write_json(pointer, ref.key)
        return ref

    return Task(f"files {key}", title, run, stored)


def named_corpus_task(name: str | Path, reading: Reading) -> Task[CorpusRef]:
    """For a catalogue name, a file or a folder."""
    entries = {entry.name: entry for entry in datasets("corpus")}
    if isinstance(name, str) and name in entries:
        return Task(f"catalogue {name}", name, lambda _job: catalogue_corpus(entries[name]))
    people.owner_only("name a file on its computer")
    if not (path := Path(name).expanduser()).exists():
        raise UserError(
            f"{name} is not a file, a folder or a catalogue corpus. The catalogue has: {listing(entries, 40)}."
        )
    return files_task(open_files(path), reading, path.resolve().name)


def has_corpus(key: str) -> bool:
    return _folder(key).exists()


def catalogue_entry(key: str) -> Dataset | None:
    return next((entry for entry in datasets("corpus") if catalogue_corpus(entry).key == key), None)


def find_corpus(key: str) -> CorpusRef | None:
    """A corpus that the catalogue or the workspace has."""
    if entry := catalogue_entry(key):
        return catalogue_corpus(entry)
    if not has_corpus(key):
        return None
    with store.reading(f"corpus {key}"):
        record = store.read_record(_folder(key) / "corpus.json")
        return CorpusRef(key, record["title"], record["language"], record["words"], record["kind"])


def user_corpora() -> list[CorpusRef]:
    """Those that this person added."""
    found = []
    for path in store.items(people.folder() / "uploads"):
        try:
            found.append(_uploaded(path.stem))
        except UserError:
            continue  # one damaged corpus must not hide the others
    refs, seen = [], Counter[str]()
    for ref in sorted(filter(None, found), key=lambda ref: ref.title):
        seen[ref.title] += 1  # one file can be read in several ways
        refs.append(replace(ref, title=f"{ref.title} ({seen[ref.title]})") if seen[ref.title] > 1 else ref)
    return refs


def load_corpus(key: str, steps: tuple[str, ...] = ()) -> Corpus:
    return _load(_folder(key), steps)


def delete_corpus(key: str) -> None:
    """From this person's list, and from the disk unless someone else added the same text."""
    _upload_record(key).unlink(missing_ok=True)
    if key not in uploaded_keys():
        store.forget_loaded()
        store.remove(_folder(key))


def uploaded_keys() -> set[str]:
    """Of everyone's corpora."""
    return {path.stem for path in people.everyones("uploads")}


def _upload_record(key: str) -> Path:
    return people.folder() / "uploads" / f"{key}.json"


def _uploaded(key: str) -> CorpusRef | None:
    if not _upload_record(key).exists() or not (ref := find_corpus(key)):
        return None
    with store.reading(f"corpus {key}"):
        return replace(ref, title=store.read_record(_upload_record(key))["title"])


def _folder(key: str) -> Path:
    return home() / "corpora" / key


def _steps_folder(folder: Path, steps: tuple[str, ...]) -> Path:
    return folder / "steps" / digest([steps, TRAINER_VERSION])


@store.kept_in_memory(6)
def _load(folder: Path, steps: tuple[str, ...]) -> Corpus:
    if (kept := _steps_folder(folder, steps)).exists():
        with store.reading(f"corpus in {kept}"):
            return replace(_load(folder, ()), steps=steps, **store.read_item(kept))
    if steps:
        # Large tokens are mapped afresh, so that their pages leave memory once the steps have read them.
        return preprocess(replace(_load(folder, ()), tokens=store.read_array(folder / "tokens.npy")), steps)
    with store.reading(f"corpus in {folder}"):
        record = store.read_record(folder / "corpus.json")
        arrays: dict[str, Any] = {name: store.read_array(folder / f"{name}.npy") for name in _ARRAYS}
        return Corpus(
            record["language"], store.read_json(folder / "words.json"), source_names=record["sources"], **arrays
        )


def _save(ref: CorpusRef, corpus: Corpus) -> None:
    record = {name: getattr(ref, name) for name in ("key", "title", "language", "kind")}
    record |= {"words": corpus.word_count, "sources": corpus.source_names}
    arrays = {name: getattr(corpus, name) for name in _ARRAYS}
    store.write_item(_folder(ref.key), {"corpus": store.stamped(record), "words": corpus.words, **arrays})


def _content_key(corpus: Corpus) -> str:
    content = hashlib.sha256(json.dumps([corpus.language, corpus.source_names, TOKENIZER_VERSION]).encode())
    for name in ("text", "text_offsets", "sources"):
        content.update(getattr(corpus, name))
    return content.hexdigest()[:20]


def _tokenize_dataset(entry: Dataset, files: dict[str, Path], progress: Progress) -> Corpus:
    progress(Update(f"Reading {entry.title}"))
    return build_corpus(read_corpus(entry, files, progress), entry.language, progress)


def _tokenize_files(files: list[UserFile], reading: Reading, progress: Progress) -> Corpus:
    progress(Update("Reading the files"))
    return build_corpus(read_units(files, reading, progress), reading.language, progress)
