"""Who gets the next free worker. People take turns, and nobody at a page waits for a study's models."""

import os
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Protocol

from embedviz.jobs.workers import Worker
from embedviz.progress import Progress, Update


class Asker(Protocol):
    person: str
    urgent: bool
    memory_share: float


@dataclass(eq=False)
class Place:
    job: Asker
    lane: str


@dataclass
class Lane:
    new_worker: Callable[[], Worker]
    size: Callable[[], int]
    stretches: bool = True  # whether a person's work may start beside a study's that fills the lane
    idle: list[Worker] = field(default_factory=list)


class WorkerQueue:
    def __init__(self, new_worker: Callable[[], Worker], cores: int | None = None) -> None:
        self.lanes = {
            "cores": Lane(new_worker, lambda: cores or _usable_cores()),
            # Two UMAP fits must not share a process, and one process needs to load it only once.
            "maps": Lane(new_worker, lambda: 1, stretches=False),
        }
        self._changed = threading.Condition()
        self._waiting: list[Place] = []
        self._busy: dict[Worker, Place] = {}
        self._last_turn: dict[str, float] = {}

    def lane_for(self, name: str) -> str:
        """Work that needs no file of this computer may run "anywhere": on the cluster, if there is one."""
        return name if name in self.lanes else "cores"

    @contextmanager
    def worker_for(self, job: Asker, lane_name: str, progress: Progress) -> Iterator[Worker]:
        place = Place(job, self.lane_for(lane_name))
        lane = self.lanes[place.lane]
        with self._changed:
            self._waiting.append(place)
            try:
                while reason := self._reason_to_wait(place):
                    progress(Update(reason))
                    self._changed.wait(0.25)
            finally:
                self._waiting.remove(place)
                self._changed.notify_all()
            lane.idle = [worker for worker in lane.idle if worker.alive]
            worker = lane.idle.pop() if lane.idle else lane.new_worker()
            self._busy[worker] = place
            self._last_turn[place.job.person] = time.monotonic()
        try:
            yield worker
        finally:
            with self._changed:
                del self._busy[worker]
                lane.idle.append(worker)
                self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            workers = [*self._busy, *(worker for lane in self.lanes.values() for worker in lane.idle)]
        for worker in workers:
            worker.stop()

    def _reason_to_wait(self, place: Place) -> str | None:
        if not self._has_memory(place.job):
            return "Waiting for your other work, which uses your share of the memory"
        number = self._number(place)
        return f"Waiting for a free core, number {number} in the queue" if number else None

    def _has_memory(self, job: Asker) -> bool:
        used = sum(other.job.memory_share for other in self._busy.values() if other.job.person == job.person)
        return used + job.memory_share <= 1

    def _number(self, place: Place) -> int:
        """The place's number in its lane's queue, or 0 if it may start."""
        busy = [other.job for other in self._busy.values() if other.lane == place.lane]
        lane = self.lanes[place.lane]
        free = lane.size() - sum(other.urgent or not (place.job.urgent and lane.stretches) for other in busy)
        turns, ranks = Counter((job.person, job.urgent) for job in busy), {}
        for other in self._waiting:
            if other is place or (other.lane == place.lane and self._has_memory(other.job)):
                person, urgent = other.job.person, other.job.urgent
                turns[person, urgent] += 1
                ranks[other] = (not urgent, turns[person, urgent], self._last_turn.get(person, 0.0))
        return max(0, sorted(ranks, key=ranks.__getitem__).index(place) + 1 - max(free, 0))


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
