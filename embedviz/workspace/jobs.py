"""Long work, run in the background. Two requests for one task share one job."""

import errno
import logging
import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from embedviz.errors import Cancelled, UserError
from embedviz.progress import Progress, Update, silent
from embedviz.workspace.workers import ThreadWorker, Worker

T = TypeVar("T")
_POLL_SECONDS = 0.05
_FINISHED_JOBS_KEPT = 100
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Task(Generic[T]):
    key: str
    title: str
    run: Callable[["Job[T]"], T]  # runs on a thread of this process: it hands out the computing and stores the result
    stored: Callable[[], T | None] | None = None  # the result, if the workspace has it
    exists: Callable[[], bool] = lambda: False  # for a derived result: whether it is stored, without reading it


class Job(Generic[T]):
    def __init__(self, jobs: "Jobs", task: Task[T]) -> None:
        self.task = task
        self.future: Future[T] = Future()
        self.update = Update("Starting")
        self.losses: list[float] = []
        self.partial: Callable[[], T] | None = None  # gives what can be shown before the end
        self.urgent = False  # a person is waiting for it
        self.holders: set[object] = set()
        self.cores = jobs.cores
        self._jobs = jobs
        self._cancelled = False
        self._started = time.monotonic()
        self._stage = (self._started, 0.0)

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

    def cancel(self) -> None:
        self._cancelled = True

    def report(self, update: Update) -> None:
        if self._cancelled:
            raise Cancelled
        if update.fraction is not None and (self.update.fraction is None or update.fraction < self.update.fraction):
            self._stage = (time.monotonic(), update.fraction)
        if update.loss is not None:
            self.losses.append(update.loss)
        self.update = update

    def compute(self, function: Callable[..., Any], *arguments: Any, lane: str = "cores") -> Any:
        """function(*arguments, progress), on a worker. The worker touches no workspace."""
        with self._jobs.worker_for(self, lane) as worker:
            return worker.call(function, arguments, self.report)

    def need(self, task: Task[Any]) -> Any:
        """Another task's result. Its progress shows as this job's meanwhile."""
        with self.holding([task], self.urgent) as (other,):
            while wait([other.future], _POLL_SECONDS).not_done:
                other.urgent |= self.urgent
                self.report(other.update._replace(loss=None))
                self.losses = list(other.losses)
            return other.future.result()

    def need_all(self, tasks: list[Task[Any]], message: str = "") -> list[Any]:
        """The results of tasks that run side by side."""
        return [other.future.result() for other in self.attempt_all(tasks, message)]

    def attempt_all(self, tasks: list[Task[Any]], message: str = "") -> list["Job[Any]"]:
        """The tasks' jobs, once each has finished or failed."""
        with self.holding(tasks, self.urgent) as others:
            while wait([other.future for other in others], _POLL_SECONDS).not_done:
                shares = [1 if other.future.done() else other.update.fraction or 0 for other in others]
                stage = next((other.update.message for other in others if not other.future.done()), "")
                self.report(Update(message or stage, sum(shares) / len(shares)))
            return others

    @contextmanager
    def holding(self, tasks: list[Task[Any]], urgent: bool) -> Iterator[list["Job[Any]"]]:
        """Jobs for the tasks. On leaving, those that nobody else wants are cancelled."""
        others = [self._jobs.start(task, urgent, holder=self) for task in tasks]
        try:
            yield others
        finally:
            for other in others:
                self._jobs.release(other, self)


class Jobs:
    def __init__(self, new_worker: Callable[[], Worker] = ThreadWorker, cores: int | None = None) -> None:
        self._new_worker = new_worker
        self.cores = cores or _usable_cores()
        self._changed = threading.Condition()
        self._jobs: dict[str, Job[Any]] = {}
        self._queue: list[tuple[Job[Any], str]] = []
        self._busy: dict[Worker, tuple[Job[Any], str]] = {}
        self._idle: dict[str, list[Worker]] = {"cores": [], "maps": []}

    def find(self, key: str) -> Job[Any] | None:
        """A running job, or a finished one whose outcome is not in the workspace."""
        return self._jobs.get(key)

    def listed(self, kind: str) -> list[Job[Any]]:
        """The jobs whose keys begin with this word, oldest first."""
        with self._changed:
            return [job for key, job in self._jobs.items() if key.startswith(f"{kind} ")]

    def forget(self, key: str) -> None:
        with self._changed:
            if (job := self._jobs.get(key)) and job.future.done():
                del self._jobs[key]

    def start(self, task: Task[T], urgent: bool = True, holder: object = "a person") -> Job[T]:
        with self._changed:
            job = self._jobs.get(task.key)
            if job is None or job.future.done() or job._cancelled:
                job = self._jobs[task.key] = Job(self, task)
                job.urgent = urgent
                threading.Thread(target=self._run, args=(job,), name=task.title, daemon=True).start()
                for key in [key for key, old in self._jobs.items() if old.future.done()][:-_FINISHED_JOBS_KEPT]:
                    del self._jobs[key]
            job.urgent |= urgent
            job.holders.add(holder)
            return job

    def release(self, job: Job[Any], holder: object) -> None:
        with self._changed:
            job.holders.discard(holder)
            if not job.holders:
                job.cancel()
                if self._jobs.get(job.task.key) is job:
                    del self._jobs[job.task.key]

    def run(self, task: Task[T], progress: Progress = silent) -> T:
        """Wait for a task's result. An interrupt cancels it."""
        if task.stored and (result := task.stored()) is not None:
            return result
        job = self.start(task, holder=(caller := object()))
        try:
            while wait([job.future], _POLL_SECONDS).not_done:
                progress(job.update)
            return job.future.result()
        finally:
            self.release(job, caller)
            wait([job.future], 2)

    def close(self) -> None:
        with self._changed:
            for job in self._jobs.values():
                job.cancel()
            workers = [*self._busy, *(worker for idle in self._idle.values() for worker in idle)]
        for worker in workers:
            worker.stop()

    @contextmanager
    def worker_for(self, job: Job[Any], lane: str) -> Iterator[Worker]:
        place = (job, lane)
        with self._changed:
            self._queue.append(place)
            try:
                while ahead := self._ahead_of(job, lane):
                    job.report(Update(f"Waiting for a free core, number {ahead} in the queue"))
                    self._changed.wait(0.25)
            finally:
                self._queue.remove(place)
                self._changed.notify_all()
            self._idle[lane] = [worker for worker in self._idle[lane] if worker.alive]
            worker = self._idle[lane].pop() if self._idle[lane] else self._new_worker()
            self._busy[worker] = place
        try:
            yield worker
        finally:
            with self._changed:
                del self._busy[worker]
                self._idle[lane].append(worker)
                self._changed.notify_all()

    def _ahead_of(self, job: Job[Any], lane: str) -> int:
        """The job's place in its lane's queue, or 0 if it may start. A person never waits for a study's models."""
        queue = sorted((other for other, its in self._queue if its == lane), key=lambda other: not other.urgent)
        busy = [other for other, its in self._busy.values() if its == lane]
        if lane == "maps":  # two UMAP fits must not share a process, and one process needs to load it only once
            free = 1 - len(busy)
        else:
            free = self.cores - sum(other.urgent or not job.urgent for other in busy)
        return max(0, queue.index(job) + 1 - max(free, 0))

    def _run(self, job: Job[Any]) -> None:
        task = job.task
        try:
            result = task.stored() if task.stored else None
            job.future.set_result(task.run(job) if result is None else result)
        except BaseException as error:
            job.future.set_exception(_explained(error))
            return
        with self._changed:
            if task.stored and self._jobs.get(task.key) is job:
                del self._jobs[task.key]


def together(tasks: list[Task[T]], title: str) -> Task[list[T]]:
    """Several stored tasks as one, with one progress bar."""

    def stored() -> list[T] | None:
        found = [result for task in tasks if task.stored and (result := task.stored()) is not None]
        return found if len(found) == len(tasks) else None

    return Task(f"all {' '.join(task.key for task in tasks)}", title, lambda job: job.need_all(tasks), stored)


def _explained(error: BaseException) -> BaseException:
    if isinstance(error, MemoryError):
        return UserError("The computer ran out of memory. Use less text, fewer dimensions or a higher minimum count.")
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return UserError("The disk is full, so the result was not stored. Free some space and try again.")
    if not isinstance(error, UserError | OSError):
        _log.error("A job failed", exc_info=error)
    return error


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
