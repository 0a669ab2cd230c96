"""A person's uploaded corpora: listing them, keeping one reading of a file, and deleting one."""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any

from embedviz.errors import UserError, listing
from embedviz.store import corpora, items, lineage, names
from embedviz.store.corpora import CorpusRecord, upload_path, upload_record
from embedviz.store.workspace import Workspace
from embedviz.text.corpus import Corpus


def add_upload(
    workspace: Workspace, corpus: Corpus, title: str, files: Sequence[str], reading: dict[str, Any], preview: bool
) -> CorpusRecord:
    """`files` are the checksums of what it was read from. Until it is kept, another reading of them replaces a preview."""
    key = corpora.content_key(corpus)
    with items.lock(workspace):
        was_kept = upload_path(workspace, key).exists() and not upload_record(workspace, key).get("preview")
        record = {"title": title, "files": list(files), "reading": reading, "preview": preview and not was_kept}
        corpora.save_corpus(workspace, key, corpus, title, "user", [key])
        items.write_json(upload_path(workspace, key), items.stamped(workspace, record))
        for other in _other_previews(workspace, key) if preview else ():
            _remove(workspace, other)
    return CorpusRecord(key, title, corpus.language, corpus.word_count, tuple(reading.items()))


def keep_upload(workspace: Workspace, key: str) -> None:
    with items.lock(workspace):
        if (record := upload_record(workspace, key)).get("preview"):
            items.write_json(upload_path(workspace, key), record | {"preview": False})


def user_corpora(workspace: Workspace) -> list[CorpusRecord]:
    """Those that this person added. Readings of one file are numbered."""
    found = []
    for path in items.children(workspace.folder / "uploads"):
        with suppress(UserError):  # one damaged corpus must not hide the others
            found.append(corpora.corpus_record(workspace, path.stem))
    records, seen = [], Counter[str]()
    for record in sorted(filter(None, found), key=lambda record: record.title):
        seen[record.title] += 1
        records.append(
            record._replace(title=f"{record.title} ({seen[record.title]})") if seen[record.title] > 1 else record
        )
    return records


def models_of(workspace: Workspace, key: str) -> list[str]:
    """This person's names for models of the text, or of a part of it."""
    return [
        name for name, model in names.own_keys(workspace).items() if key in lineage.uploads_behind(workspace, model)
    ]


def other_readings(workspace: Workspace, key: str) -> list[str]:
    """The titles of this person's other corpora from the same files. Deleting this one leaves them."""
    previews = _other_previews(workspace, key)
    return [record["title"] for other, record in _same_files(workspace, key).items() if other not in previews]


def delete_corpus(workspace: Workspace, key: str, models: Collection[str] = ()) -> None:
    """Deletes an upload, its previews and all that was made from it. `models` are the names that may go with it.

    A model holds every word of its text, so it cannot stay. Someone else's upload of the same text does.
    """
    with items.lock(workspace):
        if unforeseen := [name for name in models_of(workspace, key) if name not in models]:
            raise UserError(f"Nothing was deleted, since these models use the corpus: {listing(unforeseen)}.")
        for each in [*_other_previews(workspace, key), key]:
            _remove(workspace, each)


def _remove(workspace: Workspace, key: str) -> None:
    if not upload_path(workspace, key).exists():
        return
    lineage.complete_earlier_records(workspace)
    # Visitors can train on a text that the owner shares, and those models go with it.
    borrowers = [person for person in workspace.everyone() if key not in lineage.uploaded_keys([person])]
    for path, model in lineage.named_models([workspace, *(borrowers if workspace.is_owner else [])]).items():
        if model and key in lineage.uploads_behind(workspace, model):
            items.remove(path)
    items.remove(upload_path(workspace, key))
    lineage.erase_if_unused(workspace, key)


def _other_previews(workspace: Workspace, key: str) -> list[str]:
    previews = [other for other, record in _same_files(workspace, key).items() if record.get("preview")]
    return [other for other in previews if not models_of(workspace, other)]


def _same_files(workspace: Workspace, key: str) -> dict[str, dict[str, Any]]:
    files = set(upload_record(workspace, key).get("files", ()))
    others = {other: upload_record(workspace, other) for other in sorted(lineage.uploaded_keys([workspace]) - {key})}
    return {other: record for other, record in others.items() if files.intersection(record.get("files", ()))}
