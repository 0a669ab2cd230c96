"""The exceptions that the pages and the command line show as one line, without a traceback."""

from collections.abc import Iterable


class UserError(Exception):
    """Something that the user can put right. The message says what was found and what to do."""


class Cancelled(UserError):
    def __init__(self, message: str = "Cancelled.") -> None:
        super().__init__(message)


class Diverged(UserError):
    """Training blew up."""


class Notice(UserWarning):
    """The work was done, but the user should know something about it."""


def listing(items: Iterable[object], limit: int = 12) -> str:
    """Items for a message, cut short when there are many."""
    names = [str(item) for item in items]
    return ", ".join(names[:limit]) + (f" and {len(names) - limit:,} more" if len(names) > limit else "")


def check_choice(what: str, value: str, choices: Iterable[str]) -> None:
    if value not in (choices := list(choices)):
        raise UserError(f"There is no {what} {value!r}. Choose from: {listing(choices, 40)}.")
