"""A study of one setting of any model's recipe."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from embedviz.analysis.model import Model
from embedviz.api.inputs import benchmarks_named, model_named
from embedviz.api.session import Session
from embedviz.api.verb import verb
from embedviz.errors import UserError, check_choice
from embedviz.settings import settings_of
from embedviz.studies.options import FEWEST_SEEDS, Options
from embedviz.studies.scoring import benchmark_scorer, class_scorers, metrics_of, model_trial
from embedviz.studies.study import Condition, Result, Study, StudyRun
from embedviz.studies.verdicts import Claim, average, score
from embedviz.tasks.training import training_of
from embedviz.training.settings import Settings

MOST_VALUES = 8


@verb
def sweep(
    session: Session,
    model: str | Model,
    setting: str,
    values: Sequence[Any],
    part: str | None = None,
    seeds: int = FEWEST_SEEDS,
    benchmarks: Sequence[str | Path] | None = None,
) -> Result:
    """Trains a model's recipe with each value of one setting, under several seeds, and scores every model.

    Args:
        model: A model that was trained here, or its name.
        setting: "method", or any setting of `train` but the seed.
        values: From 2 to 8 values. Each later one is judged against the first.
        part: "style" or "meaning", for a model that has both.
        seeds: How many times to train with each value, from 3 to 20.
        benchmarks: Catalogue names or files of your own. By default, all that need no download.

    Returns:
        A result with the tables `rows`, `summary` and `claims`.

    Example:
        >>> model = embedviz.train("wikipedia", epochs=1)
        >>> result = embedviz.sweep(model, "window", [1, 5], benchmarks=["wordsim353"])
        >>> list(result.claims["claim"])
        ['Word similarity is better with window 5 than with window 1.']
    """
    return session.result(StudyRun(sweep_study(session, model, setting, values, part, seeds, benchmarks)))


def sweep_study(
    session: Session,
    model: str | Model,
    setting: str,
    values: Sequence[Any],
    part: str | None,
    seeds: int,
    benchmarks: Sequence[str | Path] | None,
) -> Study:
    base = training_of(session.workspace, model_named(session, model))
    check_choice("setting to sweep", setting, ["method", *(name for name in settings_of(Settings) if name != "seed")])
    values = list(dict.fromkeys(values))
    if not 2 <= len(values) <= MOST_VALUES:
        raise UserError(f"A sweep takes from 2 to {MOST_VALUES} different values, not {len(values)}.")
    corpus, label = base.corpus, setting.replace("_", " ")
    tests = benchmarks_named(session, benchmarks, corpus.language)
    scorers = [benchmark_scorer(tests.entries, tests.files, corpus.language), *class_scorers(corpus)]
    names = {f"{label} {value}": value for value in values}
    trials = []
    for seed in Options(seeds=seeds).seed_list:
        for name, value in names.items():
            training = base.changed(seed=seed, **{setting: value})
            trials.append(model_trial(training, {name: part if training.recipe.algorithm.parts else None}, scorers))
    rated = [entry.name for entry in tests.entries if entry.kind == "similarity"]
    first, *others = names
    claims = [
        Claim(
            name,
            f"Word similarity is better with {name} than with {first}.",
            [average(score(name, each) - score(first, each) for each in rated)],
            f"Mean ρ on {len(rated)} similarity benchmarks",
            "a similarity benchmark that the corpus covers",
        )
        for name in others
    ]
    is_number = setting != "method" and settings_of(Settings)[setting].type in (int, float)
    conditions = {name: Condition(x=value if is_number else None) for name, value in names.items()}
    about = f"{corpus.title}, {corpus.words:,} words; {base.recipe.method}."
    return Study(f"A sweep of {label}", about, conditions, metrics_of(scorers), trials, claims, label.capitalize())
