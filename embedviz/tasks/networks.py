"""Training a neural network. Its weights are stored as plain arrays."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from embedviz.analysis.space import Space
from embedviz.jobs.job import Cost, Job
from embedviz.neural import check_torch
from embedviz.neural.recipe import NetworkRecipe, Trained
from embedviz.tasks import limits
from embedviz.tasks.cached import Cached, Parts
from embedviz.text.corpus import Corpus

_TORCH_BYTES = 400e6


@dataclass(frozen=True)
class NetworkTraining(Cached[Trained]):
    recipe: NetworkRecipe

    def __post_init__(self) -> None:
        check_torch(self.recipe.title)

    @abstractmethod
    def data(self, job: Job[Any]) -> Sequence[object]:
        """The first arguments of `train`."""

    @staticmethod
    @abstractmethod
    def train(*arguments: Any) -> Trained:
        """Takes the data, the recipe and a Progress. It imports its network itself, so only the worker loads PyTorch."""

    @property
    def title(self) -> str:
        return self.recipe.title

    @property
    def seconds(self) -> float:
        return self.recipe.seconds

    def compute(self, job: Job[Any]) -> Parts:
        data = self.data(job)
        limits.admit(job, network_cost(self.recipe, data))
        trained = job.compute(self.train, *data, self.recipe)
        return {"facts": trained.facts, "held_out": trained.held_out, **trained.weights}

    def build(self, parts: Parts) -> Trained:
        weights = {name: value for name, value in parts.items() if name not in ("facts", "held_out")}
        return Trained(self.recipe, weights, parts["facts"], parts["held_out"])


def network_cost(recipe: NetworkRecipe, data: Sequence[object]) -> Cost:
    """Generous estimates. Word vectors are copied into a table, and a batch keeps its layers' outputs."""
    spaces = [each.vectors for each in data if isinstance(each, Space)]
    tokens = sum(len(each.tokens) for each in data if isinstance(each, Corpus))
    width = recipe.width + sum(vectors.shape[1] for vectors in spaces)
    weights = 4 * recipe.width * (30 * width + 10_000)
    copies = 5 * sum(vectors.nbytes for vectors in spaces) + 40 * tokens
    return Cost(recipe.seconds, _TORCH_BYTES + copies + 4 * weights + 200 * recipe.batch_words * width, weights)
