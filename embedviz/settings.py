"""Settings that are declared once, as `Annotated[int, Setting(...)]` on the fields of a TypedDict or dataclass.

Forms, flags and checks are all made from the declaration.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields, is_dataclass, replace
from functools import cache
from numbers import Real
from types import MappingProxyType, NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from embedviz.errors import UserError, check_choice, listing


@dataclass(frozen=True)
class Setting:
    label: str
    help: str = ""
    limits: tuple[float, float] | None = None  # the least and the most, both allowed
    choices: Mapping[Any, str] | None = field(default=None, hash=False)  # each value's title
    flag: str | None = None  # such as "--dim", where the flag is not made from the field's name
    noun: str | None = None  # what an error calls one value, where the field's name would read badly


@dataclass(frozen=True)
class Field:
    """A declared setting, with its annotation taken apart."""

    name: str
    type: type  # bool, int, float, str or Path; for a tuple, the type of its items
    setting: Setting
    optional: bool = False  # None is a value
    many: bool = False  # the value is a tuple
    default: Any = None  # only a dataclass has defaults

    def check(self, value: Any) -> Any:
        """The value in its declared type, so that 0 and 0.0 are one value. A tuple may be text joined by commas."""
        if value is None and self.optional:
            return None
        if not self.many:
            return self._check_item(value)
        if isinstance(value, str):
            value = [] if value.strip() == "none" else [item.strip() for item in value.split(",") if item.strip()]
        return tuple(self._check_item(item) for item in (value if isinstance(value, Iterable) else [value]))

    def _check_item(self, value: Any) -> Any:
        noun, choices = self.setting.noun or self.name.replace("_", " "), self.setting.choices
        if self.type in (int, float):
            value = self._check_number(noun, value)
        elif self.type is bool and value not in (True, False):
            raise UserError(f"The {noun} setting is {value!r}. Give True or False.")
        elif value is None:
            raise UserError(f"The {noun} setting has no value. Give one.")
        value = self.type(value)
        if choices is not None and value not in choices:
            raise UserError(f"There is no {noun} {value!r}. Choose from: {listing(choices, 40)}.")
        return value

    def _check_number(self, noun: str, value: Any) -> Any:
        least, most = self.setting.limits or (-math.inf, math.inf)
        number: Any = value if isinstance(value, Real) else _parsed(value)
        if least <= number <= most and abs(number) != math.inf and number == self.type(number):
            return number
        wanted = "a whole number" if self.type is int else "a number"
        span = f" from {least:,} to {most:,}" if self.setting.limits else ""
        raise UserError(f"The {noun} is {value}. Give {wanted}{span}.")


def _parsed(text: Any) -> float:
    """NaN, which is within no limits, unless the text is a number."""
    try:
        return float(text)
    except (TypeError, ValueError):
        return math.nan


def settings_of(cls: type) -> Mapping[str, Field]:
    """The fields that carry a Setting, by name and in the order of their declaration."""
    return _settings_of(cls)


@cache
def _settings_of(cls: type) -> Mapping[str, Field]:
    defaults = (
        {each.name: each.default for each in fields(cls) if each.default is not MISSING} if is_dataclass(cls) else {}
    )
    found = (_field(name, hint, defaults.get(name)) for name, hint in get_type_hints(cls, include_extras=True).items())
    return MappingProxyType({each.name: each for each in found if each})


def check_settings(cls: type, values: Mapping[str, Any]) -> dict[str, Any]:
    """The values in their declared types. A name that the class does not declare is refused."""
    declared = settings_of(cls)
    for name in values:
        check_choice("setting", name, declared)
    return {name: declared[name].check(value) for name, value in values.items()}


def _field(name: str, hint: Any, default: Any) -> Field | None:
    setting, optional, many = None, False, False
    while (origin := get_origin(hint)) not in (None, Literal) and get_args(hint):
        inner = get_args(hint)
        if origin is Annotated:
            # The outermost Setting wins, so that a field can give a shared alias its own label.
            setting = setting or next((each for each in reversed(inner) if isinstance(each, Setting)), None)
        elif origin in (Union, UnionType):
            optional = optional or NoneType in inner
            inner = tuple(each for each in reversed(inner) if each is not NoneType)  # `str | Sequence[str]` is a tuple
        elif origin in (tuple, Sequence):
            many = True
        hint = inner[0]
    if setting is None:
        return None
    if origin is Literal:
        titles = setting.choices or {}
        setting = replace(setting, choices={value: titles.get(value, str(value)) for value in get_args(hint)})
        hint = type(get_args(hint)[0])
    return Field(name, hint, setting, optional, many, default)
