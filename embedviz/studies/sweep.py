"""One setting of any recipe, varied."""

from collections.abc import Sequence
from typing import Any

from embedviz.errors import UserError
from embedviz.studies.scoring import benchmark_scorer, class_scorers, metrics_of, model_trial
from embedviz.studies.study import Condition, Options, Study
from embedviz.studies.verdicts import Claim, average, score
from embedviz.training.recipe import Recipe, changed
from embedviz.tasks.comparison import benchmarks_at_hand
from embedviz.tasks.corpora import CorpusRef

MOST_VALUES = 8


def sweep(
    corpus: CorpusRef, base: Recipe, part: str | None, setting: str, values: Sequence[Any], options: Options
) -> Study:
    values = list(dict.fromkeys(values))
    if not 2 <= len(values) <= MOST_VALUES:
        raise UserError(f"A sweep takes from 2 to {MOST_VALUES} different values, not {len(values)}.")
    label, entries = setting.replace("_", " "), benchmarks_at_hand(corpus.language)
    names = {f"{label} {value}": value for value in values}
    scorers = [benchmark_scorer(entries, options.tests, corpus.language), *class_scorers(corpus)]
    trials = []
    for seed in options.seed_list:
        for name, value in names.items():
            recipe = changed(base, seed=seed, **{setting: value})
            trials.append(model_trial(corpus, recipe, {name: part if recipe.algorithm.parts else None}, scorers))
    sets = [entry.name for entry in entries if entry.kind == "similarity"]
    first, *others = names
    claims = [
        Claim(
            f"Word similarity is better with {name} than with {first}.",
            [average(score(name, each) - score(first, each) for each in sets)],
            f"Mean ρ on {len(sets)} similarity benchmarks",
            "a similarity benchmark that the corpus covers",
        )
        for name in others
    ]
    numeric = type(getattr(base, setting)) in (int, float)
    conditions = {name: Condition(x=value if numeric else None) for name, value in names.items()}
    about = f"{corpus.title}, {corpus.words:,} words; {base.method}."
    return Study(f"A sweep of {label}", about, conditions, metrics_of(scorers), trials, claims, label.capitalize())
