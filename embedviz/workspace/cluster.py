"""Workers on other machines, through Dask. They share no disk with us, and are sent each corpus once."""

import hashlib
import threading
import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from embedviz.errors import Cancelled, UserError
from embedviz.progress import Progress, Update
from embedviz.workspace.workers import Reused

_CONNECT_SECONDS = 10
_POLL_SECONDS = 0.05
_NEWS_SECONDS = 0.5  # between a worker's reports, and between our looks at who is still there
_ATTEMPTS = 3
_CORPORA_KEPT = 8  # on each worker


@contextmanager
def connected(address: str) -> Iterator["Cluster"]:
    if not find_spec("distributed"):
        raise UserError('A scheduler needs the extra `cluster`. In the checkout, run: pip install ".[cluster]"')
    from distributed import Client

    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UserError(f"No Dask scheduler answers at {address} ({error}). Start one with `dask scheduler`.") from None
    with client:
        yield Cluster(client)


class Cluster:
    """We choose the worker for each call ourselves, since Dask would drop its copy of a corpus between two models."""

    def __init__(self, client: Any) -> None:
        self.client = client
        self.topic = f"embedviz-{uuid.uuid4().hex}"
        self.inboxes: dict[str, SimpleQueue[Update]] = {}
        self._lock = threading.Lock()
        self._running = Counter[str]()
        self._sent: dict[str, tuple[threading.Lock, dict[str, Any]]] = {}
        self._workers: tuple[float, dict[str, int]] = (-_NEWS_SECONDS, {})
        client.subscribe_topic(self.topic, self._deliver)

    @property
    def threads(self) -> int:
        return max(sum(self._workers[1].values() or self.workers().values()), 1)

    def workers(self) -> dict[str, int]:
        """Each one's threads, by its address."""
        if time.monotonic() - self._workers[0] > _NEWS_SECONDS:
            if self.client.status != "running":
                raise UserError(
                    "The Dask scheduler has gone. Finished models are kept, so run this again when it is back."
                )
            self._workers = time.monotonic(), self.client.nthreads()
        return self._workers[1]

    @contextmanager
    def least_busy(self, progress: Progress) -> Iterator[str]:
        while not (workers := self.workers()):
            progress(Update("Waiting for a worker to join the cluster"))
            time.sleep(_NEWS_SECONDS)
        with self._lock:
            address = min(workers, key=lambda each: self._running[each] / workers[each])
            self._running[address] += 1
        try:
            yield address
        finally:
            with self._lock:
                self._running[address] -= 1

    def held_by(self, address: str, argument: Reused) -> Any:
        """A future for the worker's own copy."""
        lock, held = self._sent.setdefault(address, (threading.Lock(), {}))
        with lock:
            future = held.pop(argument.key, None)
            if future is None or future.status != "finished":
                future = self.client.scatter([argument.value], [address], hash=False, timeout=_NEWS_SECONDS)[0]
            held[argument.key] = future
            if len(held) > _CORPORA_KEPT:
                del held[next(iter(held))]
            return future

    def has_lost(self, address: str) -> bool:
        time.sleep(2 * _NEWS_SECONDS)
        return address not in self.workers()

    def _deliver(self, event: tuple[float, dict[str, Any]]) -> None:
        if inbox := self.inboxes.get(event[1]["call"]):
            inbox.put(Update(*event[1]["update"]))


class ClusterWorker:
    alive = True

    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster

    def call(self, function: Callable[..., Any], arguments: tuple[Any, ...], progress: Progress) -> Any:
        for _ in range(_ATTEMPTS):
            with self._cluster.least_busy(progress) as address:
                try:
                    return self._call_on(address, function, arguments, progress)
                except UserError:
                    raise
                except Exception:
                    if not self._cluster.has_lost(address):
                        raise
        raise UserError(f"{_ATTEMPTS} workers died on one job, perhaps for lack of memory. Finished models are kept.")

    def stop(self) -> None:
        """The cluster is not ours to stop."""

    def _call_on(
        self, address: str, function: Callable[..., Any], arguments: tuple[Any, ...], progress: Progress
    ) -> Any:
        from distributed import Event

        cluster, call, latest = self._cluster, uuid.uuid4().hex, Update("Starting on the cluster")
        client = cluster.client
        shared = {n: cluster.held_by(address, each) for n, each in enumerate(arguments) if isinstance(each, Reused)}
        # As data, since Dask would search the arguments for tasks of its own, and send them through the scheduler.
        rest = _Call(function, [None if n in shared else each for n, each in enumerate(arguments)], cluster.topic, call)
        sent = client.scatter([rest], [address], hash=False, timeout=_NEWS_SECONDS)[0]
        inbox = cluster.inboxes[call] = SimpleQueue()
        future = client.submit(_run, sent, shared, key=f"{function.__name__.strip('_')}-{call}", workers=[address])
        try:
            while not future.done():
                with suppress(Empty):
                    latest = inbox.get(timeout=_POLL_SECONDS)
                progress(latest)
                latest = latest._replace(loss=None)
                if address not in cluster.workers():
                    raise ConnectionError(f"The worker at {address} has left.")
            return future.result()
        except Cancelled:
            Event(call, client).set()
            raise
        finally:
            del cluster.inboxes[call]


class _Call:
    def __init__(self, function: Callable[..., Any], arguments: list[Any], topic: str, key: str) -> None:
        self.function, self.arguments, self.topic, self.key = function, arguments, topic, key
        self.source = _source_digest()


def _run(call: _Call, shared: dict[int, Any]) -> Any:
    """On the worker."""
    from distributed import Event, get_worker

    worker, told = get_worker(), 0.0
    if call.source != _source_digest():
        raise UserError(f"The worker at {worker.address} has another version of embedviz. Install this one there.")

    def report(update: Update) -> None:
        nonlocal told
        if time.monotonic() - told > _NEWS_SECONDS:
            told = time.monotonic()
            if Event(call.key).is_set():
                raise Cancelled
            numbers = [None if number is None else float(number) for number in update[1:]]
            worker.log_event(call.topic, {"call": call.key, "update": [update.message, *numbers]})

    return call.function(*(shared.get(n, each) for n, each in enumerate(call.arguments)), report)


@cache
def _source_digest() -> str:
    """Other code would give other vectors, which we would store under the same recipe."""
    package = Path(__file__).parents[1]
    files = sorted(package.rglob("*.py"), key=lambda path: path.as_posix())
    sources = (path.read_text(encoding="utf-8") for path in files if "_app" not in path.relative_to(package).parts)
    return hashlib.sha256("".join(sources).encode()).hexdigest()
