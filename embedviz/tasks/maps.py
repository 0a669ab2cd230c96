"""Maps and clusters as tasks."""

from typing import Any

import numpy as np

from embedviz.analysis.clusters import cluster_labels
from embedviz.analysis.projection import PROJECTIONS, Layout, check_map, project
from embedviz.analysis.space import Space
from embedviz.tasks import limits
from embedviz.tasks.cached import derived_task
from embedviz.jobs.scheduler import Cost, Job, Task

DEFAULT_MAP_WORDS = 10_000


def commonest(space: Space, words: int) -> np.ndarray:
    return np.arange(min(words, len(space)))


def map_task(space: Space, rows: np.ndarray, method: str = "umap", dimensions: int = 2) -> Task[Layout]:
    check_map(method, dimensions, len(rows))

    def make(job: Job[Any]) -> dict[str, Any]:
        if method == "pca":  # quicker than a trip to a worker
            return project(space.vectors[rows], method, dimensions)._asdict()
        limits.admit(job, _map_cost(len(rows), space.vectors.shape[1], method, dimensions))
        lane = "maps" if method == "umap" else "cores"
        return job.compute(project, space.vectors[rows], method, dimensions, lane=lane)._asdict()

    return derived_task(f"{PROJECTIONS[method]} map", space.key, [method, dimensions, rows], make, Layout)


def _map_cost(words: int, dim: int, method: str, dimensions: int) -> Cost:
    """Finding each word's neighbours, and then the layout, which takes t-SNE far longer in three dimensions."""
    seconds_a_word = 2.5e-4 if method == "umap" else 2e-3 if dimensions == 2 else 5e-3
    return Cost(words**2 * dim / 2e10 + words * seconds_a_word, words * (16 * dim + 5000), 0)


def cluster_task(space: Space, rows: np.ndarray) -> Task[list[str]]:
    def make(job: Job[Any]) -> dict[str, Any]:
        return {"labels": job.compute(cluster_labels, [space.words[row] for row in rows], space.vectors[rows])}

    return derived_task("Clusters", space.key, ["clusters", rows], make, lambda labels: labels)
