"""The options of a study that can train neural networks."""

from dataclasses import dataclass
from typing import Annotated

from embedviz.neural.recipe import LIMITS, NetworkRecipe
from embedviz.settings import Setting
from embedviz.studies.options import Options

SMALL = "a small version trained here, not the published checkpoint"


@dataclass(frozen=True, kw_only=True)
class NetworkOptions(Options):
    network_width: Annotated[int | None, Setting("The width of a network's hidden layers", "", LIMITS["width"])] = None
    network_words: Annotated[int | None, Setting("The most words that a network reads", "", LIMITS["words"])] = None

    @property
    def sizes_a_network(self) -> bool:
        return self.network_width is not None or self.network_words is not None

    def network(self, recipe: NetworkRecipe, seed: int) -> NetworkRecipe:
        return recipe.sized(seed, self.network_width, self.network_words)
