"""The names that people give their models. Each person has their own, and several may stand for one stored model."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import FileLock

from embedviz.analysis.model import Model
from embedviz.errors import UserError, listing
from embedviz.paths import home
from embedviz.training.recipe import digest
from embedviz.workspace import people, store
from embedviz.workspace.corpora import catalogue_entry
from embedviz.workspace.jobs import Job, Task
from embedviz.workspace.models import delete_model, load_model, model_record

if TYPE_CHECKING:
    import pandas as pd

MAX_NAME_LENGTH = 100
_LISTED = [
    "name",
    "method",
    "corpus",
    "language",
    "words",
    "dim",
    "window",
    "epochs",
    "seed",
    "seconds",
    "created",
    "key",
]


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME_LENGTH or not name.isprintable():
        raise UserError(
            f"A model's name needs 1 to {MAX_NAME_LENGTH} printable characters, and {name[:120]!r} is not that."
        )
    return name


def model_keys() -> dict[str, str]:
    """Each name's model, newest name first. After their own, visitors get those that the owner shares."""
    keys = _own_keys()
    if not people.is_owner():
        for record in _records(store.items(people.folder(people.OWNER) / "names")):
            if record["shared"]:
                keys.setdefault(record["name"], record["model"])
    return keys


def named_keys() -> set[str]:
    """The models that anyone has a name for."""
    return {record["model"] for record in _records(people.everyones("names"))}


def is_own(name: str) -> bool:
    return _path(checked_name(name)).exists()


def is_shared(name: str) -> bool:
    return any(record["shared"] for record in _records([_path(name)]))


def share(name: str, shared: bool) -> None:
    people.owner_only("share a model")
    with _lock():
        store.write_json(path := _path(checked_name(name)), store.read_record(path) | {"shared": shared})


def model_key(name: str) -> str:
    keys = model_keys()
    if (key := keys.get(" ".join(name.split()))) is None:
        known = f"The workspace has: {listing(keys)}." if keys else "The workspace has none yet; train one first."
        raise UserError(f"There is no model named {name!r}. {known}")
    return key


def open_model(name: str) -> Model:
    return load_model(model_key(name))


def free_name(name: str, key: str | None = None) -> str:
    """The name, numbered if a model other than `key` has it."""
    keys, stem = model_keys(), name[: MAX_NAME_LENGTH - 6]
    options = (name if number == 1 else f"{stem} ({number})" for number in count(1))
    return next(option for option in options if keys.get(option, key) == key)


def give_name(name: str, key: str) -> str | None:
    """Name a model. One that had the name and no other gets a numbered name, which is returned."""
    name = checked_name(name)
    with _lock():
        keys, moved = _own_keys(), None
        if (previous := keys.pop(name, key)) != key and previous not in keys.values():
            _write(moved := free_name(name), previous)
        _write(name, key)
        return moved


def rename(name: str, new_name: str) -> None:
    new_name = checked_name(new_name)
    with _lock():
        key = _own_key(name, "rename")
        if new_name == checked_name(name):
            return
        if new_name in model_keys():
            raise UserError(f"There is already a model named {new_name!r}. Choose another name.")
        _write(new_name, key, is_shared(checked_name(name)))
        _path(checked_name(name)).unlink()


def delete(name: str) -> None:
    with _lock():
        key = _own_key(name, "delete")
        _path(checked_name(name)).unlink()
        # A visitor's name for a model that was there already, prepared for a lesson say, is no right to remove it.
        if key not in named_keys() and (people.is_owner() or _record(key).get("owner") == people.current()):
            delete_model(key)


def named_task(task: Task[Model], name: str) -> Task[str]:
    """Make a model and name it, even if whoever asked has left by then. Returns the name, numbered if it was taken."""
    name = checked_name(name)

    def run(job: Job[str]) -> str:
        key = job.need(task).key
        give_name(final := free_name(name, key), key)
        return final

    return Task(f"name {digest([people.current(), name, task.key])}", name, run)


def model_records() -> list[dict[str, Any]]:
    rows = []
    for name, key in model_keys().items():
        if not (record := _record(key)):
            rows.append({"name": name, "method": "damaged", "key": key})
            continue
        recipe = record["recipe"] or {"method": "imported"}
        rows.append(recipe | record | {"name": name, "corpus": record["origin"], "key": key})
    return rows


def model_table() -> "pd.DataFrame":
    import pandas as pd

    whole_numbers = dict.fromkeys(["words", "dim", "window", "epochs", "seed"], "Int64")
    return pd.DataFrame(model_records(), columns=_LISTED).astype(whole_numbers)


def _record(key: str) -> dict[str, Any]:
    """The model's record, or an empty one if it is damaged."""
    try:
        return model_record(key)
    except UserError:
        return {}


def _records(paths: Iterable[Path]) -> list[dict[str, Any]]:
    records = []
    for path in paths:
        try:
            with store.reading("name"):
                record = store.read_record(path)
                records.append({field: record[field] for field in ("created", "name", "model", "shared")})
        except UserError:
            continue  # one damaged name must not hide the others
    return sorted(records, key=lambda record: record["created"], reverse=True)


def _own_keys() -> dict[str, str]:
    return {record["name"]: record["model"] for record in _records(store.items(people.folder() / "names"))}


def _own_key(name: str, action: str) -> str:
    key = model_key(name)
    if not is_own(name):
        people.owner_only(f"{action} {name!r}")
    return key


def _path(name: str) -> Path:
    return people.folder() / "names" / f"{digest(name)}.json"


def _write(name: str, key: str, shared: bool | None = None) -> None:
    if shared is None:  # a model of public text gives nothing away
        shared = bool((recipe := _record(key).get("recipe")) and catalogue_entry(recipe["corpus"]))
    store.write_json(_path(name), store.stamped({"name": name, "model": key, "shared": shared}))


def _lock() -> AbstractContextManager[Any]:
    home().mkdir(parents=True, exist_ok=True)
    return FileLock(home() / "names.lock")
