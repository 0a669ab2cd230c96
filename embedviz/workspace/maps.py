"""Maps are computed once, and stored beside the model that they show."""

import hashlib
from pathlib import Path

import numpy as np

from embedviz.analysis.projection import PROJECTIONS, Layout, check_map, project
from embedviz.analysis.space import Space
from embedviz.workspace import store
from embedviz.workspace.jobs import Job, Task
from embedviz.workspace.models import derived_folder

DEFAULT_MAP_WORDS = 10_000


def commonest(space: Space, words: int) -> np.ndarray:
    return np.arange(min(words, len(space)))


def map_task(space: Space, rows: np.ndarray, method: str = "umap", dimensions: int = 2) -> Task[Layout]:
    check_map(method, dimensions, len(rows))
    model, _, part = space.key.partition("-")
    selection = hashlib.sha256(rows.astype(np.int64).tobytes()).hexdigest()[:16]
    folder = derived_folder(model) / f"{part}-{method}-{dimensions}d-{selection}"

    def run(job: Job[Layout]) -> Layout:
        vectors = space.vectors[rows]
        if method == "pca":  # quicker than a trip to a worker
            layout = project(vectors, method, dimensions)
        else:
            layout = job.compute(project, vectors, method, dimensions, lane="maps" if method == "umap" else "cores")
        store.write_item(folder, layout._asdict())
        return layout

    return Task(f"map {model} {folder.name}", f"{PROJECTIONS[method]} map", run, lambda: _stored(folder))


def _stored(folder: Path) -> Layout | None:
    if not folder.exists():
        return None
    try:
        with store.reading("map"):
            return Layout(store.read_array(folder / "points.npy"), store.read_json(folder / "kept.json"))
    except store.DamagedItem:
        store.remove(folder)
        return None
