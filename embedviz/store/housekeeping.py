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
from embedviz.paths import home
from embedviz.text.steps import downloads_for
from embedviz.store import lineage
from embedviz.store import workspace as people
from embedviz.store import items as store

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


def disk_use() -> dict[str, int]:
    return {part: sum(map(_size, paths)) for part, paths in _contents().items()}


def clean(parts: Iterable[str]) -> int:
    """Returns the bytes freed."""
    people.owner_only("clean the workspace")
    for part in (parts := list(parts)):
        check_choice("part to clean", part, list(PARTS)[1:])
    with store.lock():
        before, contents = sum(disk_use().values()), _contents()
        store.forget_loaded()
        if "visitors" in parts:
            lineage.complete_earlier_records()
            uploads = lineage.uploaded_keys(visitors := people.folders()[1:])
            for folder in visitors:
                store.remove(folder)
            for key in uploads if not _unreadable(people.folders()) else ():
                lineage.erase_if_unused(key)
        for path in (path for part in parts for path in contents[part]):
            store.remove(path)
    return before - sum(disk_use().values())


def doubt() -> str | None:
    """Why cleaning keeps more than it might, if it does."""
    if not (paths := _unreadable(people.folders())):
        return None
    return (
        f"{paths[0]} cannot be read, so models and corpora that it may need are kept. Train that model again under its "
        "name, or delete that file."
    )


def trim() -> None:
    """Delete what killed processes left, and then the oldest of the cache until it is within its limit."""
    settled = time.time() - _IN_USE_SECONDS
    for path in _leftovers():
        if _modified(path) < settled:
            store.remove(path)
    sizes = {path: _size(path) for path in _contents()["cache"]}
    excess = sum(sizes.values()) - float(os.environ.get("EMBEDVIZ_CACHE_GB") or CACHE_GIGABYTES) * 1e9
    if excess <= 0:
        return
    with store.lock():
        for path in sorted(sizes.keys() & _contents()["cache"], key=_modified):  # some may have been named meanwhile
            if excess <= 0 or _modified(path) >= settled:
                break
            store.forget_loaded()
            store.remove(path)
            excess -= sizes[path]


def trim_in_background() -> None:
    """Now and then, however often it is called."""
    global _last_trim
    if time.monotonic() - _last_trim > _TRIM_EVERY_SECONDS:
        _last_trim = time.monotonic()
        threading.Thread(target=_trim_quietly, name="Trimming the cache", daemon=True).start()


def _trim_quietly() -> None:
    with suppress(UserError, OSError):  # a newer embedviz's workspace, or one that cannot be written, is left alone
        trim()


def _contents() -> dict[str, list[Path]]:
    owner, *visitors = people.folders()
    stored = [*store.items(home() / "models"), *store.items(home() / "corpora")]
    everything = {path.name for path in stored}
    own, theirs = kept_by([owner]), kept_by(visitors)
    needed = _downloads_for(own | theirs)
    own |= set(filter(lineage.is_prepared, theirs))
    # A record that cannot be read may stand for anything.
    if _unreadable([owner, *visitors]):
        own |= everything if _unreadable([owner]) else everything - theirs
        needed = _downloads_for(everything)
    return {
        "own": [*(path for path in stored if path.name in own), *needed],
        "visitors": [*visitors, *(path for path in stored if path.name in theirs and path.name not in own)],
        "cache": [
            *(path for path in stored if path.name not in own and path.name not in theirs),
            *home().glob("cache/derived/[!.]*/[!.]*"),
            *home().glob("cache/readings/[!.]*"),
        ],
        "downloads": _apart_from(needed, home() / "downloads"),
    }


def kept_by(folders: list[Path]) -> set[str]:
    """The keys of these people's named models and uploads, and of the corpora behind the models."""
    models = set(filter(None, lineage.named_models(folders).values()))
    return models | {recipe["corpus"] for recipe in _recipes(models)} | lineage.uploaded_keys(folders)


def _unreadable(folders: list[Path]) -> list[Path]:
    """The files of these people's names that cannot be read, or whose models' records cannot."""
    return [
        path
        for path, key in lineage.named_models(folders).items()
        if key is None or ((home() / "models" / key).exists() and not lineage.stored_record(key))
    ]


def _recipes(keys: set[str]) -> list[dict[str, Any]]:
    return [recipe for key in keys if (recipe := lineage.stored_record(key).get("recipe"))]


def _downloads_for(keys: set[str]) -> set[Path]:
    """The files that these models read to preprocess a query."""
    names = downloads_for(step for recipe in _recipes(keys) for step in recipe["steps"])
    return {local_path(file) for name in names for file in dataset(name).files}


def _apart_from(kept: set[Path], folder: Path) -> list[Path]:
    """All that a folder holds but the kept files."""
    found = []
    for path in store.items(folder):
        found += _apart_from(kept, path) if any(file.is_relative_to(path) for file in kept) else [path]
    return found


def _leftovers() -> list[Path]:
    return [
        Path(folder, name)
        for folder, folders, files in os.walk(home())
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
