"""Models that a page starts to make and then waits for. The view holds their names, so a reload finds them again."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from embedviz.analysis.model import Model
from embedviz.api.session import Session
from embedviz.jobs.job import Job
from embedviz.jobs.task import Task
from embedviz.store import names
from embedviz.tasks.training import Naming
from embedviz.widgets.address import change_view
from embedviz.widgets.text import plain
from embedviz.widgets.waiting import show_job, start


def start_model(session: Session, task: Task[Model], name: str) -> str:
    """Returns the name that the model will have, which is numbered if another model has this one."""
    name = names.free_name(session.workspace, names.checked_name(name[: names.MAX_NAME_LENGTH]), task.key)
    start(session, Naming(task, name, session.workspace.person))
    return name


def models_arrived(session: Session, awaited: Sequence[str], field: str) -> bool:
    """Whether all have their names. Until then it shows their progress, or what went wrong and a way to dismiss that."""
    listed = session.scheduler.listed(Naming, session.workspace)
    jobs = {job.task.title: job for job in listed if job.task.title in awaited}
    # The jobs are read before the names, so that one that ends in between is not taken for lost.
    open_jobs = {name: job for name, job in jobs.items() if job.error or not job.future.done()}
    known = names.model_keys(session.workspace)
    if not (missing := [name for name in awaited if name not in known]):
        _stop_waiting(session, list(jobs.values()), field)
        return True
    for name in missing:
        if job := open_jobs.get(name):
            show_job(session, job, job.task)
        else:
            st.warning(f"“{plain(name)}” is not here, and is not being made. A restart may have cut it off.")
    if all(job.error for job in open_jobs.values()):
        st.button("Dismiss", on_click=_stop_waiting, args=(session, list(jobs.values()), field))
    return False


def _stop_waiting(session: Session, jobs: list[Job[Any]], field: str) -> None:
    for job in jobs:
        session.scheduler.forget(job.task, session.workspace)
    change_view(**{field: ()})
