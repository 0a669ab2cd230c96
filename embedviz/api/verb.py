"""The decorator that makes a function of a Session into one of embedviz's public functions."""

import inspect
from collections.abc import Callable
from functools import wraps
from inspect import Parameter
from typing import Concatenate, ParamSpec, TypeVar, Unpack, get_args, get_origin, get_type_hints

from embedviz.api.session import Session, script_session

T = TypeVar("T")
P = ParamSpec("P")


def verb(function: Callable[Concatenate[Session, P], T]) -> Callable[P, T]:
    """Called from Python, the verb blocks and acts for the owner. All other callers use `session.ask(verb, ...)`."""

    @wraps(function)
    def public(*arguments: P.args, **options: P.kwargs) -> T:
        return function(script_session(), *arguments, **options)

    signature = inspect.signature(function)
    _session, *parameters = signature.parameters.values()
    spelled_out = [each for parameter in parameters for each in _spelled_out(parameter)]
    public.__signature__ = signature.replace(parameters=spelled_out)  # type: ignore[attr-defined]
    return public


def _spelled_out(parameter: Parameter) -> list[Parameter]:
    """`**settings: Unpack[Settings]` as one keyword for each setting, so that `help` and notebooks list them."""
    if get_origin(parameter.annotation) is not Unpack:
        return [parameter]
    hints = get_type_hints(get_args(parameter.annotation)[0])
    return [Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=hint) for name, hint in hints.items()]
