"""Choosing among recipes on one half of the word pairs, and reporting on the other."""

from dataclasses import replace
from typing import Any
from zlib import crc32

import numpy as np
import pandas as pd

from embedviz.analysis.benchmarks import score_similarity
from embedviz.analysis.model import train_model
from embedviz.analysis.samples import Sample
from embedviz.errors import Diverged, UserError
from embedviz.files.benchmarks import Pairs
from embedviz.jobs.scheduler import Job
from embedviz.progress import Progress
from embedviz.store.models import training_cost
from embedviz.studies.study import Outcome, Trial
from embedviz.tasks import limits
from embedviz.tasks.comparison import benchmarks_at_hand, load_benchmarks
from embedviz.tasks.corpora import CorpusRef, corpus_task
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
    halves = [[pair for pair in rated if crc32(" ".join(pair).encode()) % 2 == half] for half in (0, 1)]
    tuning, reported = (
        Pairs(name, pairs, [rated[pair] for pair in pairs])
        for name, pairs in zip((_TUNING, REPORTED), halves, strict=True)
    )
    return tuning, reported


def tuned_trial(corpus: CorpusRef, candidates: list[Recipe], seed: int, condition: str) -> Trial:
    """The candidates are tried with the first seed, and the best is trained with this one. Only scores are stored."""
    entries = [entry for entry in benchmarks_at_hand(corpus.language) if entry.kind == "similarity"]
    if not entries:
        raise UserError(f"Tuning needs a similarity benchmark in the language of {corpus.title}, and none is at hand.")

    def attempt(recipe: Recipe) -> Trial:
        def make(job: Job[Any]) -> Outcome:
            halves = split_pairs([pairs for pairs in load_benchmarks(job, entries) if isinstance(pairs, Pairs)])
            text = job.need(corpus_task(corpus)).without_text()
            limits.admit(job, training_cost(text, recipe)._replace(disk=0))
            return job.compute(_train_and_score, text, recipe, halves)

        return Trial(recipe.seed, ["attempt", recipe.key, [entry.name for entry in entries]], make)

    def make(job: Job[Any]) -> Outcome:
        outcomes = job.need_all([attempt(recipe).task for recipe in candidates], "Tuning")
        scores = [outcome.samples["", _TUNING].score if outcome.samples else np.nan for outcome in outcomes]
        best = replace(candidates[int(np.nan_to_num(scores, nan=-1).argmax())], seed=seed)
        samples = job.need(attempt(best).task).samples
        return Outcome(
            {(condition, REPORTED): samples["", REPORTED]} if samples else {}, {"learning rate": best.learning_rate}
        )

    trains = candidates if seed == candidates[0].seed else [replace(candidates[0], seed=seed)]
    return Trial(
        seed,
        [condition, [attempt(recipe).inputs for recipe in candidates]],
        make,
        [(corpus, recipe) for recipe in trains],
        data=[entry.name for entry in entries],
    )


def _train_and_score(corpus: Corpus, recipe: Recipe, halves: list[Pairs], progress: Progress) -> Outcome:
    try:
        space = train_model(corpus, recipe, "", progress).space()
    except Diverged:
        return Outcome({})
    samples: dict[tuple[str, str], Sample] = {("", half.name): score_similarity(space, half) for half in halves}
    return Outcome(samples)
