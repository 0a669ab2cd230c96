"""A laboratory for word embeddings. The functions are in `embedviz.api`, and load when first used."""

from typing import TYPE_CHECKING, Any

from embedviz.errors import UserError

if TYPE_CHECKING:
    from embedviz.api import *  # noqa: F403

__all__ = ["UserError"]
_VERBS = [
    *["app", "datasets", "download", "mirror"],
    *["preprocess", "train", "models", "load", "rename", "delete", "import_vectors", "export", "to_gensim"],
    *["neighbors", "analogy", "odd_one_out", "map", "map_table", "compare", "evaluate"],
    *["say_it_like", "align", "study"],
    *["triplets"],
]


def __getattr__(name: str) -> Any:
    if name not in _VERBS:
        raise AttributeError(f"module 'embedviz' has no attribute {name!r}")
    from embedviz import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return [*__all__, *_VERBS]
