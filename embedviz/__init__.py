"""A laboratory for word embeddings. The functions are in `embedviz.api`, and load when first used."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from embedviz.errors import UserError as UserError

if TYPE_CHECKING:
    from embedviz.api import *  # noqa: F403


def __getattr__(name: str) -> Any:
    # `from embedviz import paths` asks here first, and must not load the API.
    if name.startswith("_") or find_spec(f"embedviz.{name}") or name not in __dir__():
        raise AttributeError(f"module 'embedviz' has no attribute {name!r}")
    return getattr(import_module("embedviz.api"), name)


def __dir__() -> list[str]:
    return [*import_module("embedviz.api").__all__, "UserError"]
