"""Corpora in the workspace, and the tasks that put them there. Each is tokenized once."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from embedviz.data import downloads
from embedviz.data.catalogue import Dataset, dataset, datasets, narrowed
from embedviz.data.corpus_readers import READERS_VERSION, read_corpus
from embedviz.data.files import UserFile, open_files
from embedviz.data.folders import corpus_files
from embedviz.data.user_corpus import Reading, read_units
from embedviz.errors import UserError, listing
from embedviz.paths import home
from embedviz.progress import Progress, Update
from embedviz.text.corpus import Corpus, build_corpus
from embedviz.text.steps import check_steps, downloads_for, is_instant, preprocess
from embedviz.text.tokenizer import TOKENIZER_VERSION
from embedviz.training.recipe import digest, trainer_version
from embedviz.workspace import limits, lineage, people, store
from embedviz.workspace.jobs import Cost, Job, Task

_ARRAYS = ("counts", "tokens", "offsets", "sources", "text", "text_offsets")
_REMEDY = "Train on its original files again to repair it."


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
        return files if all(map(downloads.is_downloaded, entry.files)) else None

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
        if has_corpus(catalogue_corpus(wanted).key):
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
            raise UserError("The corpus is no longer in the workspace, or is damaged. Add its files again.")
        corpus = ref.make(job)
        if ref.parent:
            job.need(corpus_task(ref.parent))  # a text that was deleted meanwhile must leave no copy
        if ref.kind != "catalogue":
            limits.admit(job, Cost(0, 0, disk=corpus.text.nbytes + corpus.tokens.nbytes))
        _save(ref, corpus)
        return load_corpus(ref.key)

    return Task(f"corpus {ref.key}", ref.title, run, lambda: store.if_whole(load_corpus, ref.key))


def fetch_for_steps(job: Job[Any], steps: tuple[str, ...]) -> None:
    for name in downloads_for(steps):
        job.need(download_task(dataset(name)))


def preprocessed_task(ref: CorpusRef, steps: tuple[str, ...]) -> Task[Corpus]:
    """The corpus after the steps. The slow ones run once, and their result is kept in the corpus's folder."""
    check_steps(steps, ref.language)
    folder = _steps_folder(_folder(ref.key), steps)

    def stored() -> Corpus | None:
        return store.if_whole(load_corpus, ref.key, steps) if is_instant(steps) or folder.exists() else None

    def run(job: Job[Corpus]) -> Corpus:
        corpus = job.need(corpus_task(ref))
        if not is_instant(steps):
            limits.admit(job, Cost(0, memory=6 * corpus.tokens.nbytes, disk=corpus.tokens.nbytes))
            fetch_for_steps(job, steps)
            done = job.compute(preprocess, corpus, steps)
            job.need(corpus_task(ref))  # it may have been cleaned away or deleted meanwhile
            _save_steps(folder, done)
        return load_corpus(ref.key, steps)

    return Task(f"preprocessed {ref.key} {','.join(steps)}", ref.title, run, stored)


def files_task(files: list[UserFile], reading: Reading, title: str, preview: bool = False) -> Task[CorpusRef]:
    """Add a user's files as a corpus. The same text is the same corpus, however it was saved."""
    unpacked = corpus_files(files, reading.language).read  # what is too large is refused before any work
    contents = [(file.name, file.fingerprint()) for file in files]
    key = digest([people.current(), contents, asdict(reading), READERS_VERSION, TOKENIZER_VERSION])
    pointer = home() / "cache" / "readings" / f"{key}.json"

    def stored() -> CorpusRef | None:
        found = store.if_whole(store.read_json, pointer)
        if not found or store.if_whole(load_corpus, found) is None:
            return None
        return _uploaded(found) if preview or not upload_record(found).get("preview") else None

    def run(job: Job[CorpusRef]) -> CorpusRef:
        limits.admit_upload(job, unpacked)
        corpus = job.compute(_tokenize_files, files, reading)
        ref = CorpusRef(_content_key(corpus), title, corpus.language, corpus.word_count)
        with store.lock():
            was_kept = upload_path(ref.key).exists() and not upload_record(ref.key).get("preview")
            record = {"title": title, "files": [each for _, each in contents], "preview": preview and not was_kept}
            _save(ref, corpus)
            store.write_json(upload_path(ref.key), store.stamped(record))
        store.write_json(pointer, ref.key)
        return ref

    return Task(f"files {key}", title, run, stored)


def named_corpus_task(name: str | Path, reading: Reading) -> Task[CorpusRef]:
    """For a catalogue name, a file or a folder."""
    entries = {entry.name: entry for entry in datasets("corpus")}
    if isinstance(name, str) and name in entries:
        return Task(f"catalogue {name}", name, partial(_repaired, catalogue_corpus(entries[name])))
    people.owner_only("name a file on its computer")
    if not (path := Path(name).expanduser()).exists():
        raise UserError(
            f"{name} is not a file, a folder or a catalogue corpus. The catalogue has: {listing(entries, 40)}."
        )
    return files_task(open_files(path), reading, path.resolve().name)


def _repaired(ref: CorpusRef, job: Job[Any]) -> CorpusRef:
    if has_corpus(ref.key):
        job.need(corpus_task(ref))
    return ref


def has_corpus(key: str) -> bool:
    return _folder(key).exists()


def catalogue_entry(key: str) -> Dataset | None:
    return next((entry for entry in datasets("corpus") if catalogue_corpus(entry).key == key), None)


def find_corpus(key: str) -> CorpusRef | None:
    """A corpus that the catalogue or the workspace has, under the title by which this person knows it."""
    if entry := catalogue_entry(key):
        return catalogue_corpus(entry)
    if not has_corpus(key):
        return None
    with store.reading(f"corpus {key}", _REMEDY):
        record = store.read_record(_folder(key) / "corpus.json")
        return CorpusRef(key, title_of(key), record["language"], record["words"], record["kind"])


def title_of(key: str) -> str:
    """The stored title is the file name of whoever came first, so nobody else is given it."""
    record, uploads = lineage.stored_record(key), lineage.uploads_behind(key)
    if title := upload_record(key).get("title"):
        return title
    if record and (record["owner"] == people.current() or not uploads):
        return record["title"]
    if parents := sorted(uploads - {key}):
        return f"Part of {title_of(parents[0])}"
    return upload_record(key, people.OWNER).get("title", "Uploaded text")  # reached only through a shared model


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


def upload_path(key: str, person: str | None = None) -> Path:
    return people.folder(person) / "uploads" / f"{key}.json"


def upload_record(key: str, person: str | None = None) -> dict[str, Any]:
    return store.if_whole(store.read_record, upload_path(key, person)) or {}


def _uploaded(key: str) -> CorpusRef | None:
    return find_corpus(key) if upload_path(key).exists() else None


def _folder(key: str) -> Path:
    return home() / "corpora" / key


def _steps_folder(folder: Path, steps: tuple[str, ...]) -> Path:
    return folder / "steps" / digest([steps, trainer_version(steps)])


@store.kept_in_memory(6)
def _load(folder: Path, steps: tuple[str, ...]) -> Corpus:
    if (kept := _steps_folder(folder, steps)).exists():
        whole = _load(folder, ())
        if (corpus := store.if_whole(lambda: replace(whole, steps=steps, **store.read_item(kept)))) is None:
            _save_steps(kept, corpus := preprocess(whole, steps))
        return corpus
    if steps:
        # Large tokens are mapped afresh, so that their pages leave memory once the steps have read them.
        return preprocess(replace(_load(folder, ()), tokens=store.read_array(folder / "tokens.npy")), steps)
    with store.reading(f"corpus {folder.name}", _REMEDY):
        record = store.read_record(folder / "corpus.json")
        arrays: dict[str, Any] = {name: store.read_array(folder / f"{name}.npy") for name in _ARRAYS}
        return Corpus(
            record["language"],
            store.read_json(folder / "words.json"),
            source_names=record["sources"],
            gaps=record.get("gaps", ()),
            **arrays,
        )


def _save(ref: CorpusRef, corpus: Corpus) -> None:
    if store.if_whole(load_corpus, ref.key) is not None:
        return
    store.remove(_folder(ref.key))
    record = {name: getattr(ref, name) for name in ("key", "title", "language", "kind")}
    record |= {"words": corpus.word_count, "sources": corpus.source_names, "gaps": corpus.gaps}
    record["uploads"] = [ref.key] if ref.kind == "user" else sorted(lineage.uploads_behind(ref.root))
    arrays = {name: getattr(corpus, name) for name in _ARRAYS}
    store.write_item(_folder(ref.key), {"corpus": store.stamped(record), "words": corpus.words, **arrays})


def _save_steps(folder: Path, corpus: Corpus) -> None:
    store.remove(folder)
    store.write_item(folder, {name: getattr(corpus, name) for name in ("words", "counts", "tokens", "offsets")})


def _content_key(corpus: Corpus) -> str:
    content = hashlib.sha256(json.dumps([corpus.language, corpus.source_names, TOKENIZER_VERSION]).encode())
    for name in ("text", "text_offsets", "sources"):
        content.update(getattr(corpus, name))
    content.update(b"".join(gap.to_bytes(8) for gap in corpus.gaps))
    return content.hexdigest()[:20]


def _tokenize_dataset(entry: Dataset, files: dict[str, Path], progress: Progress) -> Corpus:
    progress(Update(f"Reading {entry.title}"))
    return build_corpus(read_corpus(entry, files, progress), entry.language, progress)


def _tokenize_files(files: list[UserFile], reading: Reading, progress: Progress) -> Corpus:
    progress(Update("Reading the files"))
    return build_corpus(read_units(files, reading, progress), reading.language, progress)
