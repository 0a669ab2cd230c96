"""Getting the catalogue's data sets."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from embedviz.catalogue import downloads
from embedviz.catalogue.datasets import Dataset, dataset, narrowed
from embedviz.jobs.job import Job
from embedviz.jobs.task import Task
from embedviz.store.corpora import has_corpus
from embedviz.store.workspace import Workspace
from embedviz.text.steps import downloads_for


@dataclass(frozen=True)
class Download(Task[list[Path]]):
    entry: Dataset

    @property
    def title(self) -> str:
        return self.entry.title

    def run(self, job: Job[Any]) -> list[Path]:
        return downloads.fetch(self.entry, job.report)

    def stored(self, workspace: Workspace) -> list[Path] | None:
        files = [downloads.local_path(file) for file in self.entry.files]
        return files if all(map(downloads.is_downloaded, self.entry.files)) else None


def step_downloads(steps: tuple[str, ...]) -> list[Download]:
    """What these preprocessing steps read."""
    return [Download(dataset(name)) for name in downloads_for(steps)]


class Available(NamedTuple):
    dataset: Dataset
    failures: list[str]


@dataclass(frozen=True)
class NearestAvailable(Task[Available]):
    """The corpus that is wanted, or else those of its parts that can be had, or else the one that is always there."""

    wanted: Dataset

    @property
    def title(self) -> str:
        return self.wanted.title

    def run(self, job: Job[Any]) -> Available:
        wanted = self.wanted
        parts, megabytes = wanted.parts or (wanted,), downloads.bytes_to_download(wanted) / 1e6
        message = f"Downloading the text ({megabytes:.0f} MB, only this once)" if megabytes else "Getting the text"
        attempts = job.attempt_all([Download(part) for part in parts], message)
        if not (failures := [str(attempt.error) for attempt in attempts if attempt.error]):
            return Available(wanted, [])
        had = tuple(part for part, attempt in zip(parts, attempts, strict=True) if not attempt.error)
        return Available(narrowed(wanted, had) if len(had) > 1 else dataset("wikipedia"), failures)

    def stored(self, workspace: Workspace) -> Available | None:
        return Available(self.wanted, []) if has_corpus(workspace, self.wanted.corpus_key) else None
