"""The names that people give their models. Several names may stand for one stored model."""

from contextlib import AbstractContextManager
from itertools import count
from pathlib import Path
from typing import Any

import pandas as pd
from filelock import FileLock

from embedviz.analysis.model import Model
from embedviz.errors import UserError, listing
from embedviz.paths import home
from embedviz.training.recipe import digest
from embedviz.workspace import store
from embedviz.workspace.jobs import Job, Task
from embedviz.workspace.models import delete_model, load_model, model_record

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
    """Each name's model, newest name first."""
    records = []
    for path in store.items(home() / "names"):
        try:
            with store.reading("name"):
                record = store.read_record(path)
                records.append((record["created"], record["name"], record["model"]))
        except UserError:
            continue  # one damaged name must not hide the others
    return {name: key for _, name, key in sorted(records, reverse=True)}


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
        keys, moved = model_keys(), None
        if (previous := keys.pop(name, key)) != key and previous not in keys.values():
            _write(moved := free_name(name), previous)
        _write(name, key)
        return moved


def rename(name: str, new_name: str) -> None:
    new_name = checked_name(new_name)
    with _lock():
        key = model_key(name)
        if new_name == checked_name(name):
            return
        if new_name in model_keys():
            raise UserError(f"There is already a model named {new_name!r}. Choose another name.")
        _write(new_name, key)
        _path(checked_name(name)).unlink()


def delete(name: str) -> None:
    with _lock():
        key = model_key(name)
        _path(checked_name(name)).unlink()
        if key not in model_keys().values():
            delete_model(key)


def named_task(task: Task[Model], name: str) -> Task[str]:
    """Make a model and name it, even if whoever asked has left by then. Returns the name, numbered if it was taken."""
    name = checked_name(name)

    def run(job: Job[str]) -> str:
        key = job.need(task).key
        give_name(final := free_name(name, key), key)
        return final

    return Task(f"name {digest([name, task.key])}", name, run)


def model_records() -> list[dict[str, Any]]:
    rows = []
    for name, key in model_keys().items():
        try:
            record = model_record(key)
        except UserError:
            rows.append({"name": name, "method": "damaged", "key": key})
            continue
        recipe = record["recipe"] or {"method": "imported"}
        rows.append(recipe | record | {"name": name, "corpus": record["origin"], "key": key})
    return rows


def model_table() -> pd.DataFrame:
    whole_numbers = dict.fromkeys(["words", "dim", "window", "epochs", "seed"], "Int64")
    return pd.DataFrame(model_records(), columns=_LISTED).astype(whole_numbers)


def _path(name: str) -> Path:
    return home() / "names" / f"{digest(name)}.json"


def _write(name: str, key: str) -> None:
    store.write_json(_path(name), store.stamped({"name": name, "model": key}))


def _lock() -> AbstractContextManager[Any]:
    home().mkdir(parents=True, exist_ok=True)
    return FileLock(home() / "names.lock")
