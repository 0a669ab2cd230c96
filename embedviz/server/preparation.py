"""Getting a workspace ready for a class, by asking early for all that the pages' views wait for."""

import math
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

import pandas as pd

from embedviz.analysis.model import Model
from embedviz.api.session import BlockingSession, Pending, Session
from embedviz.api.verb import verb
from embedviz.api.view import View
from embedviz.catalogue import downloads
from embedviz.catalogue.datasets import Dataset
from embedviz.errors import Cancelled, UserError, listing
from embedviz.jobs.task import Task
from embedviz.papers.registry import PAPERS, paper_named
from embedviz.papers.verbs import study
from embedviz.progress import Update
from embedviz.server.start.view import StartView
from embedviz.server.tools import TOOLS
from embedviz.store.models import mark_prepared
from embedviz.studies.paper import Paper
from embedviz.studies.study import StudyRun
from embedviz.tasks.downloads import Download

T = TypeVar("T")


class _Page(NamedTuple):
    name: str
    views: tuple[View, ...]  # the first is the one that the page opens on
    paper: Paper | None = None


class _State(NamedTuple):
    missing: list[Task[Any]]
    seconds: float


class _PreparingSession(BlockingSession):
    """Says which page it is working on, and keeps what it makes from going when the visitors do."""

    def __init__(self, asker: Session, stage: str) -> None:
        super().__init__(asker.workspace, asker.scheduler, self._report)
        self._asker, self._stage = asker, stage

    def result(self, task: Task[T]) -> T:
        result = super().result(task)
        for model in result if isinstance(result, list) else [result]:
            if isinstance(model, Model):
                mark_prepared(self.workspace, model.key)
        return result

    def _report(self, update: Update) -> None:
        if isinstance(self._asker, BlockingSession):
            self._asker.progress(update._replace(message=f"{self._stage}: {update.message}"))


@verb
def prepare(session: Session, lesson: str | None = None, *, dry_run: bool = False) -> pd.DataFrame:
    """Downloads, trains, maps and runs all that the pages open on, so that none waits or needs a network.

    A notice says first how long it will take. Finished parts are kept, so an interrupted run goes on.

    Args:
        lesson: The name of one study, to prepare only its page and the start page.
        dry_run: Only say what is ready, and how long the rest would take.

    Returns:
        A table of `page`, `ready`, and the `seconds` that are left.

    Example:
        >>> list(embedviz.prepare("window", dry_run=True)["page"])
        ['start', 'window']
    """
    session.workspace.owner_only("prepare the workspace")
    pages = _pages(lesson)
    states = [_state(session, page) for page in pages]
    session.notice(_forecast(session, states))
    if dry_run:
        return _table(pages, states)
    failures = {}
    for number, page in enumerate(pages, 1):
        preparing = _PreparingSession(session, f"{page.name.capitalize()} ({number} of {len(pages)})")
        try:
            _download_optional_data(preparing, page)
            _ask_for_all(preparing, page)
        except Cancelled:
            raise
        except UserError as error:
            failures[page.name] = error
    if failures:
        raise UserError(f"These pages are not ready: {listing(failures)}. {next(iter(failures.values()))}")
    return _table(pages, [_state(session, page) for page in pages])


def _pages(lesson: str | None) -> list[_Page]:
    pages = [_Page("start", (StartView(),))]
    for paper in PAPERS.values() if lesson is None else [paper_named(lesson)]:
        exercises = [exercise.view for exercise in paper.lesson.exercises] if paper.lesson else []
        pages.append(_Page(paper.name, (paper.view(), *paper.more_views, *exercises), paper))
    return pages + [_Page(tool.name, (tool.view(),)) for tool in TOOLS if lesson is None]


def _ask_for_all(session: Session, page: _Page) -> None:
    """A session that only looks goes on past each missing result, and so learns of as many as it can."""
    if paper := page.paper:  # the study comes first, since it fills every core and trains most of the models
        with suppress(Pending):
            session.ask(study, paper.name, **paper.view().study_options(session))
        if paper.lesson:
            with suppress(Pending):
                paper.lesson.example(session, 1)
    for view in page.views:
        with suppress(Pending):
            view.prepare(session)


def _download_optional_data(session: Session, page: _Page) -> None:
    """The study says which of these it has to do without."""
    for entry in _optional_data(session, page):
        with suppress(downloads.DownloadError):
            session.result(Download(entry))


def _optional_data(session: Session, page: _Page) -> list[Dataset]:
    if page.paper is None:
        return []
    stored = session.stored_only()
    options, _ = page.paper.planned(stored, page.paper.view().study_options(stored))
    return options.optional_data()


def _state(session: Session, page: _Page) -> _State:
    _ask_for_all(stored := session.stored_only(), page)
    if not stored.missing:
        return _State([], 0)
    runs = [task for task in stored.missing if isinstance(task, StudyRun)]
    seconds = sum(run.seconds_left(session.workspace, session.scheduler.cores) for run in runs)
    return _State([*stored.missing, *map(Download, _optional_data(session, page))], seconds + page.views[0].seconds)


def _table(pages: list[_Page], states: list[_State]) -> pd.DataFrame:
    rows = [(page.name, not state.missing, math.ceil(state.seconds)) for page, state in zip(pages, states, strict=True)]
    return pd.DataFrame(rows, columns=["page", "ready", "seconds"])


def _forecast(session: Session, states: list[_State]) -> str:
    home, cores = session.workspace.home, session.scheduler.cores
    if not (missing := [task for state in states for task in state.missing]):
        return f"The workspace {home} is ready."
    size = downloads.bytes_to_download(*(entry for task in missing for entry in task.inputs(Dataset)))
    download = f", after a download of at least {math.ceil(size / 1e6)} MB" if size else ""
    minutes = math.ceil(sum(state.seconds for state in states) / 60)
    return (
        f"Preparing {home} takes about {minutes} min on {cores} {'core' if cores == 1 else 'cores'}{download}. "
        "If it is stopped, it goes on from there the next time."
    )
