"""A closer look at a finished preprocessing study of one corpus and method: changes, confusions and flipped texts."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from embedviz.analysis.samples import Sample
from embedviz.papers.preprocessing.conditions import BASELINES, BASIC, f1_metric
from embedviz.papers.preprocessing.splits import labels_of
from embedviz.studies.study import Outcome, Study
from embedviz.studies.verdicts import Evidence, score
from embedviz.text.corpus import Corpus


class Details(NamedTuple):
    changes: pd.DataFrame  # condition, estimate, low, high: the weighted F1 less that of basic
    samples: dict[str, Sample]  # by condition, for the first seed
    known_shares: dict[str, float]  # of the task's tokens, those that have a vector


def task_details(study: Study, outcomes: list[Outcome], task: str) -> Details:
    """`outcomes` are those of the study's trials."""
    evidence, measure = Evidence(), f1_metric(task)
    samples: dict[str, Sample] = {}
    known: dict[str, float] = {}
    for trial, outcome in zip(study.trials, outcomes, strict=True):
        for (condition, metric), sample in outcome.samples.items():
            if metric == measure:
                evidence.add((condition, metric), trial.seed, sample)
                samples.setdefault(condition, sample)
        known |= {condition: shares[task] for condition, shares in (outcome.details or {}).items()}
    changes = [
        (condition, *interval)
        for condition in study.conditions
        if condition not in (BASIC, *BASELINES)
        and (interval := evidence.interval(score(condition, measure) - score(BASIC, measure)))
    ]
    return Details(pd.DataFrame(changes, columns=["condition", "estimate", "low", "high"]), samples, known)


def confusion(sample: Sample, task: Corpus) -> pd.DataFrame:
    """Test texts by true label (rows) and prediction. Where a text has several labels, each label's four outcomes."""
    labels, (predicted, true) = labels_of(task), _answers(sample)
    if not labels.is_multilabel:
        return pd.DataFrame(true.T.astype(int) @ predicted, labels.names, labels.names)
    outcomes = {
        "found": true & predicted,
        "missed": true & ~predicted,
        "false alarm": ~true & predicted,
        "rightly absent": ~true & ~predicted,
    }
    return pd.DataFrame({name: cases.sum(axis=0) for name, cases in outcomes.items()}, labels.names)


def flipped(before: Sample, after: Sample, task: Corpus) -> pd.DataFrame:
    """The test texts whose prediction changed, shortest first, since those show the reason best."""
    labels, (old, true), (new, _) = labels_of(task), _answers(before), _answers(after)
    changed = np.flatnonzero((old != new).any(axis=1))
    mended = ((old != true).sum(axis=1) - (new != true).sum(axis=1))[changed]

    def named(table: np.ndarray) -> list[str]:
        return [", ".join(np.array(labels.names)[row]) for row in table[changed]]

    table = pd.DataFrame(
        {
            "change": np.array(["worse", "still wrong", "better"])[np.sign(mended) + 1],
            "true": named(true),
            "before": named(old),
            "after": named(new),
            "text": [task.unit_text(unit) for unit in np.flatnonzero(labels.is_test)[changed]],
        }
    )
    return table.sort_values("text", key=lambda texts: texts.map(len), ignore_index=True, kind="stable")


def _answers(sample: Sample) -> tuple[np.ndarray, np.ndarray]:
    _, predicted, true = np.hsplit(sample.terms[:, 1:].astype(bool), 3)
    return predicted, true
