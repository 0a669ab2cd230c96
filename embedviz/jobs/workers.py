"""Where computing happens: in a spawned process that can die alone, or on the calling thread."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, wait
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

from embedviz.errors import Cancelled, UserError
from embedviz.progress import Progress, Update

POLL_SECONDS = 0.05
_GRACE_SECONDS = 1.5
_line_to_parent: Any = None


class Reused(NamedTuple):
    """A large argument that many calls share. Another machine is sent it once."""

    key: str
    value: Any


def _values(arguments: tuple[Any, ...]) -> list[Any]:
    return [argument.value if isinstance(argument, Reused) else argument for argument in arguments]


class Worker(Protocol):
    @property
    def alive(self) -> bool: ...

    def call(self, function: Callable[..., Any], arguments: tuple[Any, ...], progress: Progress) -> Any:
        """function(*arguments, progress). It ends with Cancelled soon after `progress` raises that."""

    def stop(self) -> None: ...


class ThreadWorker:
    """For the command line and scripts. The kernels release the GIL, and a script needs no `__main__` guard."""

    alive = True

    def call(self, function: Callable[..., Any], arguments: tuple[Any, ...], progress: Progress) -> Any:
        return function(*_values(arguments), progress)

    def stop(self) -> None:
        """A thread ends at its next report."""


class ProcessWorker:
    """An executor with one process, since a pool loses every job when any of its processes dies."""

    def __init__(self) -> None:
        spawn = multiprocessing.get_context("spawn")
        self._updates, sender = spawn.Pipe(duplex=False)
        self._cancelled = spawn.RawValue("b", False)
        self._executor = ProcessPoolExecutor(1, spawn, _connect, (sender, self._cancelled))
        self._pid = self._executor.submit(os.getpid)

    @property
    def alive(self) -> bool:
        try:
            return self._executor.submit(os.getpid).result() > 0
        except RuntimeError:  # broken, or shut down
            return False

    def call(self, function: Callable[..., Any], arguments: tuple[Any, ...], progress: Progress) -> Any:
        self._cancelled.value = False
        latest = Update("Starting")
        future = self._executor.submit(function, *_values(arguments), _report_to_parent)
        try:
            while True:
                finished = not wait([future], POLL_SECONDS).not_done
                while self._updates.poll():
                    progress(latest := self._updates.recv())
                if finished:
                    return future.result()
                progress(latest._replace(loss=None))
        except Cancelled:
            self._cancelled.value = True
            deadline = time.monotonic() + _GRACE_SECONDS
            while (self._updates.poll(POLL_SECONDS) and self._updates.recv()) or not future.done():
                if time.monotonic() > deadline:  # Some work, such as UMAP, never reports its progress.
                    self.stop()
                    break
            raise
        except (BrokenExecutor, EOFError):
            raise UserError(
                "The worker process died, perhaps for lack of memory. Nothing was lost; try again."
            ) from None

    def stop(self) -> None:
        with suppress(BrokenExecutor):
            for child in multiprocessing.active_children():
                if child.pid == self._pid.result():
                    child.terminate()
        self._executor.shutdown(cancel_futures=True)


def _connect(sender: Any, cancelled: Any) -> None:
    global _line_to_parent
    _line_to_parent = sender, cancelled
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which then stops us
    if hasattr(os, "nice"):
        os.nice(10)  # Pages get the processor before workers do.
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _report_to_parent(update: Update) -> None:
    sender, cancelled = _line_to_parent
    if cancelled.value:
        raise Cancelled
    sender.send(update)
