"""Zhu, Li and de Melo (2018): does a sentence encoder notice negation, roles and word order?"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from embedviz.analysis.model import Model
from embedviz.analysis.samples import mean_sample
from embedviz.analysis.transformer import load_transformer
from embedviz.catalogue.datasets import Dataset, dataset
from embedviz.catalogue.pretrained import Pretrained
from embedviz.errors import check_choice, listing
from embedviz.jobs.scheduler import Job, Task
from embedviz.palette import CATEGORIES
from embedviz.papers.triplets import networks
from embedviz.papers.triplets.encoders import Encoder, Mean, PowerMeans, Sent2Vec, Sif
from embedviz.papers.triplets.networks import INFERSENT, SKIPTHOUGHT, Planned, Reader
from embedviz.papers.triplets.sentences import Sentences, Triplet, own_sentences, read_user_sentences
from embedviz.papers.triplets.tasks import triplets_task
from embedviz.papers.triplets.triplet_tests import COSINES, REORDER, TESTS, margins, named_test, similarities
from embedviz.progress import Progress
from embedviz.store.models import model_task
from embedviz.studies.networks import SMALL, for_vectors, seconds_for
from embedviz.studies.study import Condition, Metric, Options, Outcome, Study, Trial
from embedviz.studies.verdicts import Claim, score
from embedviz.tasks.corpora import CorpusRef, catalogue_corpus
from embedviz.tasks.examples import EXAMPLE_CORPUS
from embedviz.training.recipe import Recipe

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
COLORS = dict(zip(ENCODERS, CATEGORIES, strict=False))
EXPERIMENTS = ("model-written", "sick", "msr-paraphrase")
_BRIEF = {"epochs": 5}  # half the usual, so that nine models train in about a minute


class Family(NamedTuple):
    """Encoders that come from one model, which is at hand or else has a recipe."""

    names: tuple[str, ...]
    source: Recipe | Planned | Model | Pretrained

    def ready(self, corpus: CorpusRef, result_of: Callable[[Task[Any]], Any]) -> Any:
        """The model, or what `result_of` gives for the task that trains it."""
        if isinstance(source := self.source, Recipe):
            return result_of(model_task(corpus, source))
        return result_of(source.task) if isinstance(source, Planned) else source


def encoders_of(names: tuple[str, ...], model: Model | Pretrained | Reader) -> dict[str, Encoder]:
    if isinstance(model, Pretrained):
        return {TRANSFORMER: load_transformer(model)}
    if isinstance(model, Reader):
        return {names[0]: model.encoder()}
    poolings = {MEAN: Mean, SIF: Sif, POWER: PowerMeans}
    return {name: poolings[name](model.space()) if name in poolings else Sent2Vec(model) for name in names}


def corpus_of(options: Options) -> CorpusRef:
    return options.corpus or catalogue_corpus(dataset(EXAMPLE_CORPUS))


def families(options: Options, seed: int = 1) -> list[Family]:
    corpus, neural = corpus_of(options), networks.chosen(options)
    recipe = partial(for_vectors(options, *networks.SETTINGS).recipe, defaults=_BRIEF, seed=seed)
    words = options.model or recipe(corpus, "cbow")
    found = [
        Family((MEAN, SIF, POWER), words),
        Family((UNIGRAMS,), recipe(corpus, "sent2vec", word_ngrams=1)),
        Family((BIGRAMS,), recipe(corpus, "sent2vec", word_ngrams=2)),
        *([Family((TRANSFORMER,), options.transformer)] if options.transformer else []),
    ]
    if SKIPTHOUGHT in neural:
        found.append(
            Family((SKIPTHOUGHT,), networks.skipthought(options, seed, corpus, partial(recipe, method="cbow")))
        )
    if INFERSENT in neural:
        vectors = model_task(corpus, words) if isinstance(words, Recipe) else networks.at_hand(words)
        triplets = triplets_task(sentence_sources(options))
        found.append(Family((INFERSENT,), networks.infersent(options, seed, vectors, triplets)))
    return found


def origin(options: Options) -> str:
    corpus = corpus_of(options)
    vectors = f"Word vectors from {options.model.origin}; Sent2Vec" if options.model else "Word vectors and Sent2Vec"
    transformer = f"The transformer is {options.transformer.name}." if options.transformer else "No transformer."
    return f"{vectors} trained on {corpus.title}, {corpus.words:,} words. {transformer}{networks.origin(options)}"


def sentence_sources(options: Options) -> list[Sentences] | Dataset:
    """The user's files if there are any, or else the experiment's sentences."""
    check_choice("experiment", experiment := options.experiment or EXPERIMENTS[0], EXPERIMENTS)
    if options.tests:
        return [read_user_sentences(file) for file in options.tests]
    return [own_sentences()] if experiment == EXPERIMENTS[0] else dataset(experiment)


def plan(options: Options) -> Study:
    corpus, sources, neural = corpus_of(options), sentence_sources(options), networks.chosen(options)
    triplets = triplets_task(sources)
    trials = [
        _trial(corpus, family, triplets, slow=isinstance(sources, Dataset))
        for seed in options.seed_list
        for family in families(options, seed)
        if seed == 1 or isinstance(family.source, Recipe | Planned)
    ]
    data = ["sick"] if INFERSENT in neural and not options.settings.get("pairs") else []
    if isinstance(sources, Dataset):
        title, tests, data = sources.title, list(TESTS), [*data, sources.name]
    else:
        title = listing(source.name for source in sources)
        tests = [*TESTS, *(named_test(given.test, source.name) for source in sources for given in source.triplets)]
    own = Metric("“similar” should be closer than “different”.", 1 / 2)
    metrics = {name: Metric(TESTS[name].about, TESTS[name].chance) if name in TESTS else own for name in tests}
    return Study(
        "The triplet study",
        f"{title}. {origin(options)}",
        {name: Condition(COLORS[name]) for family in families(options) for name in family.names},
        metrics
        | {cosine_metric(test, cosine): Metric() for test in metrics for cosine in COSINES}
        | (networks.METRICS if neural else {}),
        trials,
        _claims(neural),
        data=data,
    )


def cosine_metric(test: str, cosine: str) -> str:
    return f"{test}: {cosine}"


def _claims(neural: list[str]) -> list[Claim]:
    claims = [
        Claim(
            f"{title} beats averaging at {test.lower()}.",
            [score(name, test) - score(MEAN, test)],
            f"Accuracy: {name} − {MEAN}",
            "sentences to which this test applies",
        )
        for title, name in [("Sent2Vec", BIGRAMS), *zip(neural, neural, strict=True)]
        for test in TESTS
    ]
    if absent := [name for name in networks.NETWORKS.values() if name not in neural]:
        names, verb = " and ".join(absent), "beat" if len(absent) > 1 else "beats"
        claims.append(Claim(f"{names} {verb} averaging.", needs=f"{names}, chosen as neural encoders"))
    return [
        *claims,
        Claim(
            "A bag of words scores 0 when only the order changes.",
            [score(name, REORDER) for name in ORDER_BLIND],
            "The highest accuracy among the order-blind encoders",
            "sentences with paraphrases",
            within=0,
        ),
        *map(networks.check, neural),
    ]


def _trial(corpus: CorpusRef, family: Family, triplets: Task[list[Triplet]], slow: bool) -> Trial:
    source = family.source

    def make(job: Job[Any]) -> Outcome:
        items = job.need(triplets)
        return job.compute(_score, family.names, family.ready(corpus, job.need), items)

    key = [source.name, source.version] if isinstance(source, Pretrained) else source.key
    inputs = ["triplets", triplets.key, family.names, key]
    if isinstance(source, Recipe):
        return Trial(source.seed, inputs, make, [(corpus, source)], 10 if slow else 1)
    if isinstance(source, Planned):
        return Trial(source.recipe.seed, inputs, make, seconds=8 + seconds_for(source.recipe, source.network))
    return Trial(0, inputs, make, seconds=120 if slow else 15)


def _score(
    names: tuple[str, ...],
    model: Model | Pretrained | Reader,
    triplets: list[Triplet],
    progress: Progress,
) -> Outcome:
    tests = np.array([triplet.test for triplet in triplets], object)
    samples, details = model.held_out() if isinstance(model, Reader) else {}, {}
    for name, encoder in encoders_of(names, model).items():
        cosines = similarities(encoder, triplets, progress)
        lead = margins(list(tests), cosines)
        passed = np.where(np.isnan(lead), np.nan, lead > 0)
        for test in dict.fromkeys(tests):
            samples[name, test] = mean_sample(passed[tests == test])
            for cosine, values in zip(COSINES, cosines[tests == test].T, strict=True):
                samples[name, cosine_metric(test, cosine)] = mean_sample(values)
        details[name] = np.column_stack([lead, cosines]).tolist()
    return Outcome(samples, details)


def scored_triplets_task(options: Options) -> Task[pd.DataFrame]:
    """Every triplet under every encoder of the first seed: encoder, test, the sentences, margin and the cosines."""
    trials = [trial.task for trial in plan(options).trials if trial.seed <= 1]

    def run(job: Job[pd.DataFrame]) -> pd.DataFrame:
        triplets = pd.DataFrame(job.need(triplets_task(sentence_sources(options))))
        tables = [
            triplets.join(pd.DataFrame(rows, columns=["margin", *COSINES], dtype=float)).assign(encoder=name)
            for trial in trials
            for name, rows in job.need(trial).details.items()
        ]
        return pd.concat(tables, ignore_index=True).dropna()

    return Task(f"margins {[trial.key for trial in trials]}", "The margins", run)
