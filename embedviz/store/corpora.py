"""Tokenized corpora in the workspace, and the results of their slow preprocessing steps."""

import hashlib
import json
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from embedviz.keys import TOKENIZER_VERSION, digest
from embedviz.store import items, lineage
from embedviz.store.workspace import OWNER, Workspace
from embedviz.text.corpus import Corpus
from embedviz.text.steps import preprocess
from embedviz.training.recipe import trainer_version

_ARRAYS = ("counts", "tokens", "offsets", "sources", "text", "text_offsets")
_REMEDY = "Train on its original files again to repair it."


class CorpusRecord(NamedTuple):
    key: str
    title: str
    language: str
    words: int
    reading: tuple[tuple[str, Any], ...] = ()  # of an upload: the options of `train` with which its files were read


def has_corpus(workspace: Workspace, key: str) -> bool:
    return _folder(workspace, key).exists()


def has_steps(workspace: Workspace, key: str, steps: tuple[str, ...]) -> bool:
    return _steps_folder(_folder(workspace, key), steps).exists()


def corpus_record(workspace: Workspace, key: str) -> CorpusRecord | None:
    """Under the title by which this person knows the corpus."""
    if not has_corpus(workspace, key):
        return None
    with items.reading(f"corpus {key}", _REMEDY):
        record = items.read_record(_folder(workspace, key) / "corpus.json")
        reading = tuple(upload_record(workspace, key).get("reading", {}).items())
        return CorpusRecord(key, title_of(workspace, key), record["language"], record["words"], reading)


def title_of(workspace: Workspace, key: str) -> str:
    """The stored title is the file name of whoever came first, so nobody else is given it."""
    record, uploads = lineage.stored_record(workspace, key), lineage.uploads_behind(workspace, key)
    if title := upload_record(workspace, key).get("title"):
        return title
    if record and (record["owner"] == workspace.person or not uploads):
        return record["title"]
    if parents := sorted(uploads - {key}):
        return f"Part of {title_of(workspace, parents[0])}"
    # The person reached this text through a model that the owner shares.
    return upload_record(workspace.seen_by(OWNER), key).get("title", "Uploaded text")


def upload_path(workspace: Workspace, key: str) -> Path:
    return workspace.folder / "uploads" / f"{key}.json"


def upload_record(workspace: Workspace, key: str) -> dict[str, Any]:
    return items.if_whole(items.read_record, upload_path(workspace, key)) or {}


def load_corpus(workspace: Workspace, key: str, steps: tuple[str, ...] = ()) -> Corpus:
    return _load(workspace.seen_by(OWNER), key, steps)  # one copy in memory serves everyone


def whole_corpus(workspace: Workspace, key: str, steps: tuple[str, ...] = ()) -> Corpus | None:
    """None if it is missing or damaged. One that another process cleaned away is missing, even if it is in memory."""
    return items.if_whole(load_corpus, workspace, key, steps) if has_corpus(workspace, key) else None


def save_corpus(
    workspace: Workspace, key: str, corpus: Corpus, title: str, kind: str, uploads: Collection[str]
) -> None:
    """`kind` is "catalogue", "user" or "derived". A whole copy is left alone, and a damaged one replaced."""
    if whole_corpus(workspace, key) is not None:
        return
    record = {"key": key, "title": title, "language": corpus.language, "kind": kind, "words": corpus.word_count}
    record |= {"sources": corpus.source_names, "gaps": corpus.gaps, "uploads": sorted(uploads)}
    arrays = {name: getattr(corpus, name) for name in _ARRAYS}
    items.remove(folder := _folder(workspace, key))
    items.write_item(workspace, folder, {"corpus": items.stamped(workspace, record), "words": corpus.words, **arrays})


def save_steps(workspace: Workspace, key: str, steps: tuple[str, ...], corpus: Corpus) -> None:
    items.remove(folder := _steps_folder(_folder(workspace, key), steps))
    parts = {"words": corpus.words, "counts": corpus.counts, "tokens": corpus.tokens, "offsets": corpus.offsets}
    items.write_item(workspace, folder, parts)


def content_key(corpus: Corpus) -> str:
    """The key of a user's corpus. The same text is the same corpus, however its file was saved."""
    content = hashlib.sha256(json.dumps([corpus.language, corpus.source_names, TOKENIZER_VERSION]).encode())
    for name in ("text", "text_offsets", "sources"):
        content.update(getattr(corpus, name))
    content.update(b"".join(gap.to_bytes(8) for gap in corpus.gaps))
    return content.hexdigest()[:20]


def _folder(workspace: Workspace, key: str) -> Path:
    return workspace.home / "corpora" / key


def _steps_folder(folder: Path, steps: tuple[str, ...]) -> Path:
    return folder / "steps" / digest([steps, trainer_version(steps)])


@items.kept_in_memory(6)
def _load(workspace: Workspace, key: str, steps: tuple[str, ...]) -> Corpus:
    folder = _folder(workspace, key)
    if (kept := _steps_folder(folder, steps)).exists():
        whole = _load(workspace, key, ())
        if (corpus := items.if_whole(lambda: replace(whole, steps=steps, **items.read_item(kept)))) is None:
            save_steps(workspace, key, steps, corpus := preprocess(whole, steps))
        return corpus
    if steps:
        # Large tokens are mapped afresh, so that their pages leave memory once the steps have read them.
        return preprocess(replace(_load(workspace, key, ()), tokens=items.read_array(folder / "tokens.npy")), steps)
    with items.reading(f"corpus {key}", _REMEDY):
        record = items.read_record(folder / "corpus.json")
        arrays: dict[str, Any] = {name: items.read_array(folder / f"{name}.npy") for name in _ARRAYS}
        words = items.read_json(folder / "words.json")
        return Corpus(record["language"], words, source_names=record["sources"], gaps=record.get("gaps", ()), **arrays)
