"""A person's uploaded corpora: trying readings of a file, and deleting one."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from embedviz.files.user_file import UserFile
from embedviz.files.user_corpus import Reading
from embedviz.errors import UserError, listing
from embedviz.store import lineage
from embedviz.store import names
from embedviz.store import workspace as people
from embedviz.store import items as store
from embedviz.tasks.corpora import CorpusRef, files_task, upload_path, upload_record
from embedviz.jobs.scheduler import Job, Task


def preview_task(files: list[UserFile], reading: Reading, title: str) -> Task[CorpusRef]:
    """Add files as a corpus that another reading of them replaces, until `keep` is called."""
    task = files_task(files, reading, title, preview=True)

    def run(job: Job[CorpusRef]) -> CorpusRef:
        ref = task.run(job)
        with store.lock():
            for key in _other_previews(ref.key):
                _remove(key)
        return ref

    return replace(task, run=run)


def keep(key: str) -> None:
    with store.lock():
        if (record := upload_record(key)).get("preview"):
            store.write_json(upload_path(key), record | {"preview": False})


def models_of(key: str) -> list[str]:
    """This person's names for models of the text, or of a part of it."""
    return [name for name, model in names.own_keys().items() if key in lineage.uploads_behind(model)]


def other_readings(key: str) -> list[str]:
    """The titles of this person's other corpora from the same files. Deleting this one leaves them."""
    previews = _other_previews(key)
    return [record["title"] for other, record in _same_files(key).items() if other not in previews]


def delete_corpus(key: str, models: Collection[str] = ()) -> None:
    """Delete an upload, its previews and all that was made from it. `models` are the names that may go with it.

    A model holds every word of its text, so it cannot stay. Someone else's upload of the same text does.
    """
    with store.lock():
        if unforeseen := [name for name in models_of(key) if name not in models]:
            raise UserError(f"Nothing was deleted, since these models use the corpus: {listing(unforeseen)}.")
        for each in [*_other_previews(key), key]:
            _remove(each)


def _remove(key: str) -> None:
    if not upload_path(key).exists():
        return
    lineage.complete_earlier_records()
    # Visitors can train on a text that the owner shares, and those models go with it.
    borrowers = [folder for folder in people.folders() if key not in lineage.uploaded_keys([folder])]
    for path, model in lineage.named_models([people.folder(), *(borrowers if people.is_owner() else [])]).items():
        if model and key in lineage.uploads_behind(model):
            store.remove(path)
    store.remove(upload_path(key))
    lineage.erase_if_unused(key)


def _other_previews(key: str) -> list[str]:
    return [other for other, record in _same_files(key).items() if record.get("preview") and not models_of(other)]


def _same_files(key: str) -> dict[str, dict[str, Any]]:
    files = set(upload_record(key).get("files", ()))
    others = {other: upload_record(other) for other in sorted(lineage.uploaded_keys([people.folder()]) - {key})}
    return {other: record for other, record in others.items() if files.intersection(record.get("files", ()))}
