"""A Session is who is asking, in which workspace, and how they wait. Every verb takes one."""

import inspect
import threading
import traceback
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable
from itertools import takewhile
from typing import Any, NamedTuple, ParamSpec, TypeVar

from embedviz import paths
from embedviz.errors import Notice
from embedviz.jobs.scheduler import Scheduler
from embedviz.jobs.task import Task
from embedviz.progress import Progress, silent
from embedviz.store.workspace import OWNER, Workspace
from embedviz.tasks.corpora import CatalogueCorpus, catalogue_corpus

T = TypeVar("T")
P = ParamSpec("P")

serving = threading.Event()  # set while this process serves the app
_script_scheduler = Scheduler()


class Pending(Exception):
    """A task has no result yet, and the session does not block until it has."""

    def __init__(self, task: Task[Any]) -> None:
        super().__init__(task.title)
        self.task = task


class Call(NamedTuple):
    """A verb that was asked, with its arguments. "Show the code" prints these."""

    verb: Callable[..., Any]
    arguments: tuple[Any, ...]
    options: dict[str, Any]


class Session(ABC):
    def __init__(self, workspace: Workspace, scheduler: Scheduler) -> None:
        self.workspace = workspace
        self.scheduler = scheduler
        self._calls: list[Call] = []

    @abstractmethod
    def result(self, task: Task[T]) -> T:
        """The task's result. A session that does not block raises Pending until there is one."""

    @abstractmethod
    def notice(self, message: str) -> None:
        """Tells the person something that they should know about an answer."""

    def result_if_ready(self, task: Task[T]) -> T | None:
        try:
            return self.result(task)
        except Pending:
            return None

    def ask(self, verb: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
        """Calls a public function, such as `neighbors`, for this person, and notes the call."""
        earlier = list(self._calls)
        try:
            answer = verb.__wrapped__(self, *arguments, **options)  # type: ignore[attr-defined]
        finally:
            self._calls = earlier  # the verbs that this one asked in turn are no part of the code to show
        self._calls.append(Call(verb, arguments, options))
        return answer

    def ask_if_ready(self, verb: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T | None:
        try:
            return self.ask(verb, *arguments, **options)
        except Pending:
            return None

    def take_calls(self) -> list[Call]:
        """The calls that were answered since they were last taken."""
        calls, self._calls = self._calls, []
        return calls

    def example_corpus(self, name: str) -> CatalogueCorpus:
        """The catalogue corpus that an example is trained on. A page stands in another if the download fails."""
        return catalogue_corpus(name)

    def stored_only(self) -> "StoredSession":
        return StoredSession(self.workspace, self.scheduler)


class BlockingSession(Session):
    """For Python, the command line and `prepare`. Notices are warnings."""

    def __init__(self, workspace: Workspace, scheduler: Scheduler, progress: Progress = silent) -> None:
        super().__init__(workspace, scheduler)
        self.progress = progress

    def result(self, task: Task[T]) -> T:
        return self.scheduler.run(task, self.workspace, self.progress)

    def notice(self, message: str) -> None:
        """The warning points at the caller's own line, which is the first one outside embedviz."""
        modules = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(inspect.currentframe()))
        ours = takewhile(lambda module: module.startswith("embedviz."), modules)
        warnings.warn(message, Notice, stacklevel=len(list(ours)) + 1)


class StoredSession(Session):
    """Answers from what the workspace already holds, and starts nothing."""

    def __init__(self, workspace: Workspace, scheduler: Scheduler) -> None:
        super().__init__(workspace, scheduler)
        self.missing: list[Task[Any]] = []

    def result(self, task: Task[T]) -> T:
        if (result := task.stored(self.workspace)) is None:
            self.missing.append(task)
            raise Pending(task)
        return result

    def notice(self, message: str) -> None:
        """Nobody is listening."""


def script_session(progress: Progress = silent) -> BlockingSession:
    """For whoever runs a script or a command. They have the workspace's files, so they are its owner."""
    if serving.is_set():
        raise RuntimeError("A page must call a verb through `session.ask`, or its visitor would act as the owner.")
    return BlockingSession(Workspace(paths.home(), OWNER), _script_scheduler, progress)
