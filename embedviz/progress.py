"""How long work says what it is doing. Reporting is also the moment at which it can be cancelled."""

from collections.abc import Callable
from typing import NamedTuple


class Update(NamedTuple):
    message: str
    fraction: float | None = None
    loss: float | None = None


Progress = Callable[[Update], None]


def silent(update: Update) -> None:
    """The Progress of work that nobody watches."""
