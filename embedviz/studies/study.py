"""A Study: conditions × seeds, run across cores, to one tidy table and a verdict on each claim."""

from abc import abstractmethod
from collections.abc import Sequence
from concurrent.futures import wait
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from embedviz.analysis.samples import Sample
from embedviz.jobs.job import Job
from embedviz.progress import Update
from embedviz.store.workspace import Workspace
from embedviz.studies.verdicts import Cell, Claim, Contrast, Evidence, score
from embedviz.tasks.cached import Cached, Parts


class Outcome(NamedTuple):
    samples: dict[Cell, Sample]
    details: Any = None  # JSON for the paper's own page, such as the worst misses


@dataclass(frozen=True)
class Trial(Cached[Outcome]):
    """One piece of a study. Its tasks and data sets are fields, from which come the estimate of time and the credits."""

    seed: int  # 0 if nothing in it is random

    title = "A trial"

    @property
    def seconds(self) -> float:
        return 1.0

    @abstractmethod
    def outcome(self, job: Job[Any]) -> Outcome:
        """Gets its models with `job.need`, and scores them with `job.compute`."""

    def compute(self, job: Job[Any]) -> Parts:
        samples, details = self.outcome(job)
        cells = [[*cell, sample.kind] for cell, sample in samples.items()]
        terms = {f"terms{number}": sample.terms for number, sample in enumerate(samples.values())}
        return {"cells": cells, "details": [details], **terms}

    def build(self, parts: Parts) -> Outcome:
        samples = {
            (condition, metric): Sample(kind, parts[f"terms{number}"])
            for number, (condition, metric, kind) in enumerate(parts["cells"])
        }
        return Outcome(samples, parts["details"][0])


class Condition(NamedTuple):
    color: str | None = None
    series: str = ""  # the chart joins the conditions of one series by a line
    x: float | None = None  # its position along that line


class Metric(NamedTuple):
    about: str = ""
    chance: float | None = None


class Result(NamedTuple):
    rows: pd.DataFrame  # condition, metric, seed, value, items, coverage
    summary: pd.DataFrame  # condition, metric, estimate, low, high, seeds, items, coverage
    claims: pd.DataFrame  # claim, verdict, estimate, low, high, note, id

    def verdict(self, id: str) -> str:
        return self.claims.set_index("id")["verdict"][id]


@dataclass(frozen=True)
class Study:
    title: str
    about: str  # what it is measured on
    conditions: dict[str, Condition]
    metrics: dict[str, Metric]
    trials: Sequence[Trial]  # in the order in which to run them
    claims: Sequence[Claim]
    x_title: str = ""
    curves: dict[str, dict[int, Contrast]] = field(default_factory=dict)  # differences to chart, by their x

    def claim(self, id: str) -> Claim:
        return next(claim for claim in self.claims if claim.id == id)


@dataclass(frozen=True)
class StudyRun(Cached[Result]):
    """While it runs, its job's `partial` gives the Result so far, without claims."""

    study: Study

    @property
    def title(self) -> str:
        return self.study.title

    def seconds_left(self, workspace: Workspace, cores: int) -> float:
        waiting = [trial for trial in self.study.trials if not trial.is_stored(workspace)]
        tasks = {task.key: task for trial in waiting for task in (trial, *trial.subtasks()) if task.seconds}
        return sum(task.seconds for task in tasks.values() if not task.is_stored(workspace)) / cores

    def compute(self, job: Job[Any]) -> Parts:
        evidence, trials = Evidence(), self.study.trials
        waiting, done = list(reversed(trials)), 0
        rows: list[tuple[Any, ...]] = []
        running: dict[Job[Outcome], Trial] = {}
        with ExitStack() as held:
            while waiting or running:
                # Only a few start at a time, or all the training would queue ahead of the first scores.
                while waiting and len(running) < job.cores + (1 if done else 0):
                    trial = waiting.pop()
                    running[held.enter_context(job.holding([trial], urgent=False))[0]] = trial
                wait([other.future for other in running], 0.1, "FIRST_COMPLETED")
                for other in [other for other in running if other.future.done()]:
                    seed, done = running.pop(other).seed, done + 1
                    for cell, sample in other.future.result().samples.items():
                        evidence.add(cell, seed, sample)
                        covered = int(sample.covered.sum())
                        rows.append((*cell, seed, sample.score, covered, covered / max(len(sample.terms), 1)))
                    job.partial = partial(_result, self.study, list(rows), evidence, [])
                job.report(Update(f"{done} of {len(trials)} parts done", done / len(trials)))
        result = _result(self.study, rows, evidence, self.study.claims)
        return {name: table.to_dict("list") for name, table in result._asdict().items()}

    def build(self, parts: Parts) -> Result:
        return Result(*(pd.DataFrame(parts[name]) for name in Result._fields))


def _result(study: Study, records: list[tuple[Any, ...]], evidence: Evidence, claims: Sequence[Claim]) -> Result:
    rows = pd.DataFrame(records, columns=["condition", "metric", "seed", "value", "items", "coverage"])
    orders = {"metric": list(study.metrics), "condition": list(study.conditions)}
    rows = rows.sort_values([*orders, "seed"], ignore_index=True, key=lambda column: _places(column, orders))
    cells = rows.groupby(["condition", "metric"], sort=False)
    summary = cells.agg(seeds=("seed", "size"), items=("items", "min"), coverage=("coverage", "min")).reset_index()
    intervals = [evidence.interval(score(*cell)) or (np.nan,) * 3 for cell in summary[["condition", "metric"]].values]
    summary[["estimate", "low", "high"]] = np.reshape(intervals, (-1, 3))
    for name, curve in study.curves.items():
        for x, contrast in curve.items():
            if interval := evidence.interval(contrast):
                basis = cells.get_group(next(iter(contrast.weights)))
                sizes = len(basis), basis["items"].min(), basis["coverage"].min()
                summary.loc[len(summary)] = [f"{x:,}", name, *sizes, *interval]
    verdicts = pd.DataFrame(
        map(evidence.judge, claims), columns=["claim", "verdict", "estimate", "low", "high", "note"]
    )
    return Result(rows, summary, verdicts.assign(id=[claim.id for claim in claims]))


def _places(column: pd.Series, orders: dict[str, list[str]]) -> pd.Series:
    order = orders.get(str(column.name))
    return column if order is None else column.map({name: place for place, name in enumerate(order)})
