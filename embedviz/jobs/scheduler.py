"""Long work, run in the background. Two requests for one task share one job."""

import errno
import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from embedviz.errors import Cancelled, UserError
from embedviz.progress import Progress, Update, silent
from embedviz.store import workspace as people
from embedviz.jobs.cluster import ClusterWorker, connected
from embedviz.jobs.queue import Lane, WorkerQueue
from embedviz.jobs.workers import ThreadWorker, Worker

T = TypeVar("T")
_POLL_SECONDS = 0.05
_FINISHED_JOBS_KEPT = 100
MAX_JOBS_EACH, MAX_JOBS = 20, 600  # unfinished jobs that one visitor, or all together, have asked for
_log = logging.getLogger(__name__)


class Cost(NamedTuple):
    seconds: float  # of one core
    memory: float  # bytes, at the peak
    disk: float  # bytes that stay


class Unconfirmed(UserError):
    """Large work that nobody has asked for with a click. A page asks, and then starts it again."""

    def __init__(self, cost: Cost) -> None:
        super().__init__("This work is large, so it was not started.")
        self.cost = cost


@dataclass(frozen=True)
class Task(Generic[T]):
    key: str
    title: str
    run: Callable[["Job[T]"], T]  # runs on a thread of this process: it hands out the computing and stores the result
    stored: Callable[[], T | None] | None = None  # the result, if the workspace has it
    exists: Callable[[], bool] = lambda: False  # for a derived result: whether it is stored, without reading it


class Job(Generic[T]):
    def __init__(self, jobs: "Jobs", task: Task[T], person: str) -> None:
        self.task = task
        self.person = person  # who asked first, and whose turn it takes
        self.future: Future[T] = Future()
        self.update = Update("Starting")
        self.losses: list[float] = []
        self.partial: Callable[[], T] | None = None  # gives what can be shown before the end
        self.urgent = False  # a person is waiting for it
        self.confirmed = False  # a person asked for it with a click or a command, and not just by opening an address
        self.memory_share = 0.0  # of all that its person may use at once
        self.disk = 0.0  # the bytes that it is going to store
        self.holders: set[object] = set()  # people, and the jobs that need it
        self._jobs = jobs
        self._cancelled = False
        self._started = time.monotonic()
        self._stage = (self._started, 0.0)

    @property
    def cores(self) -> int:
        return self._jobs.cores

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
        return self._jobs.unfinished()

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
        """function(*arguments, progress), on a worker, which touches no workspace.

        The lane is "cores", "maps" for UMAP, or "anywhere" if the function reads no file either.
        """
        with self._jobs.queue.worker_for(self, lane, self.report) as worker:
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
        others = self.attempt_all(tasks, message)
        if large := [other.error.cost for other in others if isinstance(other.error, Unconfirmed)]:
            raise Unconfirmed(Cost(*map(sum, zip(*large, strict=True))))
        return [other.future.result() for other in others]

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
        others = [self._jobs.start(task, urgent, self, self.confirmed) for task in tasks]
        try:
            yield others
        finally:
            for other in others:
                self._jobs.release(other, self)


class Jobs:
    def __init__(self, new_worker: Callable[[], Worker] = ThreadWorker, cores: int | None = None) -> None:
        self.queue = WorkerQueue(new_worker, cores)
        self._lock = threading.RLock()
        self._jobs: dict[str, Job[Any]] = {}

    @property
    def cores(self) -> int:
        """How many models can train at once."""
        return self.queue.lanes[self.queue.lane_for("anywhere")].size()

    @contextmanager
    def cluster(self, scheduler: str | None) -> Iterator[None]:
        """Meanwhile, the work that can run anywhere goes to this Dask scheduler."""
        if scheduler is None:
            yield
            return
        with connected(scheduler) as cluster:
            self.queue.lanes["anywhere"] = Lane(lambda: ClusterWorker(cluster), lambda: cluster.threads)
            try:
                yield
            finally:
                del self.queue.lanes["anywhere"]

    def find(self, key: str) -> Job[Any] | None:
        """A running job, or a finished one whose outcome is not in the workspace."""
        return self._jobs.get(key)

    def listed(self, kind: str) -> list[Job[Any]]:
        """This person's jobs whose keys begin with this word, oldest first."""
        with self._lock:
            ours = [job for job in self._jobs.values() if people.current() in job.holders]
        return [job for job in ours if job.task.key.startswith(f"{kind} ")]

    def unfinished(self) -> list[Job[Any]]:
        with self._lock:
            return [job for job in self._jobs.values() if not job.future.done()]

    def asked_for(self) -> list[Job[Any]]:
        """The unfinished jobs that anyone started directly, oldest first."""
        with self._lock:
            return [job for job in self.unfinished() if any(isinstance(holder, str) for holder in job.holders)]

    def forget(self, key: str) -> None:
        with self._lock:
            if (job := self._jobs.get(key)) and job.future.done():
                del self._jobs[key]

    def start(self, task: Task[T], urgent: bool = True, holder: object = None, confirmed: bool = True) -> Job[T]:
        person = people.current()
        with self._lock:
            job = self._jobs.get(task.key)
            if job is None or job.future.done() or job._cancelled:
                if holder is None and person != people.OWNER:
                    self._check_room(person)
                job = self._jobs[task.key] = Job(self, task, person)
                job.urgent, job.confirmed = urgent, confirmed
                threading.Thread(target=self._run, args=(job,), name=task.title, daemon=True).start()
                for key in [key for key, old in self._jobs.items() if old.future.done()][:-_FINISHED_JOBS_KEPT]:
                    del self._jobs[key]
            job.urgent |= urgent
            job.confirmed |= confirmed
            job.holders.add(holder or person)
            return job

    def release(self, job: Job[Any], holder: object) -> None:
        with self._lock:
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
        with self._lock:
            for job in self._jobs.values():
                job.cancel()
        self.queue.close()

    def _check_room(self, person: str) -> None:
        waiting = self.asked_for()
        if sum(job.person == person for job in waiting) >= MAX_JOBS_EACH:
            raise UserError(
                f"You have {MAX_JOBS_EACH} jobs under way, which is the limit. Let one finish, or cancel one."
            )
        if len(waiting) >= MAX_JOBS:
            raise UserError(f"The queue is full, with {MAX_JOBS} jobs. Try again when some have finished.")

    def _run(self, job: Job[Any]) -> None:
        task = job.task
        people.job_person.set(job.person)
        try:
            result = task.stored() if task.stored else None
            job.future.set_result(task.run(job) if result is None else result)
        except BaseException as error:
            job.future.set_exception(_explained(error))
            return
        with self._lock:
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
