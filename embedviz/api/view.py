"""A View is one typed value from which all that a page shows follows. Written out, it is the page's address."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from types import NoneType, UnionType
from typing import Any, ClassVar, Literal, Self, Union, get_args, get_origin, get_type_hints

from embedviz.api.session import Session

Query = Mapping[str, Sequence[str]]
_BOOLEANS = {"true": True, "false": False}


@dataclass(frozen=True, kw_only=True)
class View:
    """A field is a str, int, float, bool or Literal, or a tuple of one of these. Its name is its name in the address.

    A field whose default depends on another choice is None until the user sets it, and the page computes what it shows.
    """

    present: bool = False  # large type, for a projector
    recipe: tuple[str, ...] = ()  # of each model that it names, so that another installation can train the same

    seconds: ClassVar[float] = 0  # roughly how long one core takes to prepare this page
    private_fields: ClassVar[tuple[str, ...]] = ()  # kept out of the address, because a link must not set them

    def prepare(self, session: Session) -> None:
        """Gets all that the page waits for when it shows this view, through the methods that the page itself calls."""

    def query(self) -> dict[str, list[str]]:
        """The address's parameters: those fields that are not at their defaults."""
        query = {}
        for field in fields(self):
            if (value := getattr(self, field.name)) != field.default and field.name not in self.private_fields:
                items = value if isinstance(value, tuple) else [value]
                query[field.name] = [_written(item) for item in items] or [""]
        return query

    @classmethod
    def from_query(cls, query: Query) -> tuple[Self, list[str]]:
        """The view that an address names, and the names of any parameters whose values it cannot hold."""
        values, unreadable = {}, []
        for name, hint in _hints(cls).items():
            if texts := query.get(name):
                try:
                    values[name] = _read(hint, texts)
                except ValueError:
                    unreadable.append(name)
        return cls(**values), unreadable


def _hints(cls: type[View]) -> dict[str, Any]:
    hints = get_type_hints(cls)
    return {field.name: hints[field.name] for field in fields(cls) if field.name not in cls.private_fields}


def _written(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _read(hint: Any, texts: Sequence[str]) -> Any:
    origin, inner = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return _read(next(each for each in inner if each is not NoneType), texts)
    if origin is tuple:
        return tuple(_read(inner[0], [text]) for text in texts if text)
    if origin is Literal or hint is bool:
        choices = _BOOLEANS if hint is bool else {_written(choice): choice for choice in inner}
        if texts[-1] not in choices:
            raise ValueError(texts[-1])
        return choices[texts[-1]]
    return hint(texts[-1])
