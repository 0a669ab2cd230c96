"""Benchmarks, and the scores of spaces on them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from embedviz.analysis.benchmarks import evaluate
from embedviz.analysis.space import Space
from embedviz.catalogue.benchmarks import read_benchmark
from embedviz.catalogue.datasets import Dataset, datasets
from embedviz.files.benchmarks import Benchmark, read_user_benchmark
from embedviz.files.user_file import UserFile
from embedviz.jobs.job import Job
from embedviz.jobs.task import Task
from embedviz.store.items import kept_in_memory
from embedviz.tasks.cached import Cached, Parts
from embedviz.tasks.downloads import Download

_read_own = kept_in_memory(8)(read_user_benchmark)  # a page plans its study again at every click


@dataclass(frozen=True)
class Benchmarks(Task[list[Benchmark]]):
    """Word pairs and analogies: the catalogue's, and then those in the user's files."""

    entries: tuple[Dataset, ...]
    files: tuple[UserFile, ...]
    language: str

    title = "Benchmarks"

    @property
    def own(self) -> list[Benchmark]:
        return [benchmark for file in self.files for benchmark in _read_own(file, self.language)]

    def run(self, job: Job[Any]) -> list[Benchmark]:
        listed = [benchmark for entry in self.entries for benchmark in read_benchmark(entry, job.need(Download(entry)))]
        return listed + self.own


@dataclass(frozen=True)
class Evaluation(Cached[pd.DataFrame]):
    """Each space's scores, on the words that all of them have."""

    spaces: Mapping[str, Space]  # by label
    benchmarks: Benchmarks
    rule: str = "3cosadd"

    title = "Benchmarks"

    def compute(self, job: Job[Any]) -> Parts:
        return {"table": job.compute(evaluate, self.spaces, job.need(self.benchmarks), self.rule).to_dict("list")}

    def build(self, parts: Parts) -> pd.DataFrame:
        return pd.DataFrame(parts["table"])


def benchmark_entries(language: str) -> list[Dataset]:
    return [entry for entry in datasets("similarity", "analogy") if entry.language == language]
