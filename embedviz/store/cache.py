"""Results that can be computed again. Each says what it was made from, and is deleted with any of that."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, TypeVar

from embedviz.keys import CACHE_VERSION, digest
from embedviz.store import items, lineage
from embedviz.store.workspace import Workspace
from embedviz.text.steps import STEPS
from embedviz.training.recipe import trainer_version

T = TypeVar("T")
Parts = dict[str, Any]  # arrays and JSON values, by name
_VERSIONS = CACHE_VERSION, trainer_version(tuple(STEPS))  # a result may rest on any preprocessing step


def result_folder(workspace: Workspace, kind: str, key: str) -> Path:
    return workspace.home / "cache" / "derived" / kind / digest([key, _VERSIONS])


def load_result(folder: Path, build: Callable[[Parts], T]) -> T | None:
    """A damaged result is removed, so that it is made again."""
    if not folder.exists():
        return None
    if (result := items.if_whole(lambda: build(items.read_item(folder)))) is None:
        items.remove(folder)
    return result


def save_result(
    workspace: Workspace, folder: Path, parts: Parts, uploads: Collection[str], models: Collection[str]
) -> None:
    record = items.stamped(workspace, {"uploads": sorted(uploads), "models": sorted(models)})
    items.write_item(workspace, folder, parts | {lineage.RESULT_RECORD: record})
