"""Tasks that do nothing but wait, for tests of the queue."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from embedviz.jobs.job import Cost
from embedviz.jobs.task import Task
from embedviz.progress import Update
from embedviz.tasks import limits
from tests.patience import PATIENCE_SECONDS


def until_file(path, progress):
    while not Path(path).exists():
        progress(Update("Waiting for the file", 0.5))
        time.sleep(0.01)
    return os.getpid()


@dataclass(frozen=True)
class Waiting(Task[int]):
    """It holds a worker until the file exists, and gives that worker's process id."""

    name: str
    path: str
    function: Callable = until_file
    cost: Cost | None = None

    title = "Waiting"

    def __post_init__(self):
        object.__setattr__(self, "path", str(self.path))

    def run(self, job):
        if self.cost:
            limits.admit(job, self.cost)
        return job.compute(self.function, self.path)


def wait_for(job, message):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not job.update.message.startswith(message):
        assert time.monotonic() < deadline, job.update
        time.sleep(0.01)
