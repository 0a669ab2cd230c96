"""What the workspace holds, and freeing what can be made again."""

import os
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from embedviz.errors import UserError, check_choice
from embedviz.paths import home
from embedviz.workspace import people, store

PARTS = {
    "own": "Your named models and your uploads",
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
    before, contents = sum(disk_use().values()), _contents()
    for path in (path for part in parts for path in contents[part]):
        store.remove(path)
    store.forget_loaded()
    return before - sum(disk_use().values())


def trim() -> None:
    """Delete what killed processes left, and then the oldest of the cache until it is within its limit."""
    settled = time.time() - _IN_USE_SECONDS
    for path in _leftovers():
        if _modified(path) < settled:
            store.remove(path)
    sizes = {path: _size(path) for path in _contents()["cache"]}
    excess = sum(sizes.values()) - float(os.environ.get("EMBEDVIZ_CACHE_GB") or CACHE_GIGABYTES) * 1e9
    for path in sorted(sizes, key=_modified):
        if excess <= 0 or _modified(path) >= settled:
            break
        store.remove(path)
        store.forget_loaded()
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
    owner = people.folder(people.OWNER)
    visitors = store.items(people.visitors_folder())
    own, theirs = _kept_by([owner]), _kept_by(visitors)
    stored = [*store.items(home() / "models"), *store.items(home() / "corpora")]
    return {
        "own": [path for path in stored if path.name in own],
        "visitors": [*visitors, *(path for path in stored if path.name in theirs and path.name not in own)],
        "cache": [
            *(path for path in stored if path.name not in own and path.name not in theirs),
            *home().glob("cache/derived/[!.]*/[!.]*"),
            *home().glob("cache/readings/[!.]*"),
        ],
        "downloads": store.items(home() / "downloads"),
    }


def _kept_by(folders: list[Path]) -> set[str]:
    """The keys of these people's named models and uploads, and of the corpora behind the models."""
    keys = {path.stem for folder in folders for path in store.items(folder / "uploads")}
    for path in (path for folder in folders for path in store.items(folder / "names")):
        with suppress(store.DamagedItem), store.reading("name"):
            keys.add(model := store.read_record(path)["model"])
            keys.add((store.read_record(home() / "models" / model / "model.json")["recipe"] or {}).get("corpus", ""))
    return keys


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
