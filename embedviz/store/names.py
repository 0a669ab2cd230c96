"""The names that people give their models. Each person has their own, and several may stand for one stored model."""

from itertools import count
from pathlib import Path
from typing import Any

import pandas as pd

from embedviz.analysis.model import Model
from embedviz.catalogue.datasets import corpus_entry
from embedviz.errors import UserError, listing
from embedviz.keys import digest
from embedviz.store import items, lineage
from embedviz.store.models import delete_model, has_model, load_model, model_record
from embedviz.store.workspace import OWNER, Workspace

MAX_NAME_LENGTH = 100
_LISTED = ("name", "method", "corpus", "language", "words", "dim", "window", "epochs", "seed", "seconds", "created")


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME_LENGTH or not name.isprintable():
        raise UserError(
            f"A model's name needs 1 to {MAX_NAME_LENGTH} printable characters, and {name[:120]!r} is not that."
        )
    return name


def model_keys(workspace: Workspace) -> dict[str, str]:
    """Each name's model, newest name first. After their own, visitors get those that the owner shares."""
    if workspace.is_owner:
        return own_keys(workspace)
    shared = {record["name"]: record["model"] for record in _records(workspace.seen_by(OWNER)) if record["shared"]}
    # A model that a visitor made from the owner's text gives that text away, so it is there only while that is shared.
    private = lineage.uploaded_keys([workspace.seen_by(OWNER)]) - lineage.uploaded_keys([workspace])
    private = private.difference(*(lineage.uploads_behind(workspace, key) for key in shared.values()))
    keys = {
        name: key for name, key in own_keys(workspace).items() if not private & lineage.uploads_behind(workspace, key)
    }
    return keys | {name: key for name, key in shared.items() if not is_own(workspace, name)}


def own_keys(workspace: Workspace) -> dict[str, str]:
    return {record["name"]: record["model"] for record in _records(workspace)}


def is_own(workspace: Workspace, name: str) -> bool:
    return _path(workspace, checked_name(name)).exists()


def shared_names(workspace: Workspace) -> set[str]:
    return {record["name"] for record in _records(workspace.seen_by(OWNER)) if record["shared"]}


def share(workspace: Workspace, name: str, shared: bool) -> None:
    workspace.owner_only("share a model")
    with items.lock(workspace):
        model_key(workspace, name)  # it may have been renamed or deleted in another tab
        items.write_json(path := _path(workspace, checked_name(name)), items.read_record(path) | {"shared": shared})


def model_key(workspace: Workspace, name: str) -> str:
    keys = model_keys(workspace)
    if (key := keys.get(" ".join(name.split()))) is None:
        known = f"The workspace has: {listing(keys)}." if keys else "The workspace has none yet; train one first."
        raise UserError(f"There is no model named {name!r}. {known}")
    return key


def open_model(workspace: Workspace, name: str) -> Model:
    return load_model(workspace, model_key(workspace, name))


def free_name(workspace: Workspace, name: str, key: str | None = None) -> str:
    """The name, numbered if a model other than `key` has it."""
    keys, stem = model_keys(workspace) | own_keys(workspace), name[: MAX_NAME_LENGTH - 6]
    options = (name if number == 1 else f"{stem} ({number})" for number in count(1))
    return next(option for option in options if keys.get(option, key) == key)


def give_name(workspace: Workspace, name: str, key: str, numbered_from: str | None = None) -> str | None:
    """Name a model. One that had the name and no other gets a numbered name, which is returned."""
    name = checked_name(name)
    with items.lock(workspace):
        if not has_model(workspace, key):
            raise UserError("The model was deleted before it got its name. Make it again.")
        keys, moved = own_keys(workspace), None
        shared = _starts_shared(workspace, name, key, numbered_from)
        if (previous := keys.pop(name, key)) != key and previous not in keys.values():
            _write(workspace, moved := free_name(workspace, name), previous, name in shared_names(workspace))
        _write(workspace, name, key, shared)
        return moved


def _starts_shared(workspace: Workspace, name: str, key: str, numbered_from: str | None) -> bool:
    """A model of public text gives nothing away. The choice made for a name holds, but never for another upload."""
    keys, shared, corpus = own_keys(workspace), shared_names(workspace), _corpus_key(workspace, key)
    is_public = bool(corpus and corpus_entry(corpus))
    if name not in keys:
        return is_public and (numbered_from not in keys or numbered_from in shared)
    is_same_text = keys[name] == key or bool(corpus and corpus == _corpus_key(workspace, keys[name]))
    return name in shared and (is_public or is_same_text)


def rename(workspace: Workspace, name: str, new_name: str) -> None:
    new_name = checked_name(new_name)
    with items.lock(workspace):
        key = _own_key(workspace, name, "rename")
        if new_name == checked_name(name):
            return
        if new_name in model_keys(workspace) or is_own(workspace, new_name):
            raise UserError(f"There is already a model named {new_name!r}. Choose another name.")
        _write(workspace, new_name, key, checked_name(name) in shared_names(workspace))
        _path(workspace, checked_name(name)).unlink()


def delete(workspace: Workspace, name: str) -> None:
    with items.lock(workspace):
        key = _own_key(workspace, name, "delete")
        _path(workspace, checked_name(name)).unlink()
        named = set(lineage.named_models(workspace.everyone()).values())
        # A name that cannot be read may be this model's.
        if not named & {key, None} and (workspace.is_owner or not lineage.is_prepared(workspace, key)):
            delete_model(workspace, key)


def model_records(workspace: Workspace) -> list[dict[str, Any]]:
    rows = []
    for name, key in model_keys(workspace).items():
        if not (record := _record(workspace, key)):
            rows.append({"name": name, "method": "damaged", "key": key})
            continue
        recipe = record["recipe"] or {"method": "imported"}
        rows.append(recipe | record | {"name": name, "corpus": record["origin"], "key": key})
    return rows


def model_table(workspace: Workspace) -> pd.DataFrame:
    whole_numbers = dict.fromkeys(["words", "dim", "window", "epochs", "seed"], "Int64")
    return pd.DataFrame(model_records(workspace), columns=[*_LISTED, "key"]).astype(whole_numbers)


def _record(workspace: Workspace, key: str) -> dict[str, Any]:
    """The model's record, or an empty one if it is damaged."""
    try:
        return model_record(workspace, key)
    except UserError:
        return {}


def _corpus_key(workspace: Workspace, model: str) -> str | None:
    return (_record(workspace, model).get("recipe") or {}).get("corpus")


def _records(workspace: Workspace) -> list[dict[str, Any]]:
    records = []
    for path in items.children(workspace.folder / "names"):
        try:
            with items.reading("name"):
                record = items.read_record(path)
                records.append({field: record[field] for field in ("created", "name", "model", "shared")})
        except UserError:
            continue  # one damaged name must not hide the others
    return sorted(records, key=lambda record: record["created"], reverse=True)


def _own_key(workspace: Workspace, name: str, action: str) -> str:
    key = model_key(workspace, name)
    if not is_own(workspace, name):
        workspace.owner_only(f"{action} {name!r}")
    return key


def _path(workspace: Workspace, name: str) -> Path:
    return workspace.folder / "names" / f"{digest(name)}.json"


def _write(workspace: Workspace, name: str, key: str, shared: bool) -> None:
    items.write_json(_path(workspace, name), items.stamped(workspace, {"name": name, "model": key, "shared": shared}))
