"""Results that are computed from models once, stored beside the first of them, and deleted with it."""

import hashlib
import json
import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np

from embedviz.errors import UserError
from embedviz.training.recipe import digest
from embedviz.store import lineage
from embedviz.store import items as store
from embedviz.tasks.corpora import has_corpus
from embedviz.jobs.scheduler import Job, Task
from embedviz.store.models import derived_folder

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
    key = digest(named := [ANALYSIS_VERSION, space_key, *(_named(value) for value in inputs)])
    folder = derived_folder(space_key.partition("-")[0]) / key

    def stored() -> T | None:
        if not folder.exists():
            return None
        if (result := store.if_whole(lambda: build(**store.read_item(folder)))) is None:
            store.remove(folder)
        return result

    def run(job: Job[T]) -> T:
        texts = list(filter(has_corpus, _uploads_in(named)))
        parts = make(job)
        if not all(map(has_corpus, texts)):
            raise UserError("The corpus was deleted while this was being made.")
        record = store.stamped({"uploads": sorted(_uploads_in(named).union(texts))})
        store.write_item(folder, parts | {lineage.RESULT_RECORD: record})
        return build(**parts)

    return Task(f"derived {key}", title, run, stored, folder.exists)


def _uploads_in(inputs: list[object]) -> set[str]:
    """Inputs name the models, corpora and other results that they use by their keys."""
    keys = set(re.findall(r"\b[0-9a-f]{20}\b", json.dumps(inputs)))
    return {upload for key in keys for upload in lineage.uploads_behind(key)}


def _named(value: object) -> object:
    value = value.tobytes() if isinstance(value, np.ndarray) else value
    return hashlib.sha256(value).hexdigest() if isinstance(value, bytes) else value
