"""A Recipe says everything about a model. Its hash is the model's key."""

import hashlib
import json
import math
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from embedviz.errors import UserError, check_choice
from embedviz.text.steps import DEFAULT_STEPS, ordered

# Raise it when the same recipe would give other vectors.
TRAINER_VERSION = 1


class Method(NamedTuple):
    title: str
    about: str
    defaults: dict[str, Any]


_FAR_DEFAULTS = {"window": 5, "subsample": 1e-3, "learning_rate": 0.075, "epochs": 5}
METHODS = {
    "cbow": Method(
        "Near words (CBOW)",
        "Predicts each word from the mean of the words around it. The fastest method.",
        {"window": 8, "subsample": 1e-4, "learning_rate": 0.05, "epochs": 10},
    ),
    "skipgram": Method(
        "Word pairs (skip-gram)",
        "Predicts each word from each word around it, one at a time. Slower, and better on rare words.",
        {"window": 5, "subsample": 1e-4, "learning_rate": 0.05, "epochs": 5},
    ),
    "cbow-all": Method(
        "The whole line (CBOW-ALL)",
        "Predicts each word from all the other words of its line.",
        _FAR_DEFAULTS,
    ),
    "cbow-dist": Method(
        "Far words only (CBOW-DIST)",
        "Predicts each word from the words of its line that lie beyond the window.",
        _FAR_DEFAULTS,
    ),
    "cbow-sep": Method(
        "Style and meaning (CBOW-SEP)",
        "Two vectors a word. Near words train both; far words train only the style vector.",
        _FAR_DEFAULTS | {"dim": 128},
    ),
}
DEFAULT_METHOD = "cbow"
WINDOW_METHODS = ("cbow", "skipgram")  # those for which a window can be random or fixed

LIMITS = {
    "dim": (2, 2048),
    "window": (1, 100),
    "epochs": (1, 1000),
    "negatives": (1, 50),
    "min_count": (1, 10**9),
    "subsample": (0, 1),
    "learning_rate": (1e-6, 1),
    "seed": (0, 2**32 - 1),
    "threads": (1, 256),
}


@dataclass(frozen=True, kw_only=True)
class Recipe:
    corpus: str  # the corpus's key, which comes from its content
    method: str
    steps: tuple[str, ...] = DEFAULT_STEPS
    dim: int = 100
    window: int
    fixed_window: bool = False
    epochs: int
    negatives: int = 5
    min_count: int = 5
    subsample: float
    learning_rate: float
    seed: int = 1
    threads: int = 1
    trainer: int = TRAINER_VERSION

    def __post_init__(self) -> None:
        check_choice("method", self.method, METHODS)
        for name, (least, most) in LIMITS.items():
            value, kind = getattr(self, name), self.__annotations__[name]
            if not least <= value <= most or value != kind(value):
                number = "a whole number" if kind is int else "a number"
                raise UserError(f"The {name.replace('_', ' ')} is {value}. Give {number} from {least:,} to {most:,}.")
            object.__setattr__(self, name, kind(value))  # so that 0 and 0.0 make one key
        if self.method == "cbow-sep" and self.dim % 2:
            raise UserError(f"cbow-sep splits its dimensions in two, and {self.dim} is odd. Give an even number.")
        if self.method == "cbow-all":  # it has no window, so windows must not make different keys
            object.__setattr__(self, "window", METHODS[self.method].defaults["window"])
        object.__setattr__(self, "steps", ordered(self.steps))
        object.__setattr__(self, "fixed_window", bool(self.fixed_window) and self.method in WINDOW_METHODS)

    @property
    def key(self) -> str:
        return digest(asdict(self))


def make_recipe(corpus: str, corpus_words: int, method: str = DEFAULT_METHOD, **settings: Any) -> Recipe:
    """A recipe with the method's defaults, suited to the size of the corpus, wherever a setting is absent or None."""
    check_choice("method", method, METHODS)
    defaults = dict(METHODS[method].defaults)
    # A small corpus needs more passes, and cannot spare as many of its words.
    shortfall = max(1.0, 2_000_000 / max(corpus_words, 1))
    defaults["epochs"] = min(5 * round(defaults["epochs"] * math.sqrt(shortfall) / 5), 30)
    if corpus_words < 200_000:
        defaults["subsample"] = 1e-3 if corpus_words >= 20_000 else 1e-2
    for name in settings:
        check_choice("setting", name, [*LIMITS, "steps", "fixed_window"])
    chosen = {name: value for name, value in settings.items() if value is not None}
    return Recipe(corpus=corpus, method=method, **(defaults | chosen))


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]
