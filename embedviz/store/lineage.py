"""Which uploaded text each stored item was made from, so that the text can be erased with all its copies."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from embedviz.errors import UserError
from embedviz.paths import home
from embedviz.store import workspace as people
from embedviz.store import items as store

RESULT_RECORD = ".result"  # hidden, so that it is not read as a part of the result


def stored_record(key: str) -> dict[str, Any]:
    """Of the model, corpus or derived result with this key. It is empty if there is none that can be read."""
    for path in (home() / "models" / key / "model.json", home() / "corpora" / key / "corpus.json"):
        if path.exists():
            return _record(path)
    return next(map(_record, home().glob(f"cache/derived/*/{key}/{RESULT_RECORD}.json")), {})


def uploads_behind(key: str) -> set[str]:
    """The keys of the uploads that a model, corpus or derived result was made from."""
    record = stored_record(key)
    if "uploads" in record:
        return set(record["uploads"])
    if record.get("kind") == "user":
        return {key}
    # Earlier records do not list their uploads, but a derived corpus has its parent's title in its own.
    if record.get("kind") == "derived":
        uploads = store.items(people.folder(record["owner"]) / "uploads")
        return {path.stem for path in uploads if (title := _record(path).get("title")) and title in record["title"]}
    if recipe := record.get("recipe"):
        return uploads_behind(recipe["corpus"]) if stored_record(recipe["corpus"]) else {recipe["corpus"]}
    return set()


def complete_earlier_records() -> None:
    """Write down the uploads behind each corpus, before the titles from which they are told are deleted."""
    for folder in store.items(home() / "corpora"):
        if (record := _record(path := folder / "corpus.json")) and "uploads" not in record:
            store.write_json(path, record | {"uploads": sorted(uploads_behind(folder.name))})


def is_prepared(key: str) -> bool:
    """Whether it is catalogue text, or a model of it that the owner made. Visitors use those, and never remove them."""
    record = stored_record(key)
    return bool("kind" in record or (record.get("recipe") and record["owner"] == people.OWNER)) and not uploads_behind(
        key
    )


def named_models(folders: Iterable[Path]) -> dict[Path, str | None]:
    """These people's name files, each with its model's key, or with None if it cannot be read."""
    paths = [path for folder in folders for path in store.items(folder / "names") if path.suffix == ".json"]
    return {path: _record(path).get("model") for path in paths}


def uploaded_keys(folders: Iterable[Path]) -> set[str]:
    return {path.stem for folder in folders for path in store.items(folder / "uploads")}


def erase_if_unused(upload: str) -> None:
    """Remove a text and all that was made from it, unless someone still lists it or names a model of it."""
    named = filter(None, named_models(people.folders()).values())
    if upload in uploaded_keys(people.folders()) or any(upload in uploads_behind(key) for key in named):
        return
    text = home() / "corpora" / upload
    stored = [*store.items(home() / "models"), *store.items(home() / "corpora")]
    made = [path for path in stored if upload in uploads_behind(path.name)]
    added = stored_record(upload).get("created", "")
    for folder in home().glob("cache/derived/[!.]*/[!.]*"):
        record = _record(folder / f"{RESULT_RECORD}.json")
        # An earlier result does not say what it is from, so it goes unless it is older than the text.
        if upload in record["uploads"] if record else store.written(folder) >= added:
            made.append(folder)
    store.forget_loaded()
    for path in [*made, text]:
        store.remove(path)
        store.remove(home() / "cache" / "derived" / path.name)


def _record(path: Path) -> dict[str, Any]:
    try:
        with store.reading("record"):
            return store.read_record(path)
    except UserError:
        return {}
