"""What the N-grams page shows."""

from dataclasses import dataclass
from typing import Any, Literal

from embedviz.analysis.model import Model
from embedviz.api.session import Session
from embedviz.jobs.task import Together
from embedviz.papers.ngrams.options import CURVES, Experiment, NgramOptions
from embedviz.studies.paper import PaperView
from embedviz.tasks.corpora import CorpusRef

COMMON_WORDS = 8000  # neighbours are taken from among these


@dataclass(frozen=True, kw_only=True)
class NgramView(PaperView):
    order: Literal[2, 3] = 2
    experiment: Experiment = "sent2vec"

    def models(self, session: Session, corpus: CorpusRef, seed: int = 1) -> list[Model]:
        """Without n-grams, and with them."""
        trainings = tuple(
            NgramOptions().ngram_training(corpus, "sent2vec", each, seed=seed) for each in (1, self.order)
        )
        return session.result(Together(trainings, "Sent2Vec, with and without n-grams"))

    def study_options(self, session: Session) -> dict[str, Any]:
        options = super().study_options(session) | {"experiment": self.experiment}
        return options | {"tests": None} if self.experiment in CURVES else options

    def prepare(self, session: Session) -> None:
        self.models(session, self.text(session))
