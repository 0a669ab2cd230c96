"""Whom work is being done for: the workspace's owner, or a visitor who reached the app from elsewhere."""

from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path

from embedviz.errors import UserError
from embedviz.paths import home

OWNER = "owner"
job_person: ContextVar[str] = ContextVar("job_person")  # set on a job's thread
_identify: Callable[[], str] = lambda: OWNER  # noqa: E731


def identify_with(identify: Callable[[], str]) -> None:
    """For the app, whose callers are not all the owner."""
    global _identify
    _identify = identify


def current() -> str:
    return job_person.get(None) or _identify()


def is_owner() -> bool:
    return current() == OWNER


def owner_only(what: str) -> None:
    if not is_owner():
        raise UserError(f"Only the person who runs this app can {what}.")


def folder(person: str | None = None) -> Path:
    """Holds the person's names for models and list of uploads. The models and corpora themselves are stored once."""
    person = person or current()
    return home() if person == OWNER else visitors_folder() / person


def visitors_folder() -> Path:
    return home() / "visitors"


def folders() -> list[Path]:
    """Everyone's, the owner's first."""
    visitors = sorted(visitors_folder().iterdir()) if visitors_folder().exists() else []
    return [home(), *(path for path in visitors if not path.name.startswith("."))]
