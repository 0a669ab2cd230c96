"""How much of a corpus is left after each preprocessing step."""

from typing import Any

import pandas as pd

from embedviz.progress import Progress, Update
from embedviz.text.corpus import Corpus
from embedviz.text.steps import STEPS, preprocess
from embedviz.training.recipe import trainer_version
from embedviz.workspace.corpora import CorpusRef, corpus_task, fetch_for_steps
from embedviz.workspace.derived import derived_task
from embedviz.workspace.jobs import Job, Task


def shrinkage_task(ref: CorpusRef, steps: tuple[str, ...]) -> Task[pd.DataFrame]:
    """Rows of step, tokens and vocabulary: before any step (""), and then after each in turn."""

    def make(job: Job[Any]) -> dict[str, Any]:
        fetch_for_steps(job, steps)
        return {"sizes": job.compute(_sizes, job.need(corpus_task(ref)), steps)}

    def build(sizes: list[tuple[str, int, int]]) -> pd.DataFrame:
        return pd.DataFrame(sizes, columns=["step", "tokens", "vocabulary"])

    return derived_task(ref.title, ref.key, ["shrinkage", steps, trainer_version(steps)], make, build)


def _sizes(corpus: Corpus, steps: tuple[str, ...], progress: Progress) -> list[tuple[str, int, int]]:
    sizes = [("", len(corpus.tokens), len(corpus.words))]
    for done, step in enumerate(steps):
        progress(Update(f"Preprocessing: {STEPS[step].lower()}", done / len(steps)))
        corpus = preprocess(corpus, (step,))
        sizes.append((step, len(corpus.tokens), len(corpus.words)))
    return sizes
