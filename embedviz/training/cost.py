"""The time, memory and disk that training will take, roughly."""

from embedviz.text.corpus import Corpus
from embedviz.training.ngrams import character_bucket_count, word_bucket_count
from embedviz.training.recipe import Recipe
from embedviz.training.vocabulary import vocabulary_size

_STEPS_PER_SECOND = 4e6  # of CBOW at 100 dimensions, on one core of a laptop


def training_seconds(words: int, recipe: Recipe) -> float:
    kept = 0.55 if 0 < recipe.subsample <= 1e-4 else 0.8
    weight = recipe.algorithm.cost(recipe) * (3 + recipe.negatives) / 8
    return words * recipe.epochs * kept * weight * (0.4 + 0.006 * recipe.dim) / _STEPS_PER_SECOND


def model_bytes(corpus: Corpus, recipe: Recipe) -> int:
    """Four bytes a number for the words, two for the buckets that are kept, and the lists of words."""
    size, letters, word_ngrams = _rows(corpus, recipe)
    return (4 * size + 2 * (letters or word_ngrams)) * recipe.dim + 20 * len(corpus.words)


def training_memory(corpus: Corpus, recipe: Recipe) -> int:
    """The network's two layers, the copies of the model on its way to the store, and the tokens."""
    size, letters, word_ngrams = _rows(corpus, recipe)
    layers = 4 * (2 * size + letters + word_ngrams) * (recipe.dim + 16)  # rows are padded
    spellings = 1500 * size if letters else 0
    return layers + spellings + 2 * model_bytes(corpus, recipe) + 16 * len(corpus.tokens) + 200 * len(corpus.words)


def _rows(corpus: Corpus, recipe: Recipe) -> tuple[int, int, int]:
    """For words, character n-grams and word n-grams. The corpus may still have its punctuation."""
    size = vocabulary_size(corpus, recipe.min_count)
    tokens = corpus.word_count if "punctuation" in recipe.steps else len(corpus.tokens)
    letters = character_bucket_count(size) if recipe.algorithm.buckets == "characters" else 0
    return size, letters, word_bucket_count(tokens, recipe.word_ngrams)
