"""Which uploads each stored item was made from, so that an upload can be erased with all its copies."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from embedviz.errors import UserError
from embedviz.store import items
from embedviz.store.workspace import OWNER, Workspace

RESULT_RECORD = ".result"  # hidden, so that it is not read as a part of the result


def stored_record(workspace: Workspace, key: str) -> dict[str, Any]:
    """Of the model or corpus with this key. It is empty if there is none that can be read."""
    paths = workspace.home / "models" / key / "model.json", workspace.home / "corpora" / key / "corpus.json"
    return next((record_at(path) for path in paths if path.exists()), {})


def record_at(path: Path) -> dict[str, Any]:
    """It is empty if the file cannot be read."""
    try:
        with items.reading("record"):
            return items.read_record(path)
    except UserError:
        return {}


def uploads_behind(workspace: Workspace, key: str) -> set[str]:
    """The keys of the uploads that a model or corpus was made from."""
    record = stored_record(workspace, key)
    if "uploads" in record:
        return set(record["uploads"])
    if record.get("kind") == "user":
        return {key}
    # Earlier records do not list their uploads, but a derived corpus has its parent's title in its own.
    if record.get("kind") == "derived":
        uploads = items.children(workspace.seen_by(record["owner"]).folder / "uploads")
        return {path.stem for path in uploads if (title := record_at(path).get("title")) and title in record["title"]}
    if recipe := record.get("recipe"):
        corpus = recipe["corpus"]
        return uploads_behind(workspace, corpus) if stored_record(workspace, corpus) else {corpus}
    return set()


def complete_earlier_records(workspace: Workspace) -> None:
    """Writes down the uploads behind each corpus, before the titles from which they are told are deleted."""
    for folder in items.children(workspace.home / "corpora"):
        if (record := record_at(path := folder / "corpus.json")) and "uploads" not in record:
            items.write_json(path, record | {"uploads": sorted(uploads_behind(workspace, folder.name))})


def is_prepared(workspace: Workspace, key: str) -> bool:
    """Whether it is catalogue text, or a model of it that the owner made. Visitors use those, and never remove them."""
    record = stored_record(workspace, key)
    is_corpus, is_owners_model = "kind" in record, bool(record.get("recipe")) and record["owner"] == OWNER
    return (is_corpus or is_owners_model) and not uploads_behind(workspace, key)


def named_models(people: Iterable[Workspace]) -> dict[Path, str | None]:
    """These people's name files, each with its model's key, or with None if it cannot be read."""
    paths = [path for each in people for path in items.children(each.folder / "names") if path.suffix == ".json"]
    return {path: record_at(path).get("model") for path in paths}


def uploaded_keys(people: Iterable[Workspace]) -> set[str]:
    """Of these people's corpora and attached files."""
    folders = [each.folder / kind for each in people for kind in ("uploads", "attachments")]
    return {path.stem for folder in folders for path in items.children(folder)}


def cached_results(workspace: Workspace) -> list[Path]:
    return list(workspace.home.glob("cache/derived/[!.]*/[!.]*"))


def erase_if_unused(workspace: Workspace, upload: str) -> None:
    """Removes an upload and all that was made from it, unless someone still lists it or names a model of it."""
    home, everyone = workspace.home, workspace.everyone()
    named = filter(None, named_models(everyone).values())
    if upload in uploaded_keys(everyone) or any(upload in uploads_behind(workspace, key) for key in named):
        return
    stored = [*items.children(home / "models"), *items.children(home / "corpora")]
    made = [path for path in stored if upload in uploads_behind(workspace, path.name)]
    added = stored_record(workspace, upload).get("created", "")
    for folder in cached_results(workspace):
        record = record_at(folder / f"{RESULT_RECORD}.json")
        # An earlier result does not say what it is from, so it goes unless it is older than the text.
        if upload in record["uploads"] if record else items.written(folder) >= added:
            made.append(folder)
    items.forget_loaded()
    for path in [*made, home / "corpora" / upload]:
        items.remove(path)


def erase_results_of(workspace: Workspace, model: str) -> None:
    for folder in cached_results(workspace):
        # An earlier result has no record, and lies in a folder that is named after its model.
        if model in record_at(folder / f"{RESULT_RECORD}.json").get("models", [folder.parent.name]):
            items.remove(folder)
