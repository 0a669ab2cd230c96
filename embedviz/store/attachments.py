"""Test files that a person uploaded on a page, such as a dictionary. They are kept, so that an address can name them."""

import re
from pathlib import Path

import numpy as np

from embedviz.errors import UserError
from embedviz.files.user_file import Choices, UserFile
from embedviz.store import items, lineage
from embedviz.store.workspace import Workspace


class AttachedFile(UserFile):
    """A file from the workspace. Once it is deleted there, work that still holds it stores nothing more."""


def save_attachment(workspace: Workspace, file: UserFile, purpose: str) -> None:
    """It is stored under `file.content_key`. `purpose` names the kind of form that offers it again."""
    folder = _folder(workspace, file.content_key)
    purposes = sorted({purpose, *lineage.record_at(folder / "attachment.json").get("purposes", ())})
    record = items.stamped(workspace, {"name": file.name, "purposes": purposes, "choices": file.choices})
    items.remove(folder)
    items.write_item(workspace, folder, {"attachment": record, "content": np.frombuffer(file.data, np.uint8)})


def attachment_names(workspace: Workspace, purpose: str) -> dict[str, str]:
    """This person's files for this purpose, by their keys."""
    folders = items.children(workspace.folder / "attachments")
    records = {folder.name: lineage.record_at(folder / "attachment.json") for folder in folders}
    return {key: record["name"] for key, record in records.items() if purpose in record.get("purposes", ())}


def load_attachment(workspace: Workspace, key: str) -> UserFile:
    if not (folder := _folder(workspace, key)).exists():
        raise UserError("The address names an uploaded file that you do not have here. Upload it, or leave it out.")
    with items.reading("file", "Upload it again."):
        record = items.read_record(folder / "attachment.json")
        header, columns, *rest = record["choices"]
        return _load(folder, record["name"], Choices(header, tuple(map(tuple, columns)), *rest))


def choose_reading(workspace: Workspace, key: str, choices: Choices) -> None:
    """Keeps what the person said about the file's header and columns."""
    path = _folder(workspace, key) / "attachment.json"
    items.write_json(path, items.read_record(path) | {"choices": choices})


def delete_attachment(workspace: Workspace, key: str) -> None:
    """With all that was made from it."""
    with items.lock(workspace):
        items.remove(_folder(workspace, key))
        items.forget_loaded()
        lineage.erase_if_unused(workspace, key)


def _folder(workspace: Workspace, key: str) -> Path:
    if not re.fullmatch("[0-9a-f]{20}", key):  # it comes from an address
        raise UserError("The address names an uploaded file by something that is not a key.")
    return workspace.folder / "attachments" / key


@items.kept_in_memory(8)
def _load(folder: Path, name: str, choices: Choices) -> UserFile:
    return AttachedFile(name, items.read_array(folder / "content.npy").tobytes(), choices)
