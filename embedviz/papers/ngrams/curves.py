"""The gain from trigrams as the text grows, or as training goes on for longer."""

from itertools import product
from typing import Any, NamedTuple

from embedviz.errors import UserError
from embedviz.palette import CATEGORIES
from embedviz.papers.ngrams.options import ORDERS, NgramOptions
from embedviz.papers.ngrams.tuning import REPORTED, Attempt, TunedTrial
from embedviz.studies.study import Condition, Metric, Study
from embedviz.studies.verdicts import Claim, score
from embedviz.tasks.corpora import CorpusRef
from embedviz.tasks.evaluation import Benchmarks
from embedviz.tasks.subsets import RandomSample

_SHARES, _EPOCHS, _RATES = (1 / 9, 1 / 3), (5, 15, 45), (0.2, 0.5, 1.0)
_ABOUT_METRIC = "Spearman ρ on half of the pairs of the similarity benchmarks. The other half chose the learning rate."


class _Point(NamedTuple):
    x: int
    corpus: CorpusRef
    settings: dict[str, Any]


def curve_study(options: NgramOptions) -> Study:
    corpus = options.text
    samples: list[CorpusRef] = [RandomSample(corpus, int(corpus.words * share)) for share in _SHARES]
    if options.experiment == "size":
        points = [_Point(sample.words, sample, {}) for sample in [*samples, corpus]]
        return _study(options, points, "Words", "text", f"Samples of {corpus.title}.")
    sample = options.corpus or samples[0]
    points = [_Point(epochs, sample, {"epochs": epochs}) for epochs in _EPOCHS]
    return _study(options, points, "Passes", "training", f"{sample.title}.")


def _study(options: NgramOptions, points: list[_Point], x_title: str, shortage: str, about: str) -> Study:
    """Unigrams against trigrams, each at the best of the same few learning rates."""
    if not (entries := options.used(options.optional_data())):
        raise UserError(f"Tuning needs a similarity benchmark in the language of {options.text.title}, and has none.")
    pairs = Benchmarks(tuple(entries), (), options.text.language)
    trials, conditions = [], {}
    for seed, point, order in product(options.seed_list, points, (1, 3)):
        trainings = [
            options.ngram_training(point.corpus, "sent2vec", order, learning_rate=rate, **point.settings)
            for rate in _RATES
        ]
        conditions[name := _condition(order, point.x)] = Condition(CATEGORIES[order], ORDERS[order], point.x)
        trials.append(TunedTrial(seed, name, tuple(Attempt(each.recipe.seed, each, pairs) for each in trainings)))
    gains = {x: score(_condition(3, x), REPORTED) - score(_condition(1, x), REPORTED) for x, *_ in points}
    first, last, unit = points[0].x, points[-1].x, x_title.lower()
    return Study(
        title="The n-gram study",
        about=f"{about} Each point has the best of the learning rates {', '.join(map(str, _RATES))}.",
        conditions=conditions,
        metrics={REPORTED: Metric(_ABOUT_METRIC, 0)},
        trials=trials,
        claims=[
            Claim(
                "trigrams-need-more",
                f"Trigrams suffer from too little {shortage}.",
                [gains[last] - gains[first]],
                f"Their gain at {last:,} {unit}, less that at {first:,}",
            ),
            Claim("trigrams-help", f"With {last:,} {unit}, trigrams help.", [gains[last]], "ρ: trigrams − unigrams"),
        ],
        x_title=x_title,
        curves={"Gain from trigrams": gains},
    )


def _condition(order: int, x: int) -> str:
    return f"{ORDERS[order]}, {x:,}"
