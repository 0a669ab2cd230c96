"""What the workspace holds, and freeing what can be made again."""

import os
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.downloads import local_path
from embedviz.errors import UserError, check_choice
from embedviz.store import items, lineage
from embedviz.store.workspace import Workspace
from embedviz.text.steps import downloads_for

PARTS = {
    "own": "Your named models and your uploads, and what named models need in order to open",
    "visitors": "Visitors' models and uploads",
    "cache": "Maps, scores, unnamed models and tokenized text, which are made again when needed",
    "downloads": "The catalogue's files",
}
CACHE_GIGABYTES = 20
_IN_USE_SECONDS = 3600  # anything newer may belong to work under way, in this process or another
_TRIM_EVERY_SECONDS = 300
_last_trim = -float("inf")


def disk_use(workspace: Workspace) -> dict[str, int]:
    return {part: sum(map(_size, paths)) for part, paths in _contents(workspace).items()}


def clean(workspace: Workspace, parts: Iterable[str]) -> int:
    """Returns the bytes freed."""
    workspace.owner_only("clean the workspace")
    for part in (parts := list(parts)):
        check_choice("part to clean", part, list(PARTS)[1:])
    with items.lock(workspace):
        before, contents = sum(disk_use(workspace).values()), _contents(workspace)
        items.forget_loaded()
        if "visitors" in parts:
            lineage.complete_earlier_records(workspace)
            uploads = lineage.uploaded_keys(visitors := workspace.everyone()[1:])
            for visitor in visitors:
                items.remove(visitor.folder)
            for key in uploads if not _unreadable(workspace, workspace.everyone()) else ():
                lineage.erase_if_unused(workspace, key)
        for path in (path for part in parts for path in contents[part]):
            items.remove(path)
    return before - sum(disk_use(workspace).values())


def doubt(workspace: Workspace) -> str | None:
    """Why cleaning keeps more than it might, if it does."""
    if not (paths := _unreadable(workspace, workspace.everyone())):
        return None
    return (
        f"{paths[0]} cannot be read, so models and corpora that it may need are kept. Train that model again under its "
        "name, or delete that file."
    )


def trim(workspace: Workspace) -> None:
    """Delete what killed processes left, and then the oldest of the cache until it is within its limit."""
    settled = time.time() - _IN_USE_SECONDS
    for path in _leftovers(workspace):
        if _modified(path) < settled:
            items.remove(path)
    sizes = {path: _size(path) for path in _contents(workspace)["cache"]}
    excess = sum(sizes.values()) - float(os.environ.get("EMBEDVIZ_CACHE_GB") or CACHE_GIGABYTES) * 1e9
    if excess <= 0:
        return
    with items.lock(workspace):
        for path in sorted(
            sizes.keys() & _contents(workspace)["cache"], key=_modified
        ):  # some may have been named meanwhile
            if excess <= 0 or _modified(path) >= settled:
                break
            items.forget_loaded()
            items.remove(path)
            excess -= sizes[path]


def trim_in_background(workspace: Workspace) -> None:
    """Now and then, however often it is called."""
    global _last_trim
    if time.monotonic() - _last_trim > _TRIM_EVERY_SECONDS:
        _last_trim = time.monotonic()
        threading.Thread(target=_trim_quietly, args=(workspace,), name="Trimming the cache", daemon=True).start()


def _trim_quietly(workspace: Workspace) -> None:
    with suppress(UserError, OSError):  # a newer embedviz's workspace, or one that cannot be written, is left alone
        trim(workspace)


def _contents(workspace: Workspace) -> dict[str, list[Path]]:
    owner, *visitors = workspace.everyone()
    stored = [*items.children(workspace.home / "models"), *items.children(workspace.home / "corpora")]
    everything = {path.name for path in stored}
    own, theirs = kept_by(workspace, [owner]), kept_by(workspace, visitors)
    needed = _downloads_for(workspace, own | theirs)
    own |= {key for key in theirs if lineage.is_prepared(workspace, key)}
    # A record that cannot be read may stand for anything.
    if _unreadable(workspace, [owner, *visitors]):
        own |= everything if _unreadable(workspace, [owner]) else everything - theirs
        needed = _downloads_for(workspace, everything)
    return {
        "own": [*(path for path in stored if path.name in own), *items.children(owner.folder / "attachments"), *needed],
        "visitors": [
            *(visitor.folder for visitor in visitors),
            *(path for path in stored if path.name in theirs and path.name not in own),
        ],
        "cache": [
            *(path for path in stored if path.name not in own and path.name not in theirs),
            *lineage.cached_results(workspace),
            *workspace.home.glob("cache/readings/[!.]*"),
        ],
        "downloads": _apart_from(needed, workspace.home / "downloads"),
    }


def kept_by(workspace: Workspace, people: list[Workspace]) -> set[str]:
    """The keys of these people's named models and uploads, and of the corpora behind the models."""
    models = set(filter(None, lineage.named_models(people).values()))
    return models | {recipe["corpus"] for recipe in _recipes(workspace, models)} | lineage.uploaded_keys(people)


def _unreadable(workspace: Workspace, people: list[Workspace]) -> list[Path]:
    """The files of these people's names that cannot be read, or whose models' records cannot."""
    return [
        path
        for path, key in lineage.named_models(people).items()
        if key is None or ((workspace.home / "models" / key).exists() and not lineage.stored_record(workspace, key))
    ]


def _recipes(workspace: Workspace, keys: set[str]) -> list[dict[str, Any]]:
    return [recipe for key in keys if (recipe := lineage.stored_record(workspace, key).get("recipe"))]


def _downloads_for(workspace: Workspace, keys: set[str]) -> set[Path]:
    """The files that these models read to preprocess a query."""
    names = downloads_for(step for recipe in _recipes(workspace, keys) for step in recipe["steps"])
    return {local_path(file) for name in names for file in dataset(name).files}


def _apart_from(kept: set[Path], folder: Path) -> list[Path]:
    """All that a folder holds but the kept files."""
    found = []
    for path in items.children(folder):
        found += _apart_from(kept, path) if any(file.is_relative_to(path) for file in kept) else [path]
    return found


def _leftovers(workspace: Workspace) -> list[Path]:
    return [
        Path(folder, name)
        for folder, folders, files in os.walk(workspace.home)
        for name in folders + files
        if name.startswith((".draft-", ".removed-"))
    ]


def _files(path: Path) -> list[os.stat_result]:
    found = []
    for each in [path, *(Path(folder, name) for folder, _, names in os.walk(path) for name in names)]:
        with suppress(FileNotFoundError):
            found.append(each.stat())
    return found


def _size(path: Path) -> int:
    return sum(file.st_size for file in _files(path))


def _modified(path: Path) -> float:
    return max((file.st_mtime for file in _files(path)), default=0)
