"""Who gets the next free worker. People take turns, and nobody at a page waits for a study's models."""

import os
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol

from embedviz.progress import Progress, Update
from embedviz.workspace.workers import Worker


class Asker(Protocol):
    person: str
    urgent: bool


@dataclass(eq=False)
class Place:
    job: Asker
    lane: str  # "cores", or "maps"


class WorkerQueue:
    def __init__(self, new_worker: Callable[[], Worker], cores: int | None = None) -> None:
        self.new_worker = new_worker
        self.cores = cores or _usable_cores()
        self._changed = threading.Condition()
        self._waiting: list[Place] = []
        self._busy: dict[Worker, Place] = {}
        self._idle: dict[str, list[Worker]] = {"cores": [], "maps": []}
        self._last_turn: dict[str, float] = {}

    @contextmanager
    def worker_for(self, place: Place, progress: Progress) -> Iterator[Worker]:
        with self._changed:
            self._waiting.append(place)
            try:
                while number := self._number(place):
                    progress(Update(f"Waiting for a free core, number {number} in the queue"))
                    self._changed.wait(0.25)
            finally:
                self._waiting.remove(place)
                self._changed.notify_all()
            idle = self._idle[place.lane] = [worker for worker in self._idle[place.lane] if worker.alive]
            worker = idle.pop() if idle else self.new_worker()
            self._busy[worker] = place
            self._last_turn[place.job.person] = time.monotonic()
        try:
            yield worker
        finally:
            with self._changed:
                del self._busy[worker]
                self._idle[place.lane].append(worker)
                self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            workers = [*self._busy, *(worker for idle in self._idle.values() for worker in idle)]
        for worker in workers:
            worker.stop()

    def _number(self, place: Place) -> int:
        """The place's number in its lane's queue, or 0 if it may start."""
        busy = [other.job for other in self._busy.values() if other.lane == place.lane]
        if place.lane == "maps":  # two UMAP fits must not share a process, and one process needs to load it only once
            free = 1 - len(busy)
        else:
            free = self.cores - sum(other.urgent or not place.job.urgent for other in busy)
        turns, ranks = Counter((job.person, job.urgent) for job in busy), {}
        for other in self._waiting:
            if other.lane == place.lane:
                person, urgent = other.job.person, other.job.urgent
                turns[person, urgent] += 1
                ranks[other] = (not urgent, turns[person, urgent], self._last_turn.get(person, 0.0))
        return max(0, sorted(ranks, key=ranks.__getitem__).index(place) + 1 - max(free, 0))


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
