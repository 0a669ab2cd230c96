"""Gupta, Pagliardini and Jaggi (2019): training word n-grams beside the words leaves better word vectors."""

from collections.abc import Callable, Iterable
from itertools import product
from typing import Any, NamedTuple

from embedviz.catalogue.datasets import dataset
from embedviz.errors import check_choice
from embedviz.palette import CATEGORIES, GREY, MODEL_COLORS
from embedviz.papers.ngrams.tuning import REPORTED, tuned_trial
from embedviz.studies.scoring import benchmark_scorer, model_trial
from embedviz.studies.study import Condition, Metric, Options, Study, Trial
from embedviz.studies.verdicts import Claim, Contrast, average, score
from embedviz.tasks.comparison import benchmarks_at_hand
from embedviz.tasks.corpora import CorpusRef, catalogue_corpus
from embedviz.tasks.subsets import random_sample
from embedviz.training.recipe import Recipe

ORDERS = {1: "unigrams", 2: "bigrams", 3: "trigrams"}
_NAMES = {"sent2vec": "Sent2Vec", "cbow-char": "CBOW-char", "cbow": "Plain CBOW", "skipgram": "Plain skip-gram"}
_COLORS = {"sent2vec": MODEL_COLORS[0], "cbow-char": MODEL_COLORS[1]}
_SETTINGS = {"dim": 96, "epochs": 5, "subsample": 5e-5}
_SHARES, _EPOCHS, _RATES = (1 / 9, 1 / 3, 1), (5, 15, 45), (0.2, 0.5, 1.0)
_ANALOGY_HALVES = ("google-semantic", "google-syntactic")


def ngram_recipe(corpus: CorpusRef, method: str, order: int, options: Options | None = None, **fixed: Any) -> Recipe:
    return (options or Options()).recipe(corpus, method, _SETTINGS, word_ngrams=order, **fixed)


def plan(options: Options) -> Study:
    check_choice("experiment", name := options.experiment or "sent2vec", EXPERIMENTS)
    return EXPERIMENTS[name][1](options)


def _name(method: str, order: int) -> str:
    return f"{_NAMES[method]}, {ORDERS[order]}" if method in _COLORS else _NAMES[method]


def _methods(options: Options, methods: Iterable[str]) -> Study:
    corpus = options.corpus or catalogue_corpus(dataset("style-mix"))
    entries = benchmarks_at_hand(corpus.language)
    scorer = benchmark_scorer(entries, options.tests, corpus.language, "3cosmul")
    models = [(method, order) for method in methods for order in (ORDERS if method in _COLORS else [1])]
    trials = [
        model_trial(
            corpus, ngram_recipe(corpus, method, order, options, seed=seed), {_name(method, order): None}, [scorer]
        )
        for seed, (method, order) in product(options.seed_list, models)
    ]
    similarity = [
        entry.name for entry in entries if entry.kind == "similarity" and not entry.name.startswith("wordsim353-")
    ]
    syntactic = [_ANALOGY_HALVES[1], *(entry.name for entry in entries if entry.name == "msr")]

    def lead(first: tuple[str, int], second: tuple[str, int], metrics: list[str] = similarity) -> Contrast:
        return average(score(_name(*first), metric) - score(_name(*second), metric) for metric in metrics)

    def gain(method: str, order: int) -> Contrast:
        return lead((method, order), (method, 1))

    mean, needs = f"Mean ρ on {', '.join(similarity)}", "the other methods, in the experiment “all”"
    best, rivals = ("sent2vec", 3), [("sent2vec", 1), ("cbow-char", 1), ("cbow-char", 3), ("cbow", 1), ("skipgram", 1)]
    letters = ("cbow-char", 1), ("cbow", 1)
    claims = [
        *(
            Claim(f"Word {ORDERS[order]} help Sent2Vec.", [gain("sent2vec", order)], f"{mean}, less that of unigrams")
            for order in (2, 3)
        ),
        Claim(
            "Word n-grams help CBOW-char.",
            [average(gain("cbow-char", order) for order in (2, 3))],
            "The same gain",
            needs,
        ),
        Claim(
            "They help Sent2Vec the most.",
            [gain(*best) - gain("cbow-char", 3)],
            "The difference in gain from trigrams",
            needs,
        ),
        Claim(
            "Trigram Sent2Vec leads on similarity.",
            [lead(best, rival) for rival in rivals],
            "Its lead over the best rival",
            needs,
        ),
        Claim(
            "It leads on semantic analogies.",
            [lead(best, rival, [_ANALOGY_HALVES[0]]) for rival in rivals],
            "Its lead over the best rival",
            needs,
        ),
        Claim(
            "Character n-grams matter for syntactic analogies.",
            [lead(*letters, syntactic)],
            "Accuracy: CBOW-char − CBOW",
            needs,
        ),
        Claim(
            "They matter for rare words.",
            [lead(*letters, ["rare-words"])],
            "ρ: CBOW-char − CBOW",
            f"the data set rare-words, and {needs}",
        ),
    ]
    conditions = {_name(method, order): Condition(_COLORS.get(method, GREY)) for method, order in models}
    metrics = scorer.metrics | dict.fromkeys(_ANALOGY_HALVES, Metric("The share of analogies solved by 3CosMul."))
    return Study(
        "The n-gram study",
        f"{corpus.title}, {corpus.words:,} words; the paper's learning rates.",
        conditions,
        metrics,
        trials,
        claims,
    )


class _Point(NamedTuple):
    x: int
    corpus: CorpusRef
    settings: dict[str, Any]


def _curve(options: Options, points: list[_Point], x_title: str, cause: str, about: str) -> Study:
    """Unigrams against trigrams, each at the best of the same few learning rates."""
    trials: list[Trial] = []
    conditions = {}
    for seed, point, order in product(options.seed_list, points, (1, 3)):
        recipes = [
            ngram_recipe(point.corpus, "sent2vec", order, options, learning_rate=rate, **point.settings)
            for rate in _RATES
        ]
        conditions[name := f"{ORDERS[order]}, {point.x:,}"] = Condition(CATEGORIES[order], ORDERS[order], point.x)
        trials.append(tuned_trial(point.corpus, recipes, seed, name))

    def gain(point: _Point) -> Contrast:
        return score(f"{ORDERS[3]}, {point.x:,}", REPORTED) - score(f"{ORDERS[1]}, {point.x:,}", REPORTED)

    first, last, unit = points[0], points[-1], x_title.lower()
    claims = [
        Claim(
            f"Trigrams suffer from too little {cause}.",
            [gain(last) - gain(first)],
            f"Their gain at {last.x:,} {unit}, less that at {first.x:,}",
        ),
        Claim(f"With {last.x:,} {unit}, trigrams help.", [gain(last)], "ρ: trigrams − unigrams"),
    ]
    metric = Metric(
        "Spearman ρ on half of the pairs of the similarity benchmarks at hand. The other half chose the learning rate.",
        0,
    )
    about = f"{about} Each point has the best of the learning rates {', '.join(map(str, _RATES))}."
    gains = {point.x: gain(point) for point in points}
    return Study(
        "The n-gram study",
        about,
        conditions,
        {REPORTED: metric},
        trials,
        claims,
        x_title,
        {"Gain from trigrams": gains},
    )


def _size(options: Options) -> Study:
    corpus = options.corpus or catalogue_corpus(dataset("general-english"))
    samples = [corpus if share == 1 else random_sample(corpus, int(corpus.words * share)) for share in _SHARES]
    return _curve(
        options,
        [_Point(sample.words, sample, {}) for sample in samples],
        "Words",
        "text",
        f"Samples of {corpus.title}.",
    )


def _training(options: Options) -> Study:
    corpus = options.corpus or catalogue_corpus(dataset("general-english"))
    sample = corpus if options.corpus else random_sample(corpus, int(corpus.words * _SHARES[0]))
    return _curve(
        options,
        [_Point(epochs, sample, {"epochs": epochs}) for epochs in _EPOCHS],
        "Passes",
        "training",
        f"{sample.title}.",
    )


EXPERIMENTS: dict[str, tuple[str, Callable[[Options], Study]]] = {
    "sent2vec": ("Sent2Vec with and without n-grams", lambda options: _methods(options, ["sent2vec"])),
    "all": ("All methods", lambda options: _methods(options, _NAMES)),
    "size": ("Too little text?", _size),
    "training": ("Too little training?", _training),
}
