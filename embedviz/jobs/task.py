"""A Task says what is wanted. It is a frozen dataclass, and its fields are its key."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from embedviz.keys import describe_fields, digest
from embedviz.store.workspace import Workspace

if TYPE_CHECKING:
    from embedviz.jobs.job import Job

T = TypeVar("T")
Kind = TypeVar("Kind")


@dataclass(frozen=True)
class Task(ABC, Generic[T]):
    """A subclass has a field for every input, so a stored result can never outlive one of them."""

    @property
    @abstractmethod
    def title(self) -> str:
        """What a progress bar calls it."""

    @abstractmethod
    def run(self, job: "Job[T]") -> T:
        """Makes the result, and stores it if it is worth keeping.

        This runs on a thread of the main process. It gets other results with `job.need`, and hands the computing to a
        worker with `job.compute`.
        """

    @cached_property
    def key(self) -> str:
        return digest(describe_fields(self))

    def stored(self, workspace: Workspace) -> T | None:
        """The result, if the workspace has it."""
        return None

    def is_stored(self, workspace: Workspace) -> bool:
        return self.stored(workspace) is not None

    @property
    def seconds(self) -> float:
        """Roughly how long one core takes for it, without the tasks among its inputs."""
        return 0.0

    def subtasks(self) -> list["Task[Any]"]:
        """The tasks among its inputs."""
        return [value for value in _values_within(self, set()) if isinstance(value, Task)]

    def inputs(self, kind: type[Kind]) -> list[Kind]:
        """Every value of this kind among its fields, and among theirs in turn. Tasks count once each."""
        return [value for value in _values_within(self, set()) if isinstance(value, kind)]


@dataclass(frozen=True)
class Together(Task[list[T]]):
    """Several tasks that run side by side, behind one progress bar."""

    tasks: tuple[Task[T], ...]
    label: str

    @property
    def title(self) -> str:
        return self.label

    def run(self, job: "Job[list[T]]") -> list[T]:
        return job.need_all(self.tasks)

    def stored(self, workspace: Workspace) -> list[T] | None:
        found = [result for task in self.tasks if (result := task.stored(workspace)) is not None]
        return found if len(found) == len(self.tasks) else None

    def is_stored(self, workspace: Workspace) -> bool:
        return all(task.is_stored(workspace) for task in self.tasks)


def _values_within(container: object, seen: set[str]) -> Iterator[object]:
    for value in _members(container):
        if isinstance(value, Task):
            if value.key in seen:
                continue
            seen.add(value.key)
        yield value
        # A model or a data set has a key of its own, and holds no further input.
        if isinstance(value, Task) or not hasattr(value, "key"):
            yield from _values_within(value, seen)


def _members(container: object) -> list[object]:
    if is_dataclass(container):
        return [getattr(container, each.name) for each in fields(container)]
    if isinstance(container, Mapping):
        return list(container.values())
    return list(container) if isinstance(container, list | tuple) else []
