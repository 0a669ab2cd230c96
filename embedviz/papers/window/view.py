"""What the Window page shows."""

from dataclasses import dataclass
from typing import Any, Literal

from embedviz.analysis.model import Model
from embedviz.api.session import Session
from embedviz.jobs.task import Together
from embedviz.papers.window.study import WINDOWS, WindowOptions
from embedviz.studies.paper import PaperView
from embedviz.tasks.corpora import CorpusRef
from embedviz.tasks.tagging import WordClasses
from embedviz.text.syntax import TAGGED_LANGUAGES


@dataclass(frozen=True, kw_only=True)
class WindowView(PaperView):
    window: Literal[1, 2, 5, 10] = 2
    kind: Literal["fixed", "random"] = "fixed"

    def models(self, session: Session, corpus: CorpusRef, seed: int = 1) -> dict[int, Model]:
        """By window. They are the study's own, so neither tab trains them again."""
        options = WindowOptions(corpus=corpus, experiment=self.kind)
        trainings = tuple(options.window_training(window, seed) for window in WINDOWS)
        return dict(zip(WINDOWS, session.result(Together(trainings, "Four models, one for each window")), strict=True))

    def classes(self, session: Session, corpus: CorpusRef) -> dict[str, str]:
        """Each common word's part of speech. It is empty until the tagger is done, and for a language without one."""
        classes = session.result_if_ready(WordClasses(corpus)) if corpus.language in TAGGED_LANGUAGES else None
        return classes or {}

    def study_options(self, session: Session) -> dict[str, Any]:
        return super().study_options(session) | {"experiment": self.kind}

    def prepare(self, session: Session) -> None:
        self.models(session, corpus := self.text(session))
        self.classes(session, corpus)
