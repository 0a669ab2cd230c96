"""Neural networks in the workspace: plain arrays, under a key made of the recipe and the data."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from importlib import import_module
from typing import Any

import numpy as np

from embedviz.neural import check_torch
from embedviz.neural.recipe import NetworkRecipe, Trained
from embedviz.workspace.derived import derived_task
from embedviz.workspace.jobs import Job, Task


def in_neural(function: str, *arguments: Any) -> Any:
    """Calls "module.function" of `embedviz.neural`, so that PyTorch is loaded only by the worker that needs it."""
    module, name = function.split(".")
    return getattr(import_module(f"embedviz.neural.{module}"), name)(*arguments)


def network_task(
    module: str, recipe: NetworkRecipe, inputs: Sequence[object], data: Callable[[Job[Any]], Sequence[object]]
) -> Task[Trained]:
    """The module's `train(*data(job), recipe, progress)`. `inputs` is JSON that names the data."""
    check_torch(recipe.title)

    def make(job: Job[Any]) -> dict[str, Any]:
        trained = job.compute(in_neural, f"{module}.train", *data(job), recipe)
        return {"recipe": asdict(recipe), "facts": trained.facts, "held_out": trained.held_out, **trained.weights}

    def build(recipe: dict[str, Any], facts: dict[str, Any], held_out: np.ndarray, **weights: np.ndarray) -> Trained:
        return Trained(NetworkRecipe(**recipe), weights, facts, held_out)

    return derived_task(recipe.title, "networks", [asdict(recipe), *inputs], make, build)
