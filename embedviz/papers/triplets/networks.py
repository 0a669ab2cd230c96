"""SkipThought and InferSent as encoders of the triplet study."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from embedviz.analysis.model import Model
from embedviz.analysis.samples import mean_sample
from embedviz.analysis.space import Space
from embedviz.catalogue.datasets import dataset
from embedviz.errors import UserError, check_choice
from embedviz.files.user_file import UserFile
from embedviz.jobs.scheduler import Job, Task
from embedviz.neural import recipe as recipes
from embedviz.neural.recipe import NETWORKS_VERSION, NetworkRecipe, Trained
from embedviz.papers.triplets.encoders import Encoder
from embedviz.papers.triplets.entailment import Pair, read_user_pairs
from embedviz.papers.triplets.sentence_neighbors import without_held_out
from embedviz.papers.triplets.sentence_sets import read_sick
from embedviz.papers.triplets.sentences import Triplet
from embedviz.store.models import model_task
from embedviz.studies.networks import listed, sized
from embedviz.studies.study import Metric, Options
from embedviz.studies.verdicts import Claim, score
from embedviz.tasks.corpora import CorpusRef, corpus_task, download_task
from embedviz.tasks.networks import in_neural, network_task
from embedviz.training.recipe import Recipe, digest

SKIPTHOUGHT, INFERSENT = recipes.SKIPTHOUGHT.title, recipes.INFERSENT.title
NETWORKS = {name.lower(): name for name in (SKIPTHOUGHT, INFERSENT)}
NOT_PUBLISHED = "small and trained here, not the published checkpoints"
SETTINGS = ("encoders", "pairs")
ACCURACY, BASELINE = "Held-out accuracy", "Held-out baseline"
METRICS = {
    ACCURACY: Metric("At a network's own task, on sentences that it did not learn from."),
    BASELINE: Metric("A coin for SkipThought, and the commonest label for InferSent."),
}
CHECKS = {
    SKIPTHOUGHT: "tells the true next sentence from a random one",
    INFERSENT: "labels held-out entailment pairs rightly",
}


class Reader(NamedTuple):
    """A trained network, and the word vectors that it reads."""

    key: str
    trained: Trained
    space: Space

    def encoder(self) -> Encoder:
        return in_neural(f"{self.trained.recipe.title.lower()}.encoder", self.trained, self.space)

    def held_out(self) -> dict[tuple[str, str], Any]:
        columns = zip(METRICS, self.trained.held_out.T, strict=True)
        return {(self.trained.recipe.title, metric): mean_sample(values) for metric, values in columns}


class Planned(NamedTuple):
    recipe: NetworkRecipe
    network: Task[Trained]
    vectors: Task[Model]

    @property
    def key(self) -> str:
        return self.network.key

    @property
    def task(self) -> Task[Reader]:
        def stored() -> Reader | None:
            trained, model = (task.stored and task.stored() for task in (self.network, self.vectors))
            return (
                Reader(self.key, trained, model.space())
                if isinstance(trained, Trained) and isinstance(model, Model)
                else None
            )

        def run(job: Job[Reader]) -> Reader:
            return Reader(self.key, job.need(self.network), job.need(self.vectors).space())

        return Task(f"reader {self.key}", self.recipe.title, run, stored)


def chosen(options: Options) -> list[str]:
    names = [name.lower() for name in listed(options.settings.get("encoders"))]
    for name in names:
        check_choice("neural encoder", name, NETWORKS)
    if options.settings.get("pairs") and INFERSENT.lower() not in names:
        raise UserError("Entailment pairs are for training InferSent. Choose it among the encoders.")
    return [title for name, title in NETWORKS.items() if name in names]


def origin(options: Options) -> str:
    file = options.settings.get("pairs")
    data = {
        SKIPTHOUGHT: "the same corpus as Sent2Vec",
        INFERSENT: f"{file.name if file else 'SICK'} without the triplets' sentences",
    }
    learned = ", and ".join(f"{name} learns from {data[name]}" for name in chosen(options))
    return learned and f" {learned}: {NOT_PUBLISHED}."


def skipthought(options: Options, seed: int, corpus: CorpusRef, words: Callable[[CorpusRef], Recipe]) -> Planned:
    """It has word vectors of its own, which never saw the sentences that it is tested on."""

    def make(job: Job[Any]) -> Any:
        return job.compute(without_held_out, job.need(corpus_task(corpus)))

    key = digest([corpus.key, "without held-out sentences", NETWORKS_VERSION])
    rest = CorpusRef(key, corpus.title, corpus.language, corpus.words, "derived", make, corpus)
    recipe, vectors = sized(options, recipes.SKIPTHOUGHT, seed), model_task(rest, words(rest))

    def data(job: Job[Any]) -> list[object]:
        return [job.need(corpus_task(corpus)).without_text(), job.need(vectors).space()]

    return Planned(recipe, network_task("skipthought", recipe, [vectors.key], data), vectors)


def infersent(options: Options, seed: int, vectors: Task[Model], triplets: Task[list[Triplet]]) -> Planned:
    """The user's file is read at once, so that a mistake in it shows before any training."""
    file, sick = options.settings.get("pairs"), dataset("sick")
    own, key = (
        _own_pairs(file, options.corpus.language if options.corpus else "en") if file else ([], sick.files[0].sha256)
    )

    def data(job: Job[Any]) -> list[object]:
        pairs = own or read_sick(job.need(download_task(sick)))
        kept_out = {sentence for triplet in job.need(triplets) for sentence in triplet[1:]}
        return [pairs, kept_out, job.need(vectors).space()]

    recipe = sized(options, recipes.INFERSENT, seed)
    return Planned(recipe, network_task("infersent", recipe, [key, triplets.key, vectors.key], data), vectors)


@lru_cache(maxsize=2)  # every seed asks, and a page plans again at every click
def _own_pairs(file: UserFile, language: str) -> tuple[list[Pair], str]:
    return (pairs := read_user_pairs(file, language)), digest(pairs)


def at_hand(model: Model) -> Task[Model]:
    return Task(f"given {model.key}", model.origin, lambda _job: model, lambda: model)


def check(name: str) -> Claim:
    return Claim(
        f"Our check: {name} {CHECKS[name]}.",
        [score(name, ACCURACY) - score(name, BASELINE)],
        f"{ACCURACY} − baseline",
        "a longer text",
    )
