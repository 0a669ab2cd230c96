"""The table of methods. To add one, write its kernel in a file of its own and give it an entry here.

Each kernel is imported inside a function, so that reading the table does not load numba.
"""

from typing import TYPE_CHECKING

from embedviz.settings import Field, Setting
from embedviz.training.method import Kernel, Method
from embedviz.training.settings import Settings

if TYPE_CHECKING:
    from embedviz.text.corpus import Corpus
    from embedviz.training.recipe import Recipe


def _cbow(corpus: "Corpus", size: int, recipe: "Recipe") -> Kernel:
    from embedviz.training.kernels import cbow
    from embedviz.training.layout import word_kernel

    return word_kernel(cbow, size, recipe)


def _skipgram(corpus: "Corpus", size: int, recipe: "Recipe") -> Kernel:
    from embedviz.training.kernels import skipgram
    from embedviz.training.layout import word_kernel

    return word_kernel(skipgram, size, recipe)


def _far_cbow(corpus: "Corpus", size: int, recipe: "Recipe") -> Kernel:
    from embedviz.training.kernels import far_cbow
    from embedviz.training.layout import word_kernel

    return word_kernel(far_cbow, size, recipe)


def _char_cbow(corpus: "Corpus", size: int, recipe: "Recipe") -> Kernel:
    from embedviz.training.ngram_layout import char_cbow_kernel

    return char_cbow_kernel(corpus, size, recipe)


def _sent2vec(corpus: "Corpus", size: int, recipe: "Recipe") -> Kernel:
    from embedviz.training.ngram_layout import sent2vec_kernel

    return sent2vec_kernel(corpus, size, recipe)


PARTS = ("style", "meaning")
_FAR_DEFAULTS: Settings = {"window": 5, "subsample": 1e-3, "learning_rate": 0.075, "epochs": 5}

METHODS = {
    "cbow": Method(
        title="Near words (CBOW)",
        about="Predicts each word from the mean of the words around it. The fastest method.",
        defaults={"window": 8, "subsample": 1e-4, "learning_rate": 0.05, "epochs": 10},
        kernel=_cbow,
        own_settings=("window", "fixed_window"),
    ),
    "skipgram": Method(
        title="Word pairs (skip-gram)",
        about="Predicts each word from each word around it, one at a time. Slower, and better on rare words.",
        defaults={"window": 5, "subsample": 1e-4, "learning_rate": 0.05, "epochs": 5},
        kernel=_skipgram,
        own_settings=("window", "fixed_window"),
        cost=lambda recipe: recipe.window * (0.9 if recipe.fixed_window else 0.6),
        pairwise=True,
    ),
    "cbow-all": Method(
        title="The whole line (CBOW-ALL)",
        about="Predicts each word from all the other words of its line.",
        defaults=_FAR_DEFAULTS,
        kernel=_far_cbow,
        own_settings=(),
        far_context=True,
    ),
    "cbow-dist": Method(
        title="Far words only (CBOW-DIST)",
        about="Predicts each word from the words of its line that lie beyond the window.",
        defaults=_FAR_DEFAULTS,
        kernel=_far_cbow,
        far_context=True,
        no_context="No line has words more than {window} apart, so there is no far context to learn from. "
        "Use longer lines, a smaller window, or less subsampling.",
    ),
    "cbow-sep": Method(
        title="Style and meaning (CBOW-SEP)",
        about="Two vectors a word. Near words train both; far words train only the style vector.",
        defaults=_FAR_DEFAULTS | {"dim": 128},
        kernel=_far_cbow,
        parts=PARTS,
        cost=lambda recipe: 1.3,
    ),
    "cbow-char": Method(
        title="Near words and their letters (CBOW-char)",
        about="CBOW in which a word is also its runs of 3 to 6 letters, so that even an unseen word gets a vector.",
        defaults={"window": 10, "subsample": 1e-4, "learning_rate": 0.05, "epochs": 5, "dropout": 2},
        kernel=_char_cbow,
        own_settings=("window", "word_ngrams", "dropout"),
        cost=lambda recipe: 3 + recipe.word_ngrams,
        buckets="characters",
    ),
    "sent2vec": Method(
        title="The whole sentence (Sent2Vec)",
        about="Predicts each word from the mean of the rest of its sentence, so that the mean is a good sentence vector.",
        defaults={"subsample": 1e-4, "learning_rate": 0.2, "epochs": 10, "negatives": 10, "dropout": 4},
        kernel=_sent2vec,
        own_settings=("word_ngrams", "dropout"),
        cost=lambda recipe: 12 / 13 * recipe.word_ngrams,
        reads_sentences=True,
        buckets="words",
        noise_exponent=0.5,
    ),
}
DEFAULT_METHOD = "cbow"


def methods_with(setting: str) -> tuple[str, ...]:
    return tuple(name for name, method in METHODS.items() if setting in method.settings)


def parts_of(name: str) -> tuple[str, ...]:
    """A list of models also has "imported" in the place of a method, and such vectors have no parts."""
    return METHODS[name].parts if name in METHODS else ()


def method_field() -> Field:
    """The choice of a method, as a setting for a form."""
    return Field("method", str, Setting("Method", choices={name: method.title for name, method in METHODS.items()}))
