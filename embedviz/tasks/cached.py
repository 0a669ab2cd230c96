"""Tasks whose results are computed once and kept in the cache."""

from abc import abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from embedviz.analysis.model import Model
from embedviz.analysis.space import Space
from embedviz.jobs.job import Job
from embedviz.jobs.task import Task
from embedviz.store import cache, lineage
from embedviz.store.cache import Parts as Parts
from embedviz.store.models import has_model
from embedviz.store.workspace import Workspace
from embedviz.tasks.corpora import attachments_among, check_not_deleted, uploads_among

T = TypeVar("T")


@dataclass(frozen=True)
class Cached(Task[T]):
    @abstractmethod
    def compute(self, job: Job[Any]) -> Parts:
        """The result as arrays and JSON values, by name."""

    @abstractmethod
    def build(self, parts: Parts) -> T:
        """The result, from what `compute` gave."""

    def run(self, job: Job[T]) -> T:
        workspace = job.workspace
        uploads = uploads_among(self, workspace)
        listed = uploads & lineage.uploaded_keys(workspace.everyone()) if uploads else set()
        parts = self.compute(job)
        check_not_deleted(workspace, listed | attachments_among(self))
        models = {model.key for model in self.inputs(Model)} | {space.model_key for space in self.inputs(Space)}
        if all(has_model(workspace, key) for key in models):  # nothing would ever erase a deleted model's result
            cache.save_result(workspace, self._folder(workspace), parts, uploads, models)
        return self.build(parts)

    def stored(self, workspace: Workspace) -> T | None:
        return cache.load_result(self._folder(workspace), self.build)

    def is_stored(self, workspace: Workspace) -> bool:
        return self._folder(workspace).exists()

    def _folder(self, workspace: Workspace) -> Path:
        return cache.result_folder(workspace, type(self).__name__, self.key)
