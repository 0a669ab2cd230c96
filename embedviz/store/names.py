"""The names that people give their models. Each person has their own, and several may stand for one stored model."""

from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from embedviz.analysis.model import Model
from embedviz.errors import UserError, listing
from embedviz.training.recipe import digest
from embedviz.store import lineage
from embedviz.store import workspace as people
from embedviz.store import items as store
from embedviz.tasks.corpora import catalogue_entry
from embedviz.jobs.scheduler import Job, Task
from embedviz.store.models import delete_model, has_model, load_model, model_record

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
    if people.is_owner():
        return own_keys()
    shared = {record["name"]: record["model"] for record in _records(people.OWNER) if record["shared"]}
    # A model that a visitor made from the owner's text gives that text away, so it is there only while that is shared.
    private = lineage.uploaded_keys([people.folder(people.OWNER)]) - lineage.uploaded_keys([people.folder()])
    private = private.difference(*map(lineage.uploads_behind, shared.values()))
    keys = {name: key for name, key in own_keys().items() if not private & lineage.uploads_behind(key)}
    return keys | {name: key for name, key in shared.items() if not is_own(name)}


def own_keys() -> dict[str, str]:
    return {record["name"]: record["model"] for record in _records(people.current())}


def is_own(name: str) -> bool:
    return _path(checked_name(name)).exists()


def shared_names() -> set[str]:
    return {record["name"] for record in _records(people.OWNER) if record["shared"]}


def share(name: str, shared: bool) -> None:
    people.owner_only("share a model")
    with store.lock():
        model_key(name)  # it may have been renamed or deleted in another tab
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
    keys, stem = model_keys() | own_keys(), name[: MAX_NAME_LENGTH - 6]
    options = (name if number == 1 else f"{stem} ({number})" for number in count(1))
    return next(option for option in options if keys.get(option, key) == key)


def give_name(name: str, key: str, numbered_from: str | None = None) -> str | None:
    """Name a model. One that had the name and no other gets a numbered name, which is returned."""
    name = checked_name(name)
    with store.lock():
        if not has_model(key):
            raise UserError("The model was deleted before it got its name. Make it again.")
        keys, moved = own_keys(), None
        shared = _starts_shared(name, key, numbered_from)
        if (previous := keys.pop(name, key)) != key and previous not in keys.values():
            _write(moved := free_name(name), previous, name in shared_names())
        _write(name, key, shared)
        return moved


def _starts_shared(name: str, key: str, numbered_from: str | None) -> bool:
    """A model of public text gives nothing away. The choice made for a name holds, but never for another upload."""
    keys, shared, corpus = own_keys(), shared_names(), _corpus_key(key)
    is_public = bool(corpus and catalogue_entry(corpus))
    if name not in keys:
        return is_public and (numbered_from not in keys or numbered_from in shared)
    is_same_text = keys[name] == key or bool(corpus and corpus == _corpus_key(keys[name]))
    return name in shared and (is_public or is_same_text)


def rename(name: str, new_name: str) -> None:
    new_name = checked_name(new_name)
    with store.lock():
        key = _own_key(name, "rename")
        if new_name == checked_name(name):
            return
        if new_name in model_keys() or is_own(new_name):
            raise UserError(f"There is already a model named {new_name!r}. Choose another name.")
        _write(new_name, key, checked_name(name) in shared_names())
        _path(checked_name(name)).unlink()


def delete(name: str) -> None:
    with store.lock():
        key = _own_key(name, "delete")
        _path(checked_name(name)).unlink()
        named = set(lineage.named_models(people.folders()).values())
        # A name that cannot be read may be this model's.
        if not named & {key, None} and (people.is_owner() or not lineage.is_prepared(key)):
            delete_model(key)


def named_task(task: Task[Model], name: str) -> Task[str]:
    """Make a model and name it, even if whoever asked has left by then. Returns the name, numbered if it was taken."""
    name = checked_name(name)

    def run(job: Job[str]) -> str:
        key = job.need(task).key
        give_name(final := free_name(name, key), key, name)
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


def _corpus_key(model: str) -> str | None:
    return (_record(model).get("recipe") or {}).get("corpus")


def _records(person: str) -> list[dict[str, Any]]:
    records = []
    for path in store.items(people.folder(person) / "names"):
        try:
            with store.reading("name"):
                record = store.read_record(path)
                records.append({field: record[field] for field in ("created", "name", "model", "shared")})
        except UserError:
            continue  # one damaged name must not hide the others
    return sorted(records, key=lambda record: record["created"], reverse=True)


def _own_key(name: str, action: str) -> str:
    key = model_key(name)
    if not is_own(name):
        people.owner_only(f"{action} {name!r}")
    return key


def _path(name: str) -> Path:
    return people.folder() / "names" / f"{digest(name)}.json"


def _write(name: str, key: str, shared: bool) -> None:
    store.write_json(_path(name), store.stamped({"name": name, "model": key, "shared": shared}))
