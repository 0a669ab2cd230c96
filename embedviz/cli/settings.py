"""Flags made from declared settings."""

from collections.abc import Callable, Mapping
from functools import wraps
from inspect import Parameter, signature
from typing import Annotated, Any

import typer

from embedviz.settings import Field

Command = Callable[..., None]
_PLAIN_TYPES = (bool, int, float, str)


def with_flags(declared: Mapping[str, Field]) -> Callable[[Command], Command]:
    """Gives a command a flag for each field. Its `**keywords` get those that were given, for its verb to check."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**values: Any) -> None:
            command(**{name: value for name, value in values.items() if value is not None or name not in declared})

        own = [each for each in signature(command).parameters.values() if each.kind is not Parameter.VAR_KEYWORD]
        parameters = [*own, *map(_parameter, declared.values())]
        # Typer reads both of these.
        run.__signature__ = signature(command).replace(parameters=parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return run

    return decorate


def _parameter(field: Field) -> Parameter:
    setting = field.setting
    flag = setting.flag or f"--{field.name.replace('_', '-')}"
    if field.type is bool and field.default:
        flag += f"/--no-{flag.removeprefix('--')}"
    sentences = [f"{setting.label}.", setting.help]
    if setting.choices:
        sentences.append(f"Choose from: {', '.join(map(str, setting.choices))}.")
    kind: Any = field.type if field.type in _PLAIN_TYPES else str  # a corpus, a file or a model is given by its name
    if field.many and field.type in _PLAIN_TYPES:
        kind = str
        sentences.append("Join several by commas, or give none.")
    elif field.many:  # a path can hold a comma
        kind = list[str]
        sentences.append("May be repeated.")
    option = typer.Option(flag, help=" ".join(filter(None, sentences)))
    return Parameter(field.name, Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, option])
