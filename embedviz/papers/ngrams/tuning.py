"""Choosing among recipes on one half of the word pairs, and reporting on the other."""

from dataclasses import dataclass, replace
from typing import Any
from zlib import crc32

import numpy as np
import pandas as pd

from embedviz.analysis.benchmarks import score_similarity
from embedviz.analysis.model import train_model
from embedviz.errors import Diverged
from embedviz.files.benchmarks import Pairs
from embedviz.jobs.job import Job
from embedviz.progress import Progress
from embedviz.studies.study import Outcome, Trial
from embedviz.tasks import limits
from embedviz.tasks.evaluation import Benchmarks
from embedviz.tasks.training import Training, training_cost
from embedviz.text.corpus import Corpus
from embedviz.training.recipe import Recipe

REPORTED, _TUNING = "Similarity, held-out pairs", "Similarity, tuning pairs"


def split_pairs(benchmarks: list[Pairs]) -> tuple[Pairs, Pairs]:
    """All the pairs, rated by their percentile in their own benchmark, in two halves that share no pair."""
    rated: dict[tuple[str, str], float] = {}
    for benchmark in benchmarks:
        for pair, rank in zip(benchmark.pairs, pd.Series(benchmark.ratings).rank(pct=True), strict=True):
            first, second = sorted(word.lower() for word in pair)
            rated.setdefault((first, second), rank)

    def half(name: str, parity: int) -> Pairs:
        pairs = [pair for pair in rated if crc32(" ".join(pair).encode()) % 2 == parity]
        return Pairs(name, pairs, [rated[pair] for pair in pairs])

    return half(_TUNING, 0), half(REPORTED, 1)


@dataclass(frozen=True)
class Attempt(Trial):
    """One recipe's scores on both halves. Only the scores are stored, not the model."""

    training: Training
    benchmarks: Benchmarks

    def outcome(self, job: Job[Any]) -> Outcome:
        halves = split_pairs([pairs for pairs in job.need(self.benchmarks) if isinstance(pairs, Pairs)])
        text, recipe = job.need(self.training.corpus).without_text(), self.training.recipe
        limits.admit(job, training_cost(text, recipe)._replace(disk=0))
        return job.compute(_train_and_score, text, recipe, halves)


@dataclass(frozen=True)
class TunedTrial(Trial):
    """The attempts share the first seed. The best of them is then trained with this trial's seed."""

    condition: str
    attempts: tuple[Attempt, ...]

    @property
    def seconds(self) -> float:
        return 1.0 if self.seed == self.attempts[0].seed else self.attempts[0].training.seconds

    def outcome(self, job: Job[Any]) -> Outcome:
        outcomes = job.need_all(self.attempts, "Tuning")
        scores = [outcome.samples["", _TUNING].score if outcome.samples else np.nan for outcome in outcomes]
        best = self.attempts[int(np.nan_to_num(scores, nan=-1).argmax())]
        samples = job.need(replace(best, seed=self.seed, training=best.training.changed(seed=self.seed))).samples
        reported = {(self.condition, REPORTED): samples["", REPORTED]} if samples else {}
        return Outcome(reported, {"learning rate": best.training.recipe.learning_rate})


def _train_and_score(corpus: Corpus, recipe: Recipe, halves: list[Pairs], progress: Progress) -> Outcome:
    try:
        space = train_model(corpus, recipe, "", progress).space()
    except Diverged:
        return Outcome({})
    return Outcome({("", half.name): score_similarity(space, half) for half in halves})
