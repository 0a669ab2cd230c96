"""Training a model, and giving it a name."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from embedviz.analysis.model import Model, train_model
from embedviz.jobs.job import Cost, Job
from embedviz.jobs.task import Task
from embedviz.jobs.workers import Reused
from embedviz.store import models, names
from embedviz.store.workspace import Workspace
from embedviz.tasks import limits
from embedviz.tasks.corpora import CorpusRef, Preprocessed, StoredCorpus, corpus_of
from embedviz.tasks.downloads import step_downloads
from embedviz.text.corpus import Corpus
from embedviz.text.steps import before_punctuation, check_steps, downloads_for
from embedviz.training.cost import model_bytes, training_memory, training_seconds
from embedviz.training.methods import DEFAULT_METHOD
from embedviz.training.recipe import Recipe, changed, make_recipe


@dataclass(frozen=True)
class Training(Task[Model]):
    corpus: CorpusRef
    recipe: Recipe

    def __post_init__(self) -> None:
        check_steps(self.recipe.steps, self.corpus.language)

    @classmethod
    def of(cls, corpus: CorpusRef, method: str = DEFAULT_METHOD, **settings: Any) -> "Training":
        """With the method's defaults, suited to the corpus, wherever a setting is absent or None."""
        return cls(corpus, make_recipe(corpus.key, corpus.words, method, **settings))

    def changed(self, **changes: Any) -> "Training":
        return Training(self.corpus, changed(self.recipe, **changes))

    @cached_property
    def key(self) -> str:
        return self.recipe.key  # a recipe names its corpus

    @property
    def title(self) -> str:
        return f"{self.recipe.algorithm.title} on {self.corpus.title}"

    @property
    def seconds(self) -> float:
        return training_seconds(self.corpus.words, self.recipe)

    def run(self, job: Job[Any]) -> Model:
        corpus, recipe, workspace = self.corpus, self.recipe, job.workspace
        if recipe.threads > 1:
            workspace.owner_only("train on several threads")
        # Sentences are cut at full stops, so the steps that can drop them are left to train_model.
        early = before_punctuation(recipe.steps) if recipe.algorithm.reads_sentences else recipe.steps
        job.need_all(step_downloads(recipe.steps))
        text = job.need(preprocessed := Preprocessed(corpus, early)).without_text()
        if (model := models.whole_model(workspace, self.key)) is None:  # only its text may have been missing
            limits.admit(job, training_cost(text, recipe))
            lane = "cores" if downloads_for(set(recipe.steps) - set(early)) else "anywhere"
            model = job.compute(train_model, Reused(preprocessed.key, text), recipe, corpus.title, lane=lane)
        job.need(corpus)  # a text that was cleaned away meanwhile is made again, and one that was deleted ends the job
        return models.keep_model(workspace, model)

    def stored(self, workspace: Workspace) -> Model | None:
        """A model whose text is gone counts as missing, if that text can be made again."""
        if self.corpus.is_stored(workspace) or isinstance(self.corpus, StoredCorpus):
            return models.whole_model(workspace, self.key)
        return None

    def is_stored(self, workspace: Workspace) -> bool:
        return models.has_model(workspace, self.key)


@dataclass(frozen=True)
class Naming(Task[str]):
    """Makes a model and names it, even if whoever asked has left by then. It gives the name, numbered if it was taken."""

    model: Task[Model]
    name: str
    person: str  # two people's jobs must stay apart, since each has their own names

    def __post_init__(self) -> None:
        names.checked_name(self.name)

    @property
    def title(self) -> str:
        return self.name

    def run(self, job: Job[Any]) -> str:
        key, name = job.need(self.model).key, names.checked_name(self.name)
        names.give_name(job.workspace, final := names.free_name(job.workspace, name, key), key, name)
        return final


def training_of(workspace: Workspace, model: Model) -> Training:
    """The task that gave a model. `training_of(...).changed(...)` trains another like it."""
    corpus = corpus_of(workspace, model)
    assert model.recipe
    return Training(corpus, model.recipe)


def training_cost(text: Corpus, recipe: Recipe) -> Cost:
    disk = model_bytes(text, recipe)
    return Cost(training_seconds(len(text.tokens), recipe) + disk / 1e8, training_memory(text, recipe), disk)
