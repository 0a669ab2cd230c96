"""The study's encoders, in families that each come from one model."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from embedviz.analysis.model import Model
from embedviz.analysis.transformer import load_transformer
from embedviz.api.session import Pending, Session
from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.pretrained import Pretrained
from embedviz.jobs.task import Task
from embedviz.keys import describe, digest
from embedviz.neural import recipe
from embedviz.neural.recipe import Trained
from embedviz.papers.triplets.encoders import Encoder, Mean, PowerMeans, Sent2Vec, Sif
from embedviz.papers.triplets.networks import (
    INFERSENT,
    NOT_PUBLISHED,
    SKIPTHOUGHT,
    InferSentTraining,
    SkipThoughtTraining,
    WithoutHeldOut,
)
from embedviz.papers.triplets.options import TripletOptions
from embedviz.store.items import kept_in_memory
from embedviz.studies.networks import SMALL
from embedviz.tasks.networks import NetworkTraining
from embedviz.tasks.training import Training

MEAN, SIF, POWER = "Mean of words", "Weighted (SIF)", "Power means"
UNIGRAMS, BIGRAMS, TRANSFORMER = "Sent2Vec, words", "Sent2Vec, pairs", "Transformer"
ORDER_BLIND = (MEAN, SIF, POWER, UNIGRAMS)
ENCODERS = {
    MEAN: "The average of the sentence's word vectors.",
    SIF: "Frequent words count for less, and the direction that all sentences share is removed.",
    POWER: "The means of the vectors, of their squares and of their cubes, side by side.",
    UNIGRAMS: "Word vectors that were trained so that their average is a good sentence vector.",
    BIGRAMS: "Sent2Vec with a vector for each pair of adjacent words too, so it sees some order.",
    TRANSFORMER: "A pretrained network that reads the words in order.",
    SKIPTHOUGHT: f"A GRU that learned to predict the sentences before and after: {SMALL}.",
    INFERSENT: f"A BiLSTM that learned whether one sentence follows from another: {SMALL}.",
}
_POOLINGS = {MEAN: Mean, SIF: Sif, POWER: PowerMeans}
_DEFAULTS = {"epochs": 5}  # half the usual, so that nine models train in about a minute


@dataclass(frozen=True)
class Family:
    names: tuple[str, ...]
    model: Training | Model | Pretrained
    network: NetworkTraining | None = None  # it reads the model's word vectors

    @property
    def is_seeded(self) -> bool:
        return isinstance(self.model, Training) or self.network is not None

    def trained(self, result_of: Callable[[Task[Any]], Any]) -> "TrainedFamily":
        network = result_of(self.network) if self.network else None
        model = result_of(self.model) if isinstance(self.model, Training) else self.model
        return TrainedFamily(digest(describe(self)), self.names, model, network)


@dataclass(frozen=True)
class TrainedFamily:
    key: str
    names: tuple[str, ...]
    model: Model | Pretrained = field(compare=False)
    network: Trained | None = field(compare=False)

    def encoders(self) -> dict[str, Encoder]:
        return {name: self._encoder(name) for name in self.names}

    def _encoder(self, name: str) -> Encoder:
        if isinstance(self.model, Pretrained):
            return load_transformer(self.model)
        if self.network:
            from embedviz.papers.triplets import infersent, skipthought

            load = skipthought.encoder if name == SKIPTHOUGHT else infersent.encoder
            return load(self.network, self.model.space())
        return _POOLINGS[name](self.model.space()) if name in _POOLINGS else Sent2Vec(self.model)


_kept_encoders = kept_in_memory(12)(TrainedFamily.encoders)


def families(options: TripletOptions, seed: int = 1) -> list[Family]:
    corpus, training = options.text, partial(options.training, defaults=_DEFAULTS, seed=seed)
    vectors = options.model or mean_training(options, seed)
    found = [
        Family((MEAN, SIF, POWER), vectors),
        Family((UNIGRAMS,), training(corpus, "sent2vec", word_ngrams=1)),
        Family((BIGRAMS,), training(corpus, "sent2vec", word_ngrams=2)),
    ]
    if options.pretrained:
        found.append(Family((TRANSFORMER,), options.pretrained))
    if SKIPTHOUGHT in options.networks:
        own_vectors = training(WithoutHeldOut(corpus), "cbow")
        skipthought = SkipThoughtTraining(options.network(recipe.SKIPTHOUGHT, seed), corpus, own_vectors)
        found.append(Family((SKIPTHOUGHT,), own_vectors, skipthought))
    if INFERSENT in options.networks:
        size, pairs = options.network(recipe.INFERSENT, seed), options.pairs or dataset("sick")
        infersent = InferSentTraining(size, pairs, corpus.language, options.triplets, vectors)
        found.append(Family((INFERSENT,), vectors, infersent))
    return found


def mean_training(options: TripletOptions, seed: int) -> Training:
    """The word vectors that are averaged, unless the user gives others."""
    return options.training(options.text, "cbow", _DEFAULTS, seed=seed)


def ready_encoders(session: Session, options: TripletOptions) -> dict[str, Encoder | None]:
    """The first seed's encoders, by name. On a page, one is None while its model trains."""
    encoders: dict[str, Encoder | None] = {}
    for family in families(options):
        try:
            encoders.update(_kept_encoders(family.trained(session.result)))
        except Pending:
            encoders.update(dict.fromkeys(family.names))
    return encoders


def origin(options: TripletOptions) -> str:
    """Says what the encoders learned from."""
    vectors = f"Word vectors from {options.model.origin}; Sent2Vec" if options.model else "Word vectors and Sent2Vec"
    sentences = [
        f"{vectors} trained on {options.text.title}, {options.text.words:,} words.",
        f"The transformer is {options.pretrained.name}." if options.pretrained else "No transformer.",
    ]
    if options.networks:
        pairs = options.pairs.name if options.pairs else "SICK"
        data = {SKIPTHOUGHT: "the same corpus as Sent2Vec", INFERSENT: f"{pairs} without the triplets' sentences"}
        learned = ", and ".join(f"{name} learns from {data[name]}" for name in options.networks)
        sentences.append(f"{learned}: {NOT_PUBLISHED}.")
    return " ".join(sentences)
