"""The workspace's files: JSON and plain arrays, never pickles, each item written whole or not at all."""

import json
import shutil
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from embedviz.errors import UserError
from embedviz.paths import atomic
from embedviz.workspace import people

T = TypeVar("T")
FORMAT = 1
_MAP_ABOVE_BYTES = 1 << 25
_readers: list[Any] = []


class DamagedItem(UserError):
    pass


def stamped(record: Mapping[str, Any]) -> dict[str, Any]:
    return {"format": FORMAT, "owner": people.current(), "created": datetime.now(UTC).isoformat(), **record}


def write_item(folder: Path, files: Mapping[str, Any]) -> None:
    """Write a folder. Arrays become NAME.npy and all else NAME.json; None is left out."""
    with atomic(folder) as draft:
        draft.mkdir()
        for name, value in files.items():
            if isinstance(value, np.ndarray):
                np.save(draft / f"{name}.npy", value, allow_pickle=False)
            elif value is not None:
                (draft / f"{name}.json").write_text(json.dumps(value), encoding="utf-8")


def read_item(folder: Path) -> dict[str, Any]:
    return {path.stem: read_array(path) if path.suffix == ".npy" else read_json(path) for path in items(folder)}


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
def reading(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, KeyError, TypeError, EOFError) as error:
        raise DamagedItem(f"The stored {what} is damaged ({error}). Delete it and make it again.") from error


def items(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*"))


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
