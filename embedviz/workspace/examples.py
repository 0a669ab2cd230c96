"""The model that pages open on when the user has chosen none."""

from embedviz.analysis.model import Model
from embedviz.training.recipe import make_recipe
from embedviz.workspace.corpora import CorpusRef
from embedviz.workspace.jobs import Task
from embedviz.workspace.models import model_task

EXAMPLE_CORPUS = "style-mix"
EXAMPLE_NAME = "Built-in example"


def example_task(corpus: CorpusRef) -> Task[Model]:
    return model_task(corpus, make_recipe(corpus.key, corpus.words, "cbow-sep"))
