"""Flags made from declared settings."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, signature
from typing import Annotated, Any

import typer

from embedviz.settings import Field, check_settings, settings_of

Command = Callable[..., None]


def with_flags(cls: type) -> Callable[[Command], Command]:
    """Gives a command a flag for each setting of the class. Its `**settings` get those that were given, checked."""
    declared = settings_of(cls)

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**values: Any) -> None:
            given = {name: value for name in declared if (value := values.pop(name)) is not None}
            command(**values, **check_settings(cls, given))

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
    if field.many:
        sentences.append("Join several by commas, or give none.")
    kind: Any = (str if field.many else field.type) | None
    option = typer.Option(flag, help=" ".join(filter(None, sentences)))
    return Parameter(field.name, Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind, option])
