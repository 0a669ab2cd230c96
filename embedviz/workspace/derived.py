"""Results that are computed from models once, stored beside the first of them, and deleted with it."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np

from embedviz.training.recipe import digest
from embedviz.workspace import store
from embedviz.workspace.jobs import Job, Task
from embedviz.workspace.models import derived_folder

T = TypeVar("T")
# Raise it when the same inputs would give another map, score or comparison.
ANALYSIS_VERSION = 1


def derived_task(
    title: str,
    space_key: str,
    inputs: Sequence[object],
    make: Callable[[Job[Any]], dict[str, Any]],
    build: Callable[..., T],
) -> Task[T]:
    """`make` returns arrays and JSON values by name, and `build` takes them as keywords."""
    key = digest([ANALYSIS_VERSION, space_key, *(_named(value) for value in inputs)])
    folder = derived_folder(space_key.partition("-")[0]) / key

    def stored() -> T | None:
        if not folder.exists():
            return None
        try:
            with store.reading(title):
                return build(**store.read_item(folder))
        except store.DamagedItem:
            store.remove(folder)
            return None

    def run(job: Job[T]) -> T:
        store.write_item(folder, parts := make(job))
        return build(**parts)

    return Task(f"derived {key}", title, run, stored, folder.exists)


def _named(value: object) -> object:
    value = value.tobytes() if isinstance(value, np.ndarray) else value
    return hashlib.sha256(value).hexdigest() if isinstance(value, bytes) else value
