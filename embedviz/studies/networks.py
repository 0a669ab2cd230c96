"""The settings that bring neural networks into a study."""

from collections.abc import Sequence
from dataclasses import replace

from embedviz.neural.recipe import NetworkRecipe, Trained
from embedviz.studies.study import Options
from embedviz.jobs.scheduler import Task

SIZES = ("network_width", "network_words")
SMALL = "a small version trained here, not the published checkpoint"


def sized(options: Options, recipe: NetworkRecipe, seed: int) -> NetworkRecipe:
    return recipe.sized(seed, *map(options.settings.get, SIZES))


def for_vectors(options: Options, *others: str) -> Options:
    """Without these settings and the networks' sizes, which the recipe of word vectors would refuse."""
    return replace(
        options, settings={name: value for name, value in options.settings.items() if name not in (*SIZES, *others)}
    )


def seconds_for(recipe: NetworkRecipe, network: Task[Trained] | None = None) -> float:
    return 0 if network and network.exists() else recipe.seconds


def listed(value: str | Sequence[str] | None) -> list[str]:
    items = value.split(",") if isinstance(value, str) else value or []
    return list(dict.fromkeys(filter(None, map(str.strip, items))))
