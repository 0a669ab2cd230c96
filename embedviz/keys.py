"""Keys: short hashes that name a corpus, a model or a result by everything that went into it."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from types import FunctionType
from typing import Any

import numpy as np

# Raise one of these when the same input would give another result.
TOKENIZER_VERSION = 1  # every corpus
READERS_VERSION = 1  # the catalogue's corpora
TRAINER_VERSION = 1  # every model, with its preprocessing steps
CACHE_VERSION = 2  # everything else: maps, scores, studies and networks


def digest(value: object) -> str:
    """The key of a JSON value."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]


def describe_fields(instance: Any) -> list[object]:
    """A dataclass as JSON: its class, and then each of its fields."""
    return [_full_name(type(instance)), *(describe(getattr(instance, each.name)) for each in fields(instance))]


def describe(value: Any) -> object:
    """Any input of a task as JSON. A value with a key of its own, such as a model or a task, stands as that key."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, np.ndarray):
        return [value.dtype.str, value.shape, describe(value.tobytes())]
    if isinstance(value, bytes):
        return hashlib.sha256(value).hexdigest()
    if hasattr(value, "key"):
        if not value.key:
            raise TypeError(f"This {type(value).__name__} has an empty key, so it cannot be part of another.")
        return value.key
    if isinstance(value, Mapping):
        return [[describe(name), describe(item)] for name, item in value.items()]
    if isinstance(value, list | tuple | range):
        return [describe(item) for item in value]
    if is_dataclass(value):
        return describe_fields(value)
    # A lambda or an inner function is refused, because it can hold inputs that its name does not show.
    if isinstance(value, FunctionType) and "<" not in value.__qualname__:
        return _full_name(value)
    raise TypeError(f"{value!r} cannot be part of a key.")


def _full_name(definition: type | FunctionType) -> str:
    return f"{definition.__module__}.{definition.__qualname__}"
