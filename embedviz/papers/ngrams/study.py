"""The n-gram study: each method with and without word n-grams, on similarity and analogies."""

from itertools import product

from embedviz.palette import GREY, MODEL_COLORS
from embedviz.papers.ngrams.curves import curve_study
from embedviz.papers.ngrams.options import CURVES, ORDERS, NgramOptions
from embedviz.studies.scoring import benchmark_scorer, model_trial
from embedviz.studies.study import Condition, Metric, Study
from embedviz.studies.verdicts import Claim, Contrast, average, score

_TITLES = {"sent2vec": "Sent2Vec", "cbow-char": "CBOW-char", "cbow": "Plain CBOW", "skipgram": "Plain skip-gram"}
_COLORS = {"sent2vec": MODEL_COLORS[0], "cbow-char": MODEL_COLORS[1]}  # of the methods that have word n-grams
_SEMANTIC, _SYNTACTIC = "google-semantic", "google-syntactic"
Variant = tuple[str, int]  # a method, and the length of its longest word n-grams


def plan(options: NgramOptions) -> Study:
    if options.experiment in CURVES:
        return curve_study(options)
    corpus, entries = options.text, options.used(options.optional_data())
    scorer = benchmark_scorer(entries, options.tests, corpus.language, "3cosmul")
    methods = list(_TITLES) if options.experiment == "all" else ["sent2vec"]
    variants = [(method, order) for method in methods for order in (ORDERS if method in _COLORS else [1])]
    similarity = [entry.name for entry in entries if entry.kind == "similarity"]
    return Study(
        title="The n-gram study",
        about=f"{corpus.title}, {corpus.words:,} words; the paper's learning rates.",
        conditions={_condition(variant): Condition(_COLORS.get(variant[0], GREY)) for variant in variants},
        metrics=scorer.metrics
        | dict.fromkeys([_SEMANTIC, _SYNTACTIC], Metric("The share of analogies solved by 3CosMul.")),
        trials=[
            model_trial(options.ngram_training(corpus, *variant, seed=seed), {_condition(variant): None}, [scorer])
            for seed, variant in product(options.seed_list, variants)
        ],
        claims=_claims(
            [name for name in similarity if not name.startswith("wordsim353-")],
            [_SYNTACTIC, *(entry.name for entry in entries if entry.name == "msr")],
        ),
    )


def _condition(variant: Variant) -> str:
    method, order = variant
    return f"{_TITLES[method]}, {ORDERS[order]}" if method in _COLORS else _TITLES[method]


def _claims(similarity: list[str], syntactic: list[str]) -> list[Claim]:
    def lead(first: Variant, second: Variant, metrics: list[str] = similarity) -> Contrast:
        return average(score(_condition(first), metric) - score(_condition(second), metric) for metric in metrics)

    def gain(method: str, order: int) -> Contrast:
        return lead((method, order), (method, 1))

    mean = f"Mean ρ on {', '.join(similarity)}, less that of unigrams"
    needs = "the other methods, in the experiment “all”"
    best, rivals = ("sent2vec", 3), [("sent2vec", 1), ("cbow-char", 1), ("cbow-char", 3), ("cbow", 1), ("skipgram", 1)]
    letters, no_letters = ("cbow-char", 1), ("cbow", 1)
    return [
        Claim("bigrams-help", "Word bigrams help Sent2Vec.", [gain("sent2vec", 2)], mean),
        Claim("trigrams-help", "Word trigrams help Sent2Vec.", [gain("sent2vec", 3)], mean),
        Claim(
            "ngrams-help-cbow-char",
            "Word n-grams help CBOW-char.",
            [average(gain("cbow-char", order) for order in (2, 3))],
            "The same gain",
            needs,
        ),
        Claim(
            "sent2vec-gains-most",
            "They help Sent2Vec the most.",
            [gain(*best) - gain("cbow-char", 3)],
            "The difference in gain from trigrams",
            needs,
        ),
        Claim(
            "leads-on-similarity",
            "Trigram Sent2Vec leads on similarity.",
            [lead(best, rival) for rival in rivals],
            "Its lead over the best rival",
            needs,
        ),
        Claim(
            "leads-on-analogies",
            "It leads on semantic analogies.",
            [lead(best, rival, [_SEMANTIC]) for rival in rivals],
            "Its lead over the best rival",
            needs,
        ),
        Claim(
            "letters-help-syntax",
            "Character n-grams matter for syntactic analogies.",
            [lead(letters, no_letters, syntactic)],
            "Accuracy: CBOW-char − CBOW",
            needs,
        ),
        Claim(
            "letters-help-rare-words",
            "They matter for rare words.",
            [lead(letters, no_letters, ["rare-words"])],
            "ρ: CBOW-char − CBOW",
            f"the data set rare-words, and {needs}",
        ),
    ]
