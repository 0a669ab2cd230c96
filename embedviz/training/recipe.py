"""A Recipe says everything about a model. Its hash is the model's key."""

import hashlib
import json
import math
from dataclasses import asdict, dataclass, replace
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
    "cbow-char": Method(
        "Near words and their letters (CBOW-char)",
        "CBOW in which a word is also its runs of 3 to 6 letters, so that even an unseen word gets a vector.",
        {"window": 10, "subsample": 1e-4, "learning_rate": 0.05, "epochs": 5, "dropout": 2},
    ),
    "sent2vec": Method(
        "The whole sentence (Sent2Vec)",
        "Predicts each word from the mean of the rest of its sentence, so that the mean is a good sentence vector.",
        {"window": 5, "subsample": 1e-4, "learning_rate": 0.2, "epochs": 10, "negatives": 10, "dropout": 4},
    ),
}
DEFAULT_METHOD = "cbow"
WINDOW_METHODS = ("cbow", "skipgram")  # those for which a window can be random or fixed
NGRAM_METHODS = ("sent2vec", "cbow-char")

LIMITS = {
    "dim": (2, 2048),
    "window": (1, 100),
    "epochs": (1, 1000),
    "negatives": (1, 50),
    "min_count": (1, 10**9),
    "subsample": (0, 1),
    "learning_rate": (1e-6, 1),
    "word_ngrams": (1, 3),
    "dropout": (0, 20),
    "seed": (0, 2**32 - 1),
    "threads": (1, 256),
}


_IDLE_VALUES = {"window": 5, "fixed_window": False, "word_ngrams": 1, "dropout": 0}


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
    word_ngrams: int = 1
    dropout: int = 0  # how many positions of a context lose their word n-grams
    in_order: bool = False  # read the lines as they stand, not shuffled afresh for each pass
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
        if self.word_ngrams > 1 and self.method not in NGRAM_METHODS:
            raise UserError(f"{self.method} has no word n-grams. Choose the method {' or '.join(NGRAM_METHODS)}.")
        object.__setattr__(self, "steps", ordered(self.steps))
        object.__setattr__(self, "fixed_window", bool(self.fixed_window))
        for name in self.idle_settings:  # they must not make different keys
            object.__setattr__(self, name, _IDLE_VALUES[name])

    @property
    def idle_settings(self) -> list[str]:
        """Those that the method ignores."""
        used = {
            "window": self.method not in ("cbow-all", "sent2vec"),
            "fixed_window": self.method in WINDOW_METHODS,
            "word_ngrams": self.method in NGRAM_METHODS,
            "dropout": self.word_ngrams > 1,
        }
        return [name for name in _IDLE_VALUES if not used[name]]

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
        check_choice("setting", name, [*LIMITS, "steps", "fixed_window", "in_order"])
    chosen = {name: value for name, value in settings.items() if value is not None}
    return Recipe(corpus=corpus, method=method, **(defaults | chosen))


def changed(recipe: Recipe, **changes: Any) -> Recipe:
    """The recipe with some settings changed, for today's trainer."""
    method = changes.get("method", recipe.method)
    check_choice("method", method, METHODS)
    if method not in NGRAM_METHODS:
        changes.setdefault("word_ngrams", 1)
    elif recipe.word_ngrams == 1:
        changes.setdefault("dropout", METHODS[method].defaults["dropout"])
    return replace(recipe, trainer=TRAINER_VERSION, **changes)


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]
