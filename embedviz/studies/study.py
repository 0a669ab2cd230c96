"""A Study: conditions × seeds, run across cores, to one tidy table and a verdict on each claim."""

from collections.abc import Callable, Sequence
from concurrent.futures import wait
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from embedviz.analysis.alignment import Aligning
from embedviz.analysis.model import Model
from embedviz.analysis.samples import Sample
from embedviz.files.user_file import UserFile
from embedviz.catalogue.pretrained import Pretrained
from embedviz.errors import UserError
from embedviz.progress import Update
from embedviz.studies.verdicts import Cell, Claim, Contrast, Evidence, score
from embedviz.training.cost import training_seconds
from embedviz.training.recipe import Recipe, make_recipe
from embedviz.tasks.corpora import CorpusRef
from embedviz.tasks.cached import derived_task
from embedviz.jobs.scheduler import Job, Task
from embedviz.store.models import has_model

SEEDS = (3, 20)  # the fewest and the most
_FOLDER = "studies"


@dataclass(frozen=True)
class Options:
    """What a user can change in any study. None is the study's own default."""

    corpus: CorpusRef | None = None
    seeds: int = SEEDS[0]
    experiment: str | None = None
    settings: dict[str, Any] = field(default_factory=dict)  # of the recipes
    tests: Sequence[UserFile] = ()
    language: str = "en"  # of the test files, where the study cannot tell
    target: CorpusRef | None = None  # these two are for the cross-lingual study
    aligning: Aligning = field(default_factory=Aligning)
    model: Model | None = None  # for triplets: word vectors in place of the study's own,
    transformer: Pretrained | None = None  # and a pretrained encoder

    def __post_init__(self) -> None:
        if not SEEDS[0] <= self.seeds <= SEEDS[1]:
            raise UserError(f"A study takes from {SEEDS[0]} to {SEEDS[1]} seeds, not {self.seeds}.")

    @property
    def seed_list(self) -> range:
        return range(1, self.seeds + 1)

    def recipe(self, corpus: CorpusRef, method: str, defaults: dict[str, Any], **fixed: Any) -> Recipe:
        """The study's defaults, then the user's settings, then what the condition fixes."""
        chosen = {name: value for name, value in self.settings.items() if value is not None}
        return make_recipe(corpus.key, corpus.words, method, **(defaults | chosen | fixed))


class Outcome(NamedTuple):
    samples: dict[Cell, Sample]
    details: Any = None  # JSON for the study's own page, such as the worst misses


class Trial(NamedTuple):
    """One piece of a study. `make` gets its models with `job.need`, and scores them with `job.compute`."""

    seed: int  # 0 if nothing in it is random
    inputs: Sequence[object]  # JSON that names all that the outcome depends on
    make: Callable[[Job[Any]], Outcome]
    trains: Sequence[tuple[CorpusRef, Recipe]] = ()  # for the estimate of time
    seconds: float = 1.0  # the same, for its work apart from training
    data: Sequence[str] = ()  # the catalogue's names for its test data, for the credits

    @property
    def task(self) -> Task[Outcome]:
        def make(job: Job[Any]) -> dict[str, Any]:
            samples, details = self.make(job)
            cells = [[*cell, sample.kind] for cell, sample in samples.items()]
            return {"cells": cells, "details": [details]} | {
                f"s{n}": each.terms for n, each in enumerate(samples.values())
            }

        def build(cells: list[list[str]], details: list[Any], **terms: np.ndarray) -> Outcome:
            return Outcome({(a, b): Sample(kind, terms[f"s{n}"]) for n, (a, b, kind) in enumerate(cells)}, details[0])

        return derived_task("A trial", _FOLDER, ["trial", self.seed, *self.inputs], make, build)


class Condition(NamedTuple):
    color: str | None = None
    series: str = ""  # conditions of one series are joined by a line,
    x: float | None = None  # at these positions


class Metric(NamedTuple):
    about: str = ""
    chance: float | None = None


class Result(NamedTuple):
    rows: pd.DataFrame  # condition, metric, seed, value, items, coverage
    summary: pd.DataFrame  # condition, metric, estimate, low, high, seeds, items, coverage
    claims: pd.DataFrame  # claim, verdict, estimate, low, high, note


@dataclass(frozen=True)
class Study:
    title: str
    about: str  # what it is measured on
    conditions: dict[str, Condition]
    metrics: dict[str, Metric]
    trials: list[Trial]  # in the order in which to run them
    claims: list[Claim]
    x_title: str = ""
    curves: dict[str, dict[int, Contrast]] = field(default_factory=dict)  # differences to chart, by their x
    data: Sequence[str] = ()  # the catalogue's names for what it reads besides its corpora, for the credits

    def seconds_left(self, cores: int) -> float:
        waiting = [trial for trial in self.trials if not trial.task.exists()]
        training = {
            recipe.key: training_seconds(corpus.words, recipe) for trial in waiting for corpus, recipe in trial.trains
        }
        untrained = sum(seconds for key, seconds in training.items() if not has_model(key))
        return (untrained + sum(trial.seconds for trial in waiting)) / cores

    @property
    def task(self) -> Task[Result]:
        """While it runs, its job's `partial` gives the Result so far, without claims."""

        def make(job: Job[Any]) -> dict[str, Any]:
            return {name: table.to_dict("list") for name, table in self._run(job)._asdict().items()}

        def build(**tables: dict[str, list[Any]]) -> Result:
            return Result(**{name: pd.DataFrame(table) for name, table in tables.items()})

        inputs = ["study", [(trial.seed, trial.inputs) for trial in self.trials], repr(self.claims)]
        return derived_task(self.title, _FOLDER, inputs, make, build)

    def _run(self, job: Job[Any]) -> Result:
        evidence, waiting, done = Evidence(), list(reversed(self.trials)), 0
        rows: list[tuple[Any, ...]] = []
        running: dict[Job[Outcome], Trial] = {}
        with ExitStack() as held:
            while waiting or running:
                # Few at a time, or training would queue ahead of scoring. After the first rows, a spare keeps cores busy.
                while waiting and len(running) < job.cores + bool(done):
                    trial = waiting.pop()
                    running[held.enter_context(job.holding([trial.task], urgent=False))[0]] = trial
                wait([other.future for other in running], 0.1, "FIRST_COMPLETED")
                for other in [other for other in running if other.future.done()]:
                    seed, done = running.pop(other).seed, done + 1
                    for cell, sample in other.future.result().samples.items():
                        evidence.add(cell, seed, sample)
                        rows.append(
                            (
                                *cell,
                                seed,
                                sample.score,
                                int(sample.covered.sum()),
                                sample.covered.sum() / max(len(sample.terms), 1),
                            )
                        )
                    job.partial = partial(self._result, list(rows), evidence, [])
                job.report(Update(f"{done} of {len(self.trials)} parts done", done / len(self.trials)))
        return self._result(rows, evidence, self.claims)

    def _result(self, records: list[tuple[Any, ...]], evidence: Evidence, claims: list[Claim]) -> Result:
        rows = pd.DataFrame(records, columns=["condition", "metric", "seed", "value", "items", "coverage"])
        places = {"metric": list(self.metrics), "condition": list(self.conditions)}
        rows = rows.sort_values([*places, "seed"], ignore_index=True, key=lambda column: _ordered(column, places))
        cells = rows.groupby(["condition", "metric"], sort=False)
        summary = cells.agg(seeds=("seed", "size"), items=("items", "min"), coverage=("coverage", "min")).reset_index()
        intervals = [
            evidence.interval(score(*cell)) or (np.nan,) * 3 for cell in summary[["condition", "metric"]].values
        ]
        summary[["estimate", "low", "high"]] = np.reshape(intervals, (-1, 3))
        for name, curve in self.curves.items():
            for x, contrast in curve.items():
                if interval := evidence.interval(contrast):
                    sizes = cells.get_group(next(iter(contrast.weights)))
                    summary.loc[len(summary)] = [
                        f"{x:,}",
                        name,
                        len(sizes),
                        sizes["items"].min(),
                        sizes["coverage"].min(),
                        *interval,
                    ]
        verdicts = pd.DataFrame(
            map(evidence.judge, claims), columns=["claim", "verdict", "estimate", "low", "high", "note"]
        )
        return Result(rows, summary, verdicts)


def _ordered(column: pd.Series, places: dict[str, list[str]]) -> pd.Series:
    order = places.get(str(column.name))
    return column if order is None else column.map({name: place for place, name in enumerate(order)})
