"""A laboratory for word embeddings. The functions are in `embedviz.api`, and each module loads when first used."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from embedviz.errors import UserError as UserError

# These libraries report usage to their makers, and read the variables as they load. Every process of ours starts here.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")

if TYPE_CHECKING:
    from embedviz.api.asking import *  # noqa: F403
    from embedviz.api.keeping import *  # noqa: F403
    from embedviz.api.preparing import *  # noqa: F403
    from embedviz.api.setup import *  # noqa: F403
    from embedviz.api.studying import *  # noqa: F403
    from embedviz.api.viewing import *  # type: ignore[assignment]  # noqa: F403

_VERBS = {
    "asking": "align analogy compare evaluate map map_table neighbors odd_one_out say_it_like",
    "keeping": "delete export import_vectors load models preprocess rename to_gensim train",
    "preparing": "prepare",
    "setup": "app clean datasets disk download mirror",
    "studying": "study triplets",
    "viewing": "axes common_map evaluate_together example nearest_sentences retrain "
    "shared_contexts shrinkage sweep translate triplet_cosines word_ngrams",
}
_MODULES = {verb: module for module, verbs in _VERBS.items() for verb in verbs.split()}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'embedviz' has no attribute {name!r}")
    return getattr(import_module(f"embedviz.api.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return ["UserError", *_MODULES]
