"""The workspace's files: JSON and plain arrays, never pickles, each item written whole or not at all."""

import json
import re
import shutil
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from filelock import FileLock

from embedviz.errors import UserError
from embedviz.paths import atomic
from embedviz.store.workspace import Workspace

T = TypeVar("T")
FORMAT = 1
_MAP_ABOVE_BYTES = 1 << 25
_LEDGER = "written.txt"
_readers: list[Any] = []


class DamagedItem(UserError):
    pass


def lock(workspace: Workspace) -> AbstractContextManager[Any]:
    """Held while names change or items are deleted, so that nothing is deleted as it gets a name."""
    workspace.home.mkdir(parents=True, exist_ok=True)
    return FileLock(workspace.home / "names.lock")


def stamped(workspace: Workspace, record: Mapping[str, Any]) -> dict[str, Any]:
    return {"format": FORMAT, "owner": workspace.person, "created": datetime.now(UTC).isoformat(), **record}


def write_item(workspace: Workspace, folder: Path, files: Mapping[str, Any]) -> None:
    """Writes a folder. Arrays become NAME.npy and all else NAME.json; None is left out."""
    with atomic(folder) as draft:
        draft.mkdir()
        for name, value in files.items():
            if isinstance(value, np.ndarray):
                np.save(draft / f"{name}.npy", value, allow_pickle=False)
            elif value is not None:
                (draft / f"{name}.json").write_text(json.dumps(value), encoding="utf-8")
        size = sum(file.stat().st_size for file in draft.iterdir())
    if not workspace.is_owner:
        workspace.folder.mkdir(parents=True, exist_ok=True)
        with (workspace.folder / _LEDGER).open("a", encoding="utf-8") as ledger:
            ledger.write(f"\n{folder.relative_to(workspace.home).as_posix()} {size} {time.time():.0f}")


def written_for(workspace: Workspace) -> dict[Path, tuple[int, int]]:
    """The bytes and the time of each item that was written for this visitor and is still there."""
    ledger = workspace.folder / _LEDGER
    rows = re.findall(r"(?m)^(\S+) (\d+) (\d+)$", ledger.read_text("utf-8", "replace") if ledger.exists() else "")
    return {Path(path): (int(size), int(when)) for path, size, when in rows if (workspace.home / path).exists()}


def read_item(folder: Path) -> dict[str, Any]:
    return {path.stem: read_array(path) if path.suffix == ".npy" else read_json(path) for path in children(folder)}


def write_json(path: Path, value: Any) -> None:
    with atomic(path) as draft:
        draft.write_text(json.dumps(value), encoding="utf-8")


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def read_record(path: Path) -> dict[str, Any]:
    record = read_json(path)
    if record["format"] > FORMAT:
        raise UserError(f"{path.parent} was stored by a newer embedviz (format {record['format']}). Upgrade embedviz.")
    return record


def read_array(path: Path) -> np.ndarray:
    return np.asarray(np.load(path, "r" if path.stat().st_size > _MAP_ABOVE_BYTES else None, allow_pickle=False))


@contextmanager
def reading(what: str, remedy: str = "Delete it and make it again.") -> Iterator[None]:
    """Wrong or missing content is damage. Any other error of the system may pass, so it is no reason to replace."""
    try:
        yield
    except (FileNotFoundError, ValueError, KeyError, TypeError, EOFError) as error:
        raise DamagedItem(f"The stored {what} is damaged ({error}). {remedy}") from error
    except OSError as error:
        raise UserError(f"The stored {what} cannot be read just now ({error.strerror}). Try again.") from error


def if_whole(read: Callable[..., T], *arguments: Any) -> T | None:
    """What the reader returns, or None if the item is missing or damaged."""
    try:
        with reading("item"):
            return read(*arguments)
    except DamagedItem:
        return None


def children(folder: Path) -> list[Path]:
    """Unlike a glob, it does not take a folder that cannot be read for an empty one."""
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except (FileNotFoundError, NotADirectoryError):
        return []


def written(path: Path) -> str:
    """When, in the form of a record's "created"."""
    return datetime.fromtimestamp(path.stat().st_mtime, UTC).isoformat()


def remove(path: Path) -> None:
    """A folder is moved aside first, so that no reader finds half an item."""
    with suppress(FileNotFoundError):
        if path.is_dir():
            shutil.rmtree(path.rename(path.with_name(f".removed-{uuid.uuid4().hex}")), ignore_errors=True)
        else:
            path.unlink()


def kept_in_memory(most: int) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """Keeps a reader's latest results, until something is deleted."""

    def decorate(read: Callable[..., T]) -> Callable[..., T]:
        _readers.append(cached := lru_cache(most)(read))
        return cached

    return decorate


def forget_loaded() -> None:
    for reader in _readers:
        reader.cache_clear()
