"""A Job is a task under way. It runs outside any page's script, so it outlives a click and a reload."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from embedviz.errors import Cancelled, UserError
from embedviz.jobs.task import Task
from embedviz.progress import Update
from embedviz.store.workspace import Workspace

if TYPE_CHECKING:
    from embedviz.jobs.scheduler import Scheduler

T = TypeVar("T")
R = TypeVar("R")
POLL_SECONDS = 0.05


class Cost(NamedTuple):
    seconds: float  # of one core
    memory: float  # bytes, at the peak
    disk: float  # bytes that stay


class Unconfirmed(UserError):
    """Large work that nobody has asked for with a click. A page asks, and then starts it again."""

    def __init__(self, cost: Cost) -> None:
        super().__init__("This work is large, so it was not started.")
        self.cost = cost


class Job(Generic[T]):
    def __init__(self, scheduler: "Scheduler", task: Task[T], workspace: Workspace) -> None:
        self.task = task
        self.workspace = workspace  # of the person who asked first, and whose turn it takes
        self.person = workspace.person
        self.future: Future[T] = Future()
        self.update = Update("Starting")
        self.losses: list[float] = []
        self.partial: Callable[[], T] | None = None  # gives what can be shown before the end
        self.urgent = False  # a person is waiting for it
        self.confirmed = False  # a person asked for it with a click or a command, and not just by opening an address
        self.memory_share = 0.0  # of all that its person may use at once
        self.disk = 0.0  # the bytes that it is going to store
        self.holders: set[object] = set()  # people, and the jobs that need it
        self._scheduler = scheduler
        self.cancelled = False
        self._started = time.monotonic()
        self._stage = (self._started, 0.0)

    @property
    def cores(self) -> int:
        return self._scheduler.cores

    @property
    def people(self) -> set[str]:
        """All who want it, directly or for another job."""
        holders = list(self.holders)
        direct = {holder for holder in holders if isinstance(holder, str)}
        return direct.union(*(holder.people for holder in holders if isinstance(holder, Job)))

    @property
    def age(self) -> float:
        return time.monotonic() - self._started

    @property
    def error(self) -> BaseException | None:
        return self.future.exception() if self.future.done() else None

    @property
    def seconds_left(self) -> float | None:
        """For the present stage, once it has run long enough to tell."""
        (started, first), fraction = self._stage, self.update.fraction
        elapsed = time.monotonic() - started
        if fraction is None or fraction <= first or elapsed < 0.7:
            return None
        return elapsed * (1 - fraction) / (fraction - first)

    def unfinished_jobs(self) -> list["Job[Any]"]:
        return self._scheduler.unfinished()

    def cancel(self) -> None:
        self.cancelled = True

    def report(self, update: Update) -> None:
        if self.cancelled:
            raise Cancelled
        if update.fraction is not None and (self.update.fraction is None or update.fraction < self.update.fraction):
            self._stage = (time.monotonic(), update.fraction)
        if update.loss is not None:
            self.losses.append(update.loss)
        self.update = update

    def compute(self, function: Callable[..., Any], *arguments: Any, lane: str = "cores") -> Any:
        """Calls `function(*arguments, progress)` on a worker, which stores nothing.

        The lane is "cores", "maps" for UMAP, or "anywhere" if the function reads no file either.
        """
        with self._scheduler.queue.worker_for(self, lane, self.report) as worker:
            return worker.call(function, arguments, self.report)

    def need(self, task: Task[R]) -> R:
        """Another task's result. Its progress shows as this job's meanwhile."""
        with self.holding([task], self.urgent) as (other,):
            while wait([other.future], POLL_SECONDS).not_done:
                other.urgent |= self.urgent
                self.report(other.update._replace(loss=None))
                self.losses = list(other.losses)
            return other.future.result()

    def need_all(self, tasks: Sequence[Task[Any]], message: str = "") -> list[Any]:
        """The results of tasks that run side by side."""
        others = self.attempt_all(tasks, message)
        if large := [other.error.cost for other in others if isinstance(other.error, Unconfirmed)]:
            raise Unconfirmed(Cost(*map(sum, zip(*large, strict=True))))
        return [other.future.result() for other in others]

    def attempt_all(self, tasks: Sequence[Task[Any]], message: str = "") -> list["Job[Any]"]:
        """The tasks' jobs, once each has finished or failed."""
        with self.holding(tasks, self.urgent) as others:
            while wait([other.future for other in others], POLL_SECONDS).not_done:
                shares = [1 if other.future.done() else other.update.fraction or 0 for other in others]
                stage = next((other.update.message for other in others if not other.future.done()), "")
                self.report(Update(message or stage, sum(shares) / len(shares)))
            return others

    @contextmanager
    def holding(self, tasks: Sequence[Task[Any]], urgent: bool) -> Iterator[list["Job[Any]"]]:
        """Jobs for the tasks. On leaving, those that nobody else wants are cancelled."""
        others = [self._scheduler.start(task, self.workspace, urgent, self, self.confirmed) for task in tasks]
        try:
            yield others
        finally:
            for other in others:
                self._scheduler.release(other, self)
