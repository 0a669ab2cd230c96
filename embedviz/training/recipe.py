"""A Recipe says everything about a model. Its hash is the model's key."""

import math
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from embedviz.errors import UserError, check_choice
from embedviz.keys import TRAINER_VERSION, digest
from embedviz.settings import check_settings, settings_of
from embedviz.text.steps import ordered, steps_revision
from embedviz.training.method import Method
from embedviz.training.methods import DEFAULT_METHOD, METHODS, methods_with
from embedviz.training.settings import Settings, SettingValues

_DEFAULTS = {field.name: field.default for field in fields(SettingValues)}
# Never add to this list. A later setting joins a key only when it is not at its default, so stored keys stay valid.
_ALWAYS_IN_KEY = (
    *("corpus", "method", "trainer", "steps", "dim", "window", "fixed_window", "epochs", "negatives", "min_count"),
    *("subsample", "learning_rate", "word_ngrams", "dropout", "in_order", "seed", "threads"),
)


@dataclass(frozen=True, kw_only=True)
class _CorpusAndMethod:
    """A base of its own, so that these two come before the settings wherever a recipe is listed."""

    corpus: str  # the corpus's key, which comes from its content
    method: str  # a name in METHODS


@dataclass(frozen=True, kw_only=True)
class Recipe(SettingValues, _CorpusAndMethod):
    trainer: int = 0  # 0 asks for the current version; a stored model keeps the one that it was trained with

    def __post_init__(self) -> None:
        """Recipes that train alike must be equal, so each value gets its declared type, and an idle one its default."""
        check_choice("method", self.method, METHODS)
        self._set(check_settings(Settings, {name: getattr(self, name) for name in settings_of(Settings)}))
        if (parts := len(self.algorithm.parts)) and self.dim % parts:
            raise UserError(
                f"{self.method} splits its dimensions in two, and {self.dim} is odd. Give an even number."
                if parts == 2
                else f"{self.method} splits its dimensions in {parts}. Give a multiple of {parts}, not {self.dim}."
            )
        if self.word_ngrams > 1 and "word_ngrams" not in self.algorithm.settings:
            others = " or ".join(methods_with("word_ngrams"))
            raise UserError(f"{self.method} has no word n-grams. Choose the method {others}.")
        self._set({"steps": ordered(self.steps)} | {name: _DEFAULTS[name] for name in self.idle_settings})
        self._set({"trainer": self.trainer or trainer_version(self.steps)})

    def _set(self, values: dict[str, Any]) -> None:
        for name, value in values.items():
            object.__setattr__(self, name, value)

    @property
    def algorithm(self) -> Method:
        """The Method that `method` names."""
        return METHODS[self.method]

    @property
    def idle_settings(self) -> list[str]:
        """The settings that have no effect: those that the method lacks, and dropout without word n-grams."""
        used = set(self.algorithm.settings) - ({"dropout"} if self.word_ngrams == 1 else set())
        return [name for name in settings_of(Settings) if name not in used]

    @property
    def key(self) -> str:
        defaults, values = {field.name: field.default for field in fields(self)}, asdict(self)
        return digest({name: each for name, each in values.items() if name in _ALWAYS_IN_KEY or each != defaults[name]})


def make_recipe(corpus: str, corpus_words: int, method: str = DEFAULT_METHOD, **settings: Any) -> Recipe:
    """A recipe with the method's defaults, suited to the size of the corpus, wherever a setting is absent or None."""
    check_choice("method", method, METHODS)
    defaults: dict[str, Any] = dict(METHODS[method].defaults)
    # A small corpus needs more passes, and cannot spare as many of its words.
    shortfall = max(1.0, 2_000_000 / max(corpus_words, 1))
    defaults["epochs"] = min(5 * round(defaults["epochs"] * math.sqrt(shortfall) / 5), 30) or defaults["epochs"]
    if corpus_words < 200_000:
        defaults["subsample"] = 1e-3 if corpus_words >= 20_000 else 1e-2
    for name in settings:
        check_choice("setting", name, settings_of(Settings))
    chosen = {name: value for name, value in settings.items() if value is not None}
    return Recipe(corpus=corpus, method=method, **(defaults | chosen))


def changed(recipe: Recipe, **changes: Any) -> Recipe:
    """The recipe with some settings changed, for today's trainer."""
    check_choice("method", name := changes.get("method", recipe.method), METHODS)
    method = METHODS[name]
    if "word_ngrams" not in method.settings:
        changes.setdefault("word_ngrams", 1)
    elif recipe.word_ngrams == 1:  # its dropout was idle, so it starts from the method's default
        changes.setdefault("dropout", method.defaults.get("dropout", 0))
    return replace(recipe, trainer=0, **changes)


def trainer_version(steps: tuple[str, ...]) -> int:
    """The version for keys of what is made with these steps. Revising a step changes only the keys that use it."""
    return TRAINER_VERSION + steps_revision(steps)
