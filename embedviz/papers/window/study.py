"""Ri and Tsuruoka (2020), first half: small windows give functional neighbours, and large ones topical."""

from embedviz.catalogue.datasets import dataset
from embedviz.errors import check_choice
from embedviz.studies.scoring import CLASS_AGREEMENT, benchmark_scorer, class_scorers, metrics_of, model_trial
from embedviz.studies.study import Condition, Options, Study
from embedviz.studies.verdicts import Claim, Contrast, average, score
from embedviz.training.recipe import Recipe
from embedviz.tasks.comparison import benchmarks_at_hand
from embedviz.tasks.corpora import CorpusRef, catalogue_corpus

WINDOWS = (1, 2, 5, 10)
EXPERIMENTS = ("fixed", "random")
_SIMILARITY, _RELATEDNESS = ("simlex999", "wordsim353-similarity"), ("wordsim353-relatedness", "men", "wordsim353")


def window_recipe(corpus: CorpusRef, window: int, fixed: bool, seed: int = 1, options: Options | None = None) -> Recipe:
    return (options or Options()).recipe(corpus, "skipgram", {}, window=window, fixed_window=fixed, seed=seed)


def plan(options: Options) -> Study:
    check_choice("experiment", kind := options.experiment or EXPERIMENTS[0], EXPERIMENTS)
    corpus = options.corpus or catalogue_corpus(dataset("style-mix"))
    entries = [
        entry
        for entry in benchmarks_at_hand(corpus.language)
        if entry.name in (*_SIMILARITY, *_RELATEDNESS, "ja-wordsim")
    ]
    scorers = [*class_scorers(corpus), benchmark_scorer(entries, options.tests, corpus.language)]
    trials = [
        model_trial(
            corpus, window_recipe(corpus, window, kind == "fixed", seed, options), {f"window {window}": None}, scorers
        )
        for seed in options.seed_list
        for window in WINDOWS
    ]
    similar, related = (
        [entry.name for entry in entries if entry.name in names] for names in (_SIMILARITY, _RELATEDNESS)
    )

    def gain(*metrics: str) -> Contrast:
        return average(score("window 10", metric) - score("window 1", metric) for metric in metrics)

    claims = [
        Claim(
            "Small windows give neighbours that work alike.",
            [gain(CLASS_AGREEMENT) * -1],
            f"{CLASS_AGREEMENT}: window 1 − window 10",
            "English or Japanese text",
        ),
        Claim(
            "Large windows give neighbours on the same topic.",
            [gain(*related)],
            f"Mean ρ on {', '.join(related)}: window 10 − window 1",
            "an English relatedness benchmark",
        ),
        Claim(
            "A large window helps relatedness more than similarity.",
            [gain(*related) - gain(*similar)],
            f"That gain, less the gain on {', '.join(similar)}",
            "English similarity and relatedness benchmarks",
        ),
    ]
    conditions = {f"window {window}": Condition(x=window) for window in WINDOWS}
    about = f"{corpus.title}, {corpus.words:,} words; skip-gram with a {kind} window."
    return Study("The window study", about, conditions, metrics_of(scorers), trials, claims, "Window")
