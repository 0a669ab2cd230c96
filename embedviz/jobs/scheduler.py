"""Starting, sharing and ending jobs. Two requests for one task share one job."""

import errno
import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from embedviz.errors import UserError
from embedviz.jobs.cluster import ClusterWorker, connected
from embedviz.jobs.job import POLL_SECONDS, Job
from embedviz.jobs.queue import Lane, WorkerQueue
from embedviz.jobs.task import Task
from embedviz.jobs.workers import ThreadWorker, Worker
from embedviz.progress import Progress, silent
from embedviz.store.workspace import Workspace

T = TypeVar("T")
MAX_JOBS_EACH, MAX_JOBS = 20, 600  # unfinished jobs that one visitor, or all together, have asked for
_FINISHED_JOBS_KEPT = 100
_log = logging.getLogger(__name__)


class Scheduler:
    def __init__(self, new_worker: Callable[[], Worker] = ThreadWorker, cores: int | None = None) -> None:
        self.queue = WorkerQueue(new_worker, cores)
        self._lock = threading.RLock()
        self._jobs: dict[tuple[Path, str], Job[Any]] = {}

    @property
    def cores(self) -> int:
        """How many models can train at once."""
        return self.queue.lanes[self.queue.lane_for("anywhere")].size()

    @contextmanager
    def cluster(self, address: str | None) -> Iterator[None]:
        """Meanwhile, the work that can run anywhere goes to the Dask cluster at this address."""
        if address is None:
            yield
            return
        with connected(address) as cluster:
            self.queue.lanes["anywhere"] = Lane(lambda: ClusterWorker(cluster), lambda: cluster.threads)
            try:
                yield
            finally:
                del self.queue.lanes["anywhere"]

    def find(self, task: Task[T], workspace: Workspace) -> Job[T] | None:
        """A running job, or a finished one whose outcome is not in the workspace."""
        return self._jobs.get((workspace.home, task.key))

    def listed(self, kind: type[Task[Any]], workspace: Workspace) -> list[Job[Any]]:
        """This person's jobs for one kind of task, oldest first."""
        with self._lock:
            ours = [job for job in self._jobs.values() if workspace.person in job.holders]
        return [job for job in ours if isinstance(job.task, kind) and job.workspace.home == workspace.home]

    def unfinished(self) -> list[Job[Any]]:
        with self._lock:
            return [job for job in self._jobs.values() if not job.future.done()]

    def asked_for(self) -> list[Job[Any]]:
        """The unfinished jobs that anyone started directly, oldest first."""
        with self._lock:
            return [job for job in self.unfinished() if any(isinstance(holder, str) for holder in job.holders)]

    def forget(self, task: Task[Any], workspace: Workspace) -> None:
        """Drops a finished job, so that the next request starts the task afresh."""
        with self._lock:
            if (job := self.find(task, workspace)) and job.future.done():
                self._drop(job)

    def start(
        self, task: Task[T], workspace: Workspace, urgent: bool = True, holder: object = None, confirmed: bool = True
    ) -> Job[T]:
        """The task's job, new or under way. It runs while anyone holds it: the person, unless a holder is given."""
        with self._lock:
            job = self.find(task, workspace)
            if job is None or job.future.done() or job.cancelled:
                if holder is None and not workspace.is_owner:
                    self._check_room(workspace.person)
                job = self._jobs[workspace.home, task.key] = Job(self, task, workspace)
                job.urgent, job.confirmed = urgent, confirmed
                threading.Thread(target=self._run, args=(job,), name=task.title, daemon=True).start()
                for key in [key for key, old in self._jobs.items() if old.future.done()][:-_FINISHED_JOBS_KEPT]:
                    del self._jobs[key]
            job.urgent |= urgent
            job.confirmed |= confirmed
            job.holders.add(holder or workspace.person)
            return job

    def release(self, job: Job[Any], holder: object) -> None:
        with self._lock:
            job.holders.discard(holder)
            if not job.holders:
                job.cancel()
                self._drop(job)

    def run(self, task: Task[T], workspace: Workspace, progress: Progress = silent) -> T:
        """Wait for a task's result. An interrupt cancels it."""
        if (result := task.stored(workspace)) is not None:
            return result
        job = self.start(task, workspace, holder=(caller := object()))
        try:
            while wait([job.future], POLL_SECONDS).not_done:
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
        try:
            result = task.stored(job.workspace)
            result = task.run(job) if result is None else result
            is_stored = task.is_stored(job.workspace)
        except BaseException as error:
            job.future.set_exception(_explained(error))
            return
        job.future.set_result(result)
        if is_stored:
            self._drop(job)

    def _drop(self, job: Job[Any]) -> None:
        with self._lock:
            if self.find(job.task, job.workspace) is job:
                del self._jobs[job.workspace.home, job.task.key]


def _explained(error: BaseException) -> BaseException:
    if isinstance(error, MemoryError):
        return UserError("The computer ran out of memory. Use less text, fewer dimensions or a higher minimum count.")
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return UserError("The disk is full, so the result was not stored. Free some space and try again.")
    if not isinstance(error, UserError | OSError):
        _log.error("A job failed", exc_info=error)
    return error
