"""Maps and clusters of a space's words."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from embedviz.analysis.clusters import cluster_labels
from embedviz.analysis.projection import PROJECTIONS, Layout, check_map, project
from embedviz.analysis.space import Space
from embedviz.jobs.job import Cost, Job
from embedviz.tasks import limits
from embedviz.tasks.cached import Cached, Parts

DEFAULT_MAP_WORDS = 10_000


@dataclass(frozen=True)
class WordMap(Cached[Layout]):
    space: Space
    rows: np.ndarray
    projection: str = "umap"
    dimensions: int = 2

    def __post_init__(self) -> None:
        check_map(self.projection, self.dimensions, len(self.rows))

    @property
    def title(self) -> str:
        return f"{PROJECTIONS[self.projection]} map"

    def compute(self, job: Job[Any]) -> Parts:
        return lay_out(job, self.space.vectors[self.rows], self.projection, self.dimensions)._asdict()

    def build(self, parts: Parts) -> Layout:
        return Layout(**parts)


@dataclass(frozen=True)
class Clusters(Cached[list[str]]):
    """A label for each of the rows."""

    space: Space
    rows: np.ndarray

    title = "Clusters"

    def compute(self, job: Job[Any]) -> Parts:
        words = [self.space.words[row] for row in self.rows]
        return {"labels": job.compute(cluster_labels, words, self.space.vectors[self.rows])}

    def build(self, parts: Parts) -> list[str]:
        return parts["labels"]


def commonest(space: Space, words: int) -> np.ndarray:
    return np.arange(min(words, len(space)))


def lay_out(job: Job[Any], vectors: np.ndarray, projection: str, dimensions: int) -> Layout:
    if projection == "pca":  # quicker than a trip to a worker
        return project(vectors, projection, dimensions)
    limits.admit(job, _cost(len(vectors), vectors.shape[1], projection, dimensions))
    return job.compute(project, vectors, projection, dimensions, lane="maps" if projection == "umap" else "cores")


def _cost(words: int, dim: int, projection: str, dimensions: int) -> Cost:
    """Finding each word's neighbours, and then the layout, which takes t-SNE far longer in three dimensions."""
    seconds_a_word = 2.5e-4 if projection == "umap" else 2e-3 if dimensions == 2 else 5e-3
    return Cost(words**2 * dim / 2e10 + words * seconds_a_word, words * (16 * dim + 5000), 0)
