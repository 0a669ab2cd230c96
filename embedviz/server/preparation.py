"""Getting a workspace ready for a class."""

import math
import shutil
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import pandas as pd

from embedviz import paths
from embedviz.analysis.model import Model
from embedviz.api.common import jobs, notice
from embedviz.catalogue import downloads
from embedviz.catalogue.pretrained import DEFAULT_TRANSFORMER, fetch_pretrained, local_pretrained
from embedviz.errors import Cancelled, UserError, listing
from embedviz.studies.lesson import Lab, optional_data
from embedviz.progress import Progress, Update, silent
from embedviz.jobs.scheduler import Task
from embedviz.store.models import mark_prepared

if TYPE_CHECKING:
    from embedviz.lessons.preparing import Page

_TRANSFORMER_BYTES = 24_000_000


def prepare(lesson: str | None = None, *, dry_run: bool = False, progress: Progress = silent) -> pd.DataFrame:
    """Download, train, project and run all that the pages open on, or all for one lesson. Finished parts are kept.

    A Notice says first how long it will take. The table has each page, whether it is ready, and the seconds left.
    """
    from embedviz.lessons.preparing import pages

    chosen = pages(lesson)
    table = _state(chosen)
    notice(_forecast(chosen, table))
    if dry_run:
        return table
    _fetch_optional(chosen, progress)
    failures = {}
    for number, page in enumerate(chosen, 1):
        report = partial(_within, f"{page.name.capitalize()} ({number} of {len(chosen)})", progress)
        try:
            page.make(Lab(partial(_prepared, progress=report)))
        except Cancelled:
            raise
        except UserError as error:
            failures[page.name] = error
    if failures:
        raise UserError(f"These pages are not ready: {listing(failures)}. {next(iter(failures.values()))}")
    return _state(chosen)


def _prepared(task: Task[Any], progress: Progress) -> Any:
    if isinstance(result := jobs.run(task, progress), Model):
        mark_prepared(result.key)
    return result


def _state(chosen: list["Page"]) -> pd.DataFrame:
    seconds = [page.seconds_left(jobs.cores) for page in chosen]
    rows = [(page.name, left is None, math.ceil(left or 0)) for page, left in zip(chosen, seconds, strict=True)]
    return pd.DataFrame(rows, columns=["page", "ready", "seconds"])


def _forecast(chosen: list["Page"], table: pd.DataFrame) -> str:
    if table["ready"].all():
        return f"The workspace {paths.home()} is ready."
    entries = [*optional_data(), *(entry for page in chosen for entry in page.downloads)]
    size = downloads.bytes_to_download(
        replace(entries[0], files=tuple({file for entry in entries for file in entry.files}))
    )
    if _wants_transformer(chosen) and not local_pretrained(DEFAULT_TRANSFORMER):
        size += _TRANSFORMER_BYTES
    download = f", after a download of about {math.ceil(size / 1e6)} MB" if size else ""
    cores = f"{jobs.cores} core{'s' * (jobs.cores > 1)}"
    return (
        f"Preparing {paths.home()} takes about {math.ceil(table['seconds'].sum() / 60)} min on {cores}{download}. "
        "If it is stopped, it goes on from there the next time."
    )


def _wants_transformer(chosen: list["Page"]) -> bool:
    return any(page.name == "triplets" for page in chosen)


def _fetch_optional(chosen: list["Page"], progress: Progress) -> None:
    """Before any study, since a test set that came later would make it another study."""
    failed = []
    for entry in optional_data():
        try:
            downloads.fetch(entry, progress)
        except downloads.DownloadError:
            failed.append(entry.name)
    if failed:
        notice(f"These test sets could not be downloaded, so the studies run without them: {listing(failed, 20)}.")
    if _wants_transformer(chosen):
        try:
            _keep_transformer(progress)
        except downloads.DownloadError as error:
            notice(f"{error} The other encoders run without it.")


def _keep_transformer(progress: Progress) -> None:
    """One that the mirror has is copied, so that the workspace is all that has to be carried."""
    files, mirror = fetch_pretrained(DEFAULT_TRANSFORMER, progress), paths.mirror()
    if mirror and not files.weights.is_relative_to(paths.home()):
        for file in (files.tokenizer, files.weights):
            with paths.atomic(paths.home() / "downloads" / file.relative_to(mirror)) as draft:
                shutil.copyfile(file, draft)


def _within(page: str, progress: Progress, update: Update) -> None:
    progress(update._replace(message=f"{page}: {update.message}"))
