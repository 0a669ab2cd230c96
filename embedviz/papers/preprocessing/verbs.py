"""The verb that says how much of a corpus is left after each preprocessing step."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from embedviz.api.inputs import corpus_named
from embedviz.api.session import Session
from embedviz.api.verb import verb
from embedviz.files.user_corpus import Reading
from embedviz.jobs.job import Job
from embedviz.progress import Progress, Update
from embedviz.tasks.cached import Cached, Parts
from embedviz.tasks.corpora import CorpusRef
from embedviz.tasks.downloads import step_downloads
from embedviz.text.corpus import Corpus
from embedviz.text.steps import STEPS, WORD_OPTIONS, check_steps, ordered, preprocess


@verb
def shrinkage(
    session: Session, corpus: str | Path | CorpusRef, steps: str | Sequence[str], language: str = "en"
) -> pd.DataFrame:
    """A corpus's size before any preprocessing step, and after each in turn.

    Args:
        corpus: A catalogue name, a file or a folder.
        steps: Such as "punctuation", "stopwords" or "stem", as a list or joined by commas.
        language: The language of your files.

    Returns:
        A table of `step`, `tokens` and `vocabulary`. The first row, whose step is "", is the corpus as it stands.

    Example:
        >>> table = embedviz.shrinkage("wikipedia", "stem,punctuation")
        >>> list(table["step"]), table["vocabulary"].is_monotonic_decreasing
        (['', 'punctuation', 'stem'], True)
    """
    return session.result(Shrinkage(corpus_named(session, corpus, Reading(language)), ordered(steps)))


@dataclass(frozen=True)
class Shrinkage(Cached[pd.DataFrame]):
    corpus: CorpusRef
    steps: tuple[str, ...]

    def __post_init__(self) -> None:
        check_steps(self.steps, self.corpus.language)

    @property
    def title(self) -> str:
        return self.corpus.title

    def compute(self, job: Job[Any]) -> Parts:
        job.need_all(step_downloads(self.steps))
        return {"sizes": job.compute(_sizes, job.need(self.corpus), self.steps)}

    def build(self, parts: Parts) -> pd.DataFrame:
        return pd.DataFrame(parts["sizes"], columns=["step", "tokens", "vocabulary"])


def _sizes(corpus: Corpus, steps: tuple[str, ...], progress: Progress) -> list[tuple[str, int, int]]:
    sizes = [("", len(corpus.tokens), len(corpus.words))]
    for done, step in enumerate(steps):
        progress(Update(f"Preprocessing: {(STEPS | WORD_OPTIONS)[step].lower()}", done / len(steps)))
        corpus = preprocess(corpus, (step,))
        sizes.append((step, len(corpus.tokens), len(corpus.words)))
    return sizes
