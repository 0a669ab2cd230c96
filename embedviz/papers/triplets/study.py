"""The triplet study: every encoder takes every test, under each seed."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from embedviz.analysis.samples import mean_sample
from embedviz.api.session import Session
from embedviz.catalogue.datasets import Dataset
from embedviz.errors import listing
from embedviz.jobs.job import Job
from embedviz.palette import CATEGORIES
from embedviz.papers.triplets.families import (
    BIGRAMS,
    ENCODERS,
    MEAN,
    ORDER_BLIND,
    Family,
    TrainedFamily,
    families,
    origin,
)
from embedviz.papers.triplets.networks import HELD_OUT_TESTS, NETWORKS
from embedviz.papers.triplets.options import TripletOptions
from embedviz.papers.triplets.sentences import Triplet
from embedviz.papers.triplets.tasks import Triplets
from embedviz.papers.triplets.triplet_tests import COSINES, REORDER, TESTS, margins, named_test, similarities
from embedviz.progress import Progress
from embedviz.studies.study import Condition, Metric, Outcome, Study, Trial
from embedviz.studies.verdicts import Claim, score
from embedviz.tasks.training import Training

HEADLINE = "bag-of-words-misses-order"
_COLORS = dict(zip(ENCODERS, CATEGORIES, strict=False))
_ACCURACY, _BASELINE = "Held-out accuracy", "Held-out baseline"
_HELD_OUT_METRICS = {
    _ACCURACY: Metric("At a network's own task, on sentences that it did not learn from."),
    _BASELINE: Metric("A coin for SkipThought, and the commonest label for InferSent."),
}


@dataclass(frozen=True)
class TripletTrial(Trial):
    family: Family
    triplets: Triplets

    @property
    def seconds(self) -> float:
        if self.family.network:
            return 8
        seconds = 1 if isinstance(self.family.model, Training) else 15
        return 9 * seconds if isinstance(self.triplets.sources[0], Dataset) else seconds

    def outcome(self, job: Job[Any]) -> Outcome:
        triplets = job.need(self.triplets)
        return job.compute(_score, self.family.trained(job.need), triplets)


def plan(options: TripletOptions) -> Study:
    triplets = options.triplets
    metrics = {name: Metric(test.about, test.chance) for name, test in TESTS.items()}
    for source in triplets.user_sentences:
        for given in source.triplets:
            own = Metric("“similar” should be closer than “different”.", 1 / 2)
            metrics.setdefault(named_test(given.test, source.name), own)
    metrics |= {_cosine_metric(test, cosine): Metric() for test in metrics for cosine in COSINES}
    titles = [source.title if isinstance(source, Dataset) else source.name for source in triplets.sources]
    return Study(
        title="The triplet study",
        about=f"{listing(titles)}. {origin(options)}",
        conditions={name: Condition(_COLORS[name]) for family in families(options) for name in family.names},
        metrics=metrics | (_HELD_OUT_METRICS if options.networks else {}),
        trials=[trial for seed in options.seed_list for trial in _trials(options, seed)],
        claims=_claims(options.networks),
    )


def scored_triplets(session: Session, options: TripletOptions) -> pd.DataFrame:
    """Every triplet under every encoder of the first seed: encoder, test, the sentences, margin and the cosines."""
    triplets = pd.DataFrame(session.result(options.triplets))
    tables = [
        triplets.join(pd.DataFrame(rows, columns=["margin", *COSINES], dtype=float)).assign(encoder=name)
        for trial in _trials(options, 1)
        for name, rows in session.result(trial).details.items()
    ]
    return pd.concat(tables, ignore_index=True).dropna()


def _trials(options: TripletOptions, seed: int) -> list[TripletTrial]:
    """A family with nothing random in it is scored once, beside the first seed."""
    triplets = options.triplets
    return [
        TripletTrial(seed if family.is_seeded else 0, family, triplets)
        for family in families(options, seed)
        if family.is_seeded or seed == 1
    ]


def _score(family: TrainedFamily, triplets: list[Triplet], progress: Progress) -> Outcome:
    tests = np.array([triplet.test for triplet in triplets], object)
    samples, details = {}, {}
    for name, encoder in family.encoders().items():
        if family.network:
            for metric, values in zip(_HELD_OUT_METRICS, family.network.held_out.T, strict=True):
                samples[name, metric] = mean_sample(values)
        cosines = similarities(encoder, triplets, progress)
        lead = margins(list(tests), cosines)
        passed = np.where(np.isnan(lead), np.nan, lead > 0)
        for test in dict.fromkeys(tests):
            samples[name, test] = mean_sample(passed[tests == test])
            for cosine, values in zip(COSINES, cosines[tests == test].T, strict=True):
                samples[name, _cosine_metric(test, cosine)] = mean_sample(values)
        details[name] = np.column_stack([lead, cosines]).tolist()
    return Outcome(samples, details)


def _cosine_metric(test: str, cosine: str) -> str:
    return f"{test}: {cosine}"


def _claims(networks: list[str]) -> list[Claim]:
    rivals = {"Sent2Vec": BIGRAMS} | {name: name for name in networks}
    claims = [
        Claim(
            f"{title} at {test}".lower().replace(" ", "-"),
            f"{title} beats averaging at {test.lower()}.",
            [score(name, test) - score(MEAN, test)],
            f"Accuracy: {name} − {MEAN}",
            "sentences to which this test applies",
        )
        for title, name in rivals.items()
        for test in TESTS
    ]
    if absent := [name for name in NETWORKS if name not in networks]:
        names, verb = " and ".join(absent), "beat" if len(absent) > 1 else "beats"
        needs = f"{names}, chosen as neural encoders"
        claims.append(Claim("networks-beat-averaging", f"{names} {verb} averaging.", needs=needs))
    order = Claim(
        HEADLINE,
        "A bag of words scores 0 when only the order changes.",
        [score(name, REORDER) for name in ORDER_BLIND],
        "The highest accuracy among the order-blind encoders",
        "sentences with paraphrases",
        within=0,
    )
    checks = [
        Claim(
            f"{name.lower()}-learns",
            f"Our check: {name} {HELD_OUT_TESTS[name]}.",
            [score(name, _ACCURACY) - score(name, _BASELINE)],
            f"{_ACCURACY} − baseline",
            "a longer text",
        )
        for name in networks
    ]
    return [*claims, order, *checks]
