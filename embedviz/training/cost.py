"""How long training will take, roughly."""

from embedviz.training.recipe import Recipe

_STEPS_PER_SECOND = 4e6  # of CBOW at 100 dimensions, on one core of a laptop


def training_seconds(words: int, recipe: Recipe) -> float:
    weight = {
        "skipgram": 0.6 * recipe.window * (1 + recipe.fixed_window / 2),
        "cbow-sep": 1.3,
        "cbow-char": 3 + recipe.word_ngrams,
        "sent2vec": 1.5 * recipe.word_ngrams,
    }.get(recipe.method, 1)
    kept = 0.55 if 0 < recipe.subsample <= 1e-4 else 0.8
    weight *= (3 + recipe.negatives) / 8 if recipe.method != "sent2vec" else (3 + recipe.negatives) / 13
    return words * recipe.epochs * kept * weight * (0.4 + 0.006 * recipe.dim) / _STEPS_PER_SECOND
