"""How long training will take, roughly."""

from embedviz.training.recipe import Recipe

_STEPS_PER_SECOND = 4e6  # of CBOW at 100 dimensions, on one core of a laptop


def training_seconds(words: int, recipe: Recipe) -> float:
    kept = 0.55 if 0 < recipe.subsample <= 1e-4 else 0.8
    weight = recipe.algorithm.cost(recipe) * (3 + recipe.negatives) / 8
    return words * recipe.epochs * kept * weight * (0.4 + 0.006 * recipe.dim) / _STEPS_PER_SECOND
