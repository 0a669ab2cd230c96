"""Neural networks in the workspace: plain arrays, under a key made of the recipe and the data."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from importlib import import_module
from typing import Any

import numpy as np

from embedviz.analysis.space import Space
from embedviz.neural import check_torch
from embedviz.neural.recipe import NetworkRecipe, Trained
from embedviz.text.corpus import Corpus
from embedviz.tasks import limits
from embedviz.tasks.cached import derived_task
from embedviz.jobs.scheduler import Cost, Job, Task

_TORCH_BYTES = 400e6


def in_neural(function: str, *arguments: Any) -> Any:
    """Calls "module.function" of `embedviz.neural`, so that PyTorch is loaded only by the worker that needs it."""
    module, name = function.split(".")
    return getattr(import_module(f"embedviz.neural.{module}"), name)(*arguments)


def network_cost(recipe: NetworkRecipe, data: Sequence[object]) -> Cost:
    """Generous estimates. Word vectors are copied into a table, and a batch keeps its layers' outputs."""
    spaces = [each.vectors for each in data if isinstance(each, Space)]
    tokens = sum(len(each.tokens) for each in data if isinstance(each, Corpus))
    width = recipe.width + sum(vectors.shape[1] for vectors in spaces)
    weights = 4 * recipe.width * (30 * width + 10_000)
    copies = 5 * sum(vectors.nbytes for vectors in spaces) + 40 * tokens
    return Cost(recipe.seconds, _TORCH_BYTES + copies + 4 * weights + 200 * recipe.batch_words * width, weights)


def network_task(
    module: str, recipe: NetworkRecipe, inputs: Sequence[object], data: Callable[[Job[Any]], Sequence[object]]
) -> Task[Trained]:
    """The module's `train(*data(job), recipe, progress)`. `inputs` is JSON that names the data."""
    check_torch(recipe.title)

    def make(job: Job[Any]) -> dict[str, Any]:
        arguments = data(job)
        limits.admit(job, network_cost(recipe, arguments))
        trained = job.compute(in_neural, f"{module}.train", *arguments, recipe)
        return {"recipe": asdict(recipe), "facts": trained.facts, "held_out": trained.held_out, **trained.weights}

    def build(recipe: dict[str, Any], facts: dict[str, Any], held_out: np.ndarray, **weights: np.ndarray) -> Trained:
        return Trained(NetworkRecipe(**recipe), weights, facts, held_out)

    return derived_task(recipe.title, "networks", [asdict(recipe), *inputs], make, build)
