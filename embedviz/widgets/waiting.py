"""Pages never compute for long themselves. They ask for a result, and show its progress until there is one."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import streamlit as st

from embedviz import paths
from embedviz.api.session import Pending, Session
from embedviz.catalogue.datasets import dataset
from embedviz.errors import Cancelled, UserError
from embedviz.jobs.job import Cost, Job, Unconfirmed
from embedviz.jobs.scheduler import Scheduler
from embedviz.jobs.task import Task
from embedviz.store.workspace import Workspace
from embedviz.tasks.corpora import CatalogueCorpus
from embedviz.tasks.downloads import NearestAvailable
from embedviz.tasks.limits import in_bytes
from embedviz.widgets.text import duration, plain

T = TypeVar("T")
_PATIENCE_SECONDS = 0.15  # a job that ends within this needs no progress bar


class PageSession(Session):
    """One run of a page. Progress bars and notices appear where the page asks, each of them once."""

    def __init__(self, workspace: Workspace, scheduler: Scheduler) -> None:
        super().__init__(workspace, scheduler)
        self._shown: set[str] = set()

    def result(self, task: Task[T]) -> T:
        """An address alone can lead here, so anything large waits for a click."""
        workspace = self.workspace
        if (result := task.stored(workspace)) is not None:
            return result
        job = self.scheduler.find(task, workspace)
        # Someone else's running job is joined, and their failed one is tried again.
        if job is None or (workspace.person not in job.people and (job.error or not job.future.done())):
            job = self.scheduler.start(task, workspace, confirmed=False)
        if not job.future.done():
            job.urgent = True
            if job.age < _PATIENCE_SECONDS:
                wait([job.future], _PATIENCE_SECONDS)
        if job.future.done() and not job.error:
            result = task.stored(workspace)  # a stored model carries the titles that this person knows
            return job.future.result() if result is None else result
        if self._is_new(task.key):
            show_job(self, job, task)
        raise Pending(task)

    def notice(self, message: str) -> None:
        if self._is_new(message):
            st.caption(f":material/info: {plain(message)}")

    def example_corpus(self, name: str) -> CatalogueCorpus:
        task = NearestAvailable(wanted := dataset(name))
        nearest, failures = self.result(task)
        if failures and self._is_new(task.key):
            summary = (
                f"Some text could not be downloaded, so the example uses {nearest.title} instead of {wanted.title}."
            )
            with st.expander(summary, icon=":material/cloud_off:"):
                for failure in failures:
                    st.caption(plain(failure))
                retry = (task, self.workspace)
                st.button("Try the download again", f"download {task.key}", on_click=self.scheduler.forget, args=retry)
        return CatalogueCorpus(nearest)

    def _is_new(self, thing: str) -> bool:
        is_new = thing not in self._shown
        self._shown.add(thing)
        return is_new


@contextmanager
def page_part(session: Session) -> Iterator[None]:
    """A part that ends at a user's mistake or at a result that it must wait for, while the rest of the page goes on."""
    with st.container(), suppress(Pending):
        try:
            yield
        except UserError as error:
            show_error(error, session.workspace.is_owner)


def start(session: Session, task: Task[Any], confirmed: bool = True) -> None:
    """Starts a task that the person asked for with a click."""
    session.scheduler.start(task, session.workspace, confirmed=confirmed)


def show_job(
    session: Session, job: Job[Any], task: Task[Any], meanwhile: Callable[[Job[Any]], None] | None = None
) -> None:
    """`task` is this person's own. The job may be someone else's, with their file's name in its title."""
    if job.error is None:
        _watch(session.workspace, job, task.title, meanwhile)
    elif isinstance(job.error, Unconfirmed):
        _ask(session, task, job.error.cost)
    else:
        if cancelled := isinstance(job.error, Cancelled):
            st.info(f"Cancelled: {plain(task.title)}.")
        else:
            show_error(job.error, session.workspace.is_owner)
        label = "Start again" if cancelled else "Try again"
        st.button(label, key=f"again {task.key}", on_click=start, args=(session, task, job.confirmed))


def show_error(error: BaseException, is_owner: bool) -> None:
    """Any error as one plain message. The terminal gets the details of those that we did not foresee."""
    if isinstance(error, UserError | OSError):
        st.error(plain(error if is_owner else str(error).replace(str(paths.home()), "workspace")))
    else:
        logging.getLogger(__name__).error("A page failed", exc_info=error)
        st.error("Something went wrong in embedviz. The terminal that runs it has the details.")


def _ask(session: Session, task: Task[Any], cost: Cost) -> None:
    disk = f" It will store about **{in_bytes(cost.disk)}**." if cost.disk else ""
    with st.container(border=True, width=640):
        st.markdown(
            f"**{plain(task.title)}** has not been made yet, and is large. It takes about "
            f"**{duration(cost.seconds)}** and {in_bytes(cost.memory)} of memory.{disk} Start it?"
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Start it", key=f"start {task.key}", type="primary", on_click=start, args=(session, task))
            st.caption("It waits for your click. You can also choose something else.")


@st.fragment(run_every=0.5)
def _watch(workspace: Workspace, job: Job[Any], title: str, meanwhile: Callable[[Job[Any]], None] | None) -> None:
    if job.future.done():
        st.rerun()
    seconds = job.seconds_left  # read once, since the job's thread can change it
    left = f", about {duration(seconds)} left" if seconds else ""
    if job.update.fraction is None and job.age > 3:
        left = f" ({duration(job.age)} so far)"
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        st.progress(job.update.fraction or 0.0, f"**{plain(title)}.** {plain(job.update.message)}{left}")
        others = not workspace.is_owner and bool(job.people - {workspace.person})
        tip = "Others are waiting for this too." if others else None
        st.button("Cancel", key=f"cancel {job.task.key}", on_click=job.cancel, disabled=others, help=tip)
    if meanwhile:
        meanwhile(job)
