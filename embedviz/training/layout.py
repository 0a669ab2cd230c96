"""Where a word's vector lies in the padded rows that the kernels train."""

from collections.abc import Callable

import numpy as np

from embedviz.training.kernels import Context
from embedviz.training.lanes import padded
from embedviz.training.method import Kernel
from embedviz.training.recipe import Recipe


def used_columns(recipe: Recipe) -> np.ndarray:
    """The columns of a padded row that hold the vector. Each part is padded by itself."""
    parts = len(recipe.algorithm.parts) or 1
    dim = recipe.dim // parts
    return np.concatenate([part * padded(dim) + np.arange(dim) for part in range(parts)])


def padded_width(recipe: Recipe) -> int:
    return padded(int(used_columns(recipe)[-1]) + 1)


def window_context(recipe: Recipe) -> Context:
    """Without a window every word is far. With several parts, far words train only the first."""
    parts = len(recipe.algorithm.parts) or 1
    window = recipe.window if "window" in recipe.algorithm.settings else 0
    return Context(window, recipe.fixed_window, padded_width(recipe) // parts, parts > 1)


def word_kernel(function: Callable[..., tuple[float, int]], size: int, recipe: Recipe) -> Kernel:
    """For a method that has one input row for each word, and no others."""
    columns = used_columns(recipe)
    return Kernel(function, window_context(recipe), size, lambda inputs: (inputs.take(columns, axis=1), None))
