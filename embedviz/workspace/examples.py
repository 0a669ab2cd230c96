"""The models that pages open on when the user has chosen none."""

from typing import Any

from embedviz.analysis.model import Model
from embedviz.training.recipe import make_recipe
from embedviz.workspace.corpora import CorpusRef
from embedviz.workspace.jobs import Task
from embedviz.workspace.models import model_task

EXAMPLE_CORPUS = "style-mix"
STYLE_EXAMPLE, WIDE_EXAMPLE, NARROW_EXAMPLE = "example-style", "example-window-10", "example-window-1"
EXAMPLES: dict[str, dict[str, Any]] = {
    WIDE_EXAMPLE: {"method": "cbow", "window": 10},
    NARROW_EXAMPLE: {"method": "cbow", "window": 1},
    STYLE_EXAMPLE: {"method": "cbow-sep"},
}


def example_task(name: str, corpus: CorpusRef) -> Task[Model]:
    return model_task(corpus, make_recipe(corpus.key, corpus.words, **EXAMPLES[name]))
