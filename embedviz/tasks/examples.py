"""The models that pages open on when the user has chosen none."""

from collections.abc import Callable
from typing import Any

from embedviz.tasks.corpora import CorpusRef, catalogue_corpus
from embedviz.tasks.subsets import WholeEndings
from embedviz.tasks.training import Training

EXAMPLE_CORPUS = "style-mix"
STYLE_EXAMPLE, WIDE_EXAMPLE, NARROW_EXAMPLE = "example-style", "example-window-10", "example-window-1"
JAPANESE_EXAMPLE = "example-japanese"
EXAMPLES: dict[str, dict[str, Any]] = {
    WIDE_EXAMPLE: {"method": "cbow", "window": 10},
    NARROW_EXAMPLE: {"method": "cbow", "window": 1},
    STYLE_EXAMPLE: {"method": "cbow-sep"},
    JAPANESE_EXAMPLE: {"method": "cbow-sep", "in_order": True},
}


def example_training(name: str, corpus_named: Callable[[str], CorpusRef] = catalogue_corpus) -> Training:
    """`corpus_named` gives the English examples their text. A page passes one that falls back when a download fails."""
    corpus = WholeEndings(catalogue_corpus("aozora")) if name == JAPANESE_EXAMPLE else corpus_named(EXAMPLE_CORPUS)
    return Training.of(corpus, **EXAMPLES[name])
