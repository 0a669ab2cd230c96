"""Pages never compute for long themselves. They ask for a task's result, and show its progress until there is one."""

from collections.abc import Callable
from concurrent.futures import wait
from typing import Any, TypeVar

import streamlit as st

from embedviz.errors import Cancelled
from embedviz.server.startup import jobs, show_error
from embedviz.widgets.text import duration, plain
from embedviz.store import workspace as people
from embedviz.jobs.scheduler import Cost, Job, Task, Unconfirmed
from embedviz.tasks.limits import in_bytes

T = TypeVar("T")
_PATIENCE_SECONDS = 0.15


def result_of(task: Task[T], meanwhile: Callable[[Job[Any]], None] | None = None, place: str = "") -> T | None:
    """The result, or None while a job works on it. `place` tells apart two waits for one task on a page.

    An address alone can lead here, so the page asks before anything large starts.
    """
    if task.stored and (result := task.stored()) is not None:
        return result
    job = jobs.find(task.key)
    # Someone else's running job is joined, and their failed one tried again.
    if job is None or (people.current() not in job.people and (job.error or not job.future.done())):
        job = jobs.start(task, confirmed=False)
    if not job.future.done():
        job.urgent = True
        if job.age < _PATIENCE_SECONDS:
            wait([job.future], _PATIENCE_SECONDS)  # a quick job needs no bar
    if job.future.done() and not job.error:
        return job.future.result()
    show_job(job, task, meanwhile, place)
    return None


def require(task: Task[T], meanwhile: Callable[[Job[Any]], None] | None = None) -> T:
    """The result. Until there is one, the page ends here."""
    if (result := result_of(task, meanwhile)) is None:
        st.stop()
    return result


def show_job(
    job: Job[Any], task: Task[Any], meanwhile: Callable[[Job[Any]], None] | None = None, place: str = ""
) -> None:
    """`task` is this person's own: the job may be someone else's, with their file's name in its title."""
    key = f"{place} {job.task.key}"
    if job.error is None:
        _watch(job, task.title, meanwhile, key)
        return
    if isinstance(job.error, Unconfirmed):
        _ask(task, job.error.cost, key)
        return
    if cancelled := isinstance(job.error, Cancelled):
        st.info(f"Cancelled: {plain(task.title)}.")
    else:
        show_error(job.error)
    label = "Start again" if cancelled else "Try again"
    st.button(label, key=f"again {key}", on_click=_restart, args=(task, job.confirmed))


def _ask(task: Task[Any], cost: Cost, key: str) -> None:
    disk = f" It will store about **{in_bytes(cost.disk)}**." if cost.disk else ""
    with st.container(border=True, width=640):
        st.markdown(
            f"**{plain(task.title)}** has not been made yet, and is large. It takes about "
            f"**{duration(cost.seconds)}** and {in_bytes(cost.memory)} of memory.{disk} Start it?"
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Start it", key=f"start {key}", type="primary", on_click=_restart, args=(task, True))
            st.caption("It waits for your click. You can also choose something else.")


@st.fragment(run_every=0.5)
def _watch(job: Job[Any], title: str, meanwhile: Callable[[Job[Any]], None] | None, key: str) -> None:
    if job.future.done():
        st.rerun()
    left = f", about {duration(job.seconds_left)} left" if job.seconds_left else ""
    if job.update.fraction is None and job.age > 3:
        left = f" ({duration(job.age)} so far)"
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        st.progress(job.update.fraction or 0.0, f"**{plain(title)}.** {plain(job.update.message)}{left}")
        others = not people.is_owner() and bool(job.people - {people.current()})
        tip = "Others are waiting for this too." if others else None
        st.button("Cancel", key=f"cancel {key}", on_click=job.cancel, disabled=others, help=tip)
    if meanwhile:
        meanwhile(job)


def _restart(task: Task[Any], confirmed: bool) -> None:
    jobs.start(task, confirmed=confirmed)
