"""The models that pages open on when the user has chosen none."""

from typing import Any

from embedviz.analysis.model import Model
from embedviz.catalogue.datasets import dataset
from embedviz.training.recipe import make_recipe
from embedviz.tasks.corpora import CorpusRef, catalogue_corpus
from embedviz.jobs.scheduler import Task
from embedviz.store.models import model_task
from embedviz.tasks.subsets import with_whole_endings

EXAMPLE_CORPUS = "style-mix"
FIRST_CORPUS = "wikipedia"  # on the Train page, since it needs no download
STYLE_EXAMPLE, WIDE_EXAMPLE, NARROW_EXAMPLE = "example-style", "example-window-10", "example-window-1"
JAPANESE_EXAMPLE = "example-japanese"
COMPARED_EXAMPLES = (NARROW_EXAMPLE, WIDE_EXAMPLE)
EXAMPLES: dict[str, dict[str, Any]] = {
    WIDE_EXAMPLE: {"method": "cbow", "window": 10},
    NARROW_EXAMPLE: {"method": "cbow", "window": 1},
    STYLE_EXAMPLE: {"method": "cbow-sep"},
    JAPANESE_EXAMPLE: {"method": "cbow-sep", "in_order": True},
}


def japanese_corpus() -> CorpusRef:
    return with_whole_endings(catalogue_corpus(dataset("aozora")))


def example_task(name: str, corpus: CorpusRef, seed: int = 1) -> Task[Model]:
    return model_task(corpus, make_recipe(corpus.key, corpus.words, seed=seed, **EXAMPLES[name]))
