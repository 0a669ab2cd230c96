"""Akama et al. (2018): far words carry style, and near words syntax and meaning."""

from dataclasses import replace
from typing import Any

from embedviz.analysis.model import Model
from embedviz.analysis.samples import Sample, mean_sample
from embedviz.analysis.space import Space
from embedviz.catalogue.benchmarks import read_formality
from embedviz.catalogue.datasets import dataset, datasets
from embedviz.catalogue.downloads import at_hand
from embedviz.errors import check_choice
from embedviz.jobs.scheduler import Task
from embedviz.palette import CATEGORIES, MEANING, PLAIN, STYLE
from embedviz.papers.style.measures import PROBE_COUNT, PROBE_SHARE, rating_agreement, same_source_shares, source_probes
from embedviz.studies.scoring import CLASS_AGREEMENT, Scorer, benchmark_scorer, class_scorers, metrics_of, model_trial
from embedviz.studies.study import Condition, Metric, Options, Study
from embedviz.studies.verdicts import Claim, average, score
from embedviz.tasks.comparison import variant_task
from embedviz.tasks.corpora import catalogue_corpus, download_task
from embedviz.tasks.subsets import with_whole_endings
from embedviz.training.recipe import Recipe

NEAR, ALL, DIST = "Near words (NEAR)", "Whole line (ALL)", "Far words only (DIST)"
X, Y = "Style vector (SEP x)", "Meaning vector (SEP y)"
COLORS = {NEAR: PLAIN, ALL: CATEGORIES[4], DIST: CATEGORIES[3], X: STYLE, Y: MEANING}
PARTS: dict[str, dict[str, str | None]] = {
    "cbow": {NEAR: None},
    "cbow-all": {ALL: None},
    "cbow-dist": {DIST: None},
    "cbow-sep": {X: "style", Y: "meaning"},
}
SAME_SOURCE, FORMALITY = "Same-source share", "Formality"
EXPERIMENTS = ("english", "japanese", "japanese-endings")
_AS_THE_AUTHORS = {"in_order": True, "steps": ()}  # their program neither shuffles nor removes punctuation
_MEANING = ("wordsim353", "simlex999", "men", "ja-wordsim")


def sibling(separate: Recipe, method: str) -> dict[str, Any]:
    """How a cbow-sep recipe changes into another of the paper's models, whose vectors are as long as one part."""
    return {} if method == "cbow-sep" else {"method": method, "dim": max(separate.dim // 2, 2)}


def plain_task(separate: Model) -> Task[Model]:
    assert separate.recipe
    return variant_task(separate, **sibling(separate.recipe, "cbow"))


def plan(options: Options) -> Study:
    check_choice("experiment", experiment := options.experiment or EXPERIMENTS[0], EXPERIMENTS)
    corpus = options.corpus or catalogue_corpus(dataset("style-mix" if experiment == "english" else "aozora"))
    if experiment == "japanese-endings":
        corpus = with_whole_endings(corpus)
    rated = [entry for entry in datasets("style", "similarity") if entry.language == corpus.language]
    rated = [
        entry
        for entry in rated
        if (entry.kind == "style" or entry.name in _MEANING) and (at_hand(entry) or entry.language == "ja")
    ]
    about = (
        f"For words seen {PROBE_COUNT} times or more, with {PROBE_SHARE:.0%} of their use in one source: the share of "
        "their ten neighbours that the same source uses most."
    )
    scorers = [Scorer(["sources"], {SAME_SOURCE: Metric(about)}, _same_source)]
    if corpus.language == "en" and at_hand(dataset("formality")):
        about = (
            "Spearman ρ between people's rating of a word's formality and their ratings of its ten nearest rated words."
        )
        ratings = download_task(dataset("formality"))
        scorers.append(
            Scorer(
                ["formality"],
                {FORMALITY: Metric(about, 0)},
                _formality,
                lambda job: [read_formality(job.need(ratings)[0])],
                ["formality"],
            )
        )
    scorers.append(benchmark_scorer(rated, options.tests, corpus.language))
    tagged = class_scorers(corpus)

    separate = [
        options.recipe(corpus, "cbow-sep", {} if experiment == "english" else _AS_THE_AUTHORS, seed=seed)
        for seed in options.seed_list
    ]
    recipes = [replace(recipe, **sibling(recipe, method)) for recipe in separate for method in PARTS]
    trials = [model_trial(corpus, recipe, PARTS[recipe.method], scorers) for recipe in recipes]
    if tagged:  # one early, to start the tagging
        first, *others = (model_trial(corpus, recipe, PARTS[recipe.method], tagged) for recipe in recipes)
        trials = [*trials[:3], first._replace(seconds=15), *trials[3:], *others]
    style = next((entry.name for entry in rated if entry.kind == "style"), SAME_SOURCE)
    return Study(
        "The style study",
        f"{corpus.title}, {corpus.words:,} words; {separate[0].dim // 2} dimensions a vector; near is within {separate[0].window}.",
        {name: Condition(color) for name, color in COLORS.items()},
        metrics_of([*scorers, *tagged]),
        trials,
        _claims(style, [entry.name for entry in rated if entry.kind == "similarity"]),
    )


def _claims(style: str, meaning_sets: list[str]) -> list[Claim]:
    def stylish(text: str, better: str, worse: str) -> Claim:
        needs = "a corpus with several sources, or ratings of style"
        return Claim(text, [score(better, style) - score(worse, style)], f"{style}: {better} − {worse}", needs)

    x_meaning, y_meaning = (average(score(part, name) for name in meaning_sets) for part in (X, Y))
    sets, needs = f"Mean ρ on {', '.join(meaning_sets)}", "a word similarity benchmark in the corpus's language"
    syntax = score(Y, CLASS_AGREEMENT) - score(X, CLASS_AGREEMENT)
    return [
        stylish("The whole line captures more style than near words do.", ALL, NEAR),
        stylish("Far words alone capture more style than near words do.", DIST, NEAR),
        stylish("The style vector captures more style than the whole line does.", X, ALL),
        stylish("The style vector carries more style than the meaning vector.", X, Y),
        Claim(
            "The meaning vector carries more syntax than the style vector.",
            [syntax],
            f"{CLASS_AGREEMENT}: y − x",
            "English or Japanese text",
        ),
        Claim(
            "The meaning vector carries more meaning than the style vector.",
            [y_meaning - x_meaning],
            f"{sets}: y − x",
            needs,
        ),
        Claim("A weakness: topic leaks into the style vector.", [x_meaning], f"{sets}: x", needs),
    ]


def _same_source(space: Space) -> dict[str, Sample]:
    probes = source_probes(space)
    return {SAME_SOURCE: mean_sample(same_source_shares(space, probes))} if len(probes) else {}


def _formality(space: Space, ratings: dict[str, float]) -> dict[str, Sample]:
    return {FORMALITY: rating_agreement(space, ratings)}
