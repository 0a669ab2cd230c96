"""Workers on other machines. Dask places each call, copies corpora between workers, and retries when one dies."""

import hashlib
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from embedviz.errors import Cancelled, UserError
from embedviz.jobs.workers import POLL_SECONDS, Reused
from embedviz.progress import Progress, Update

_CONNECT_SECONDS = 10
_REPORT_SECONDS = 0.5
_CORPORA_KEPT = 8
_SCHEDULER_GONE = "The Dask scheduler has gone. Finished models are kept, so run this again when it is back."


@contextmanager
def connected(address: str) -> Iterator["Cluster"]:
    if not find_spec("distributed"):
        raise UserError('A scheduler needs the extra `cluster`. In the checkout, run: pip install ".[cluster]"')
    import dask
    from distributed import Client

    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UserError(f"No Dask scheduler answers at {address} ({error}). Start one with `dask scheduler`.") from None
    # Corpora and vectors travel inside tasks on purpose, so that the scheduler can run those tasks again.
    with client, dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 TB"}):
        was_managing_memory = client.amm.running()
        client.amm.stop()  # The memory manager would drop a worker's copy of a corpus between two models.
        try:
            yield Cluster(client)
        finally:
            if was_managing_memory and client.status == "running":
                client.amm.start()


class Cluster:
    def __init__(self, client: Any) -> None:
        self._client = client
        self._topic = f"embedviz-{uuid.uuid4().hex}"
        self._updates: dict[str, Update] = {}  # the latest of each running call
        self._corpora: dict[str, Any] = {}  # futures, with the least recently used first
        self._lock = threading.Lock()
        self._threads, self._counted_at = 1, float("-inf")
        client.subscribe_topic(self._topic, self._receive)

    @property
    def threads(self) -> int:
        """The threads of all workers. The queue asks often, so they are counted at most once a second."""
        if time.monotonic() - self._counted_at > 1 and self._client.status == "running":
            self._threads, self._counted_at = sum(self._client.nthreads().values()), time.monotonic()
        return max(self._threads, 1)

    def call(self, function: Callable[..., Any], arguments: tuple[Any, ...], progress: Progress) -> Any:
        from distributed import KilledWorker

        if self._client.status != "running":
            raise UserError(_SCHEDULER_GONE)
        key = f"{function.__name__.strip('_')}-{uuid.uuid4().hex}"
        values = [self._shared(each) if isinstance(each, Reused) else each for each in arguments]
        future = self._client.submit(_run_on_worker, _source_digest(), self._topic, key, function, *values, key=key)
        self._updates[key] = Update("Waiting for a worker on the cluster")
        try:
            while not future.done():
                update = self._updates[key]
                self._updates[key] = update._replace(loss=None)  # Each loss is reported once.
                progress(update)
                time.sleep(POLL_SECONDS)
            if future.cancelled():
                raise UserError(_SCHEDULER_GONE)
            return future.result()
        except KilledWorker:
            raise UserError(
                "Several workers died on one job, perhaps for lack of memory. Finished models are kept."
            ) from None
        finally:
            del self._updates[key]
            future.release()  # Dask cancels a task that nobody wants.

    def _shared(self, corpus: Reused) -> Any:
        """A future for the corpus. It is a task, because scattered data is lost with the worker that holds it."""
        with self._lock:
            future = self._corpora.pop(corpus.key, None)
            if future is None or future.status in ("error", "cancelled"):
                future = self._client.submit(_identity, corpus.value, key=f"corpus-{uuid.uuid4().hex}")
            self._corpora[corpus.key] = future
            if len(self._corpora) > _CORPORA_KEPT:
                del self._corpora[next(iter(self._corpora))]
            return future

    def _receive(self, event: tuple[float, list[Any]]) -> None:
        _, (key, *update) = event
        if key in self._updates:
            self._updates[key] = Update(*update)


class ClusterWorker:
    """One place in the cluster's lane of the queue."""

    alive = True

    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster

    def call(self, function: Callable[..., Any], arguments: tuple[Any, ...], progress: Progress) -> Any:
        return self._cluster.call(function, arguments, progress)

    def stop(self) -> None:
        """The cluster is not ours to stop."""


def _identity(value: Any) -> Any:
    return value


def _run_on_worker(source_digest: str, topic: str, key: str, function: Callable[..., Any], *arguments: Any) -> Any:
    from distributed import get_worker

    worker, reported_at = get_worker(), float("-inf")
    if source_digest != _source_digest():
        raise UserError(f"The worker at {worker.address} has another version of embedviz. Install this one there.")

    def report(update: Update) -> None:
        nonlocal reported_at
        if worker.state.tasks[key].state == "cancelled":  # Dask cannot interrupt a running thread.
            raise Cancelled
        if time.monotonic() - reported_at > _REPORT_SECONDS:
            reported_at = time.monotonic()
            numbers = [None if number is None else float(number) for number in (update.fraction, update.loss)]
            worker.log_event(topic, [key, update.message, *numbers])

    return function(*arguments, report)


@cache
def _source_digest() -> str:
    """Other code would give other vectors, which we would store under the same recipe."""
    package = Path(__file__).parents[1]
    files = sorted(package.rglob("*.py"), key=lambda path: path.as_posix())
    sources = (path.read_text(encoding="utf-8") for path in files if "_app" not in path.relative_to(package).parts)
    return hashlib.sha256("".join(sources).encode()).hexdigest()
