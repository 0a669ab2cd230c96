"""What the Preprocessing page shows."""

from dataclasses import dataclass
from typing import Any, Literal

import pandas as pd

from embedviz.analysis.model import Model
from embedviz.api.code import language_to_state
from embedviz.api.session import Session
from embedviz.jobs.task import Together
from embedviz.papers.preprocessing.conditions import STEP_NAMES, Place, Step, Steps
from embedviz.papers.preprocessing.options import DEFAULT_CORPUS, DEFAULT_TASK, DEFAULT_WORDS, Classifier, Method
from embedviz.papers.preprocessing.study import recipe_defaults
from embedviz.papers.preprocessing.verbs import shrinkage
from embedviz.studies.paper import PaperView
from embedviz.tasks.corpora import CorpusRef
from embedviz.tasks.downloads import step_downloads
from embedviz.tasks.training import Training
from embedviz.text.steps import DEFAULT_STEPS, ordered, steps_for


@dataclass(frozen=True, kw_only=True)
class PreprocessingView(PaperView):
    sentence: str = "I really wasn't happy with the ending, and Kayleigh definately didn't like the actors!"
    steps: tuple[Step, ...] = ("spelling", "negation", "punctuation", "pos", "stopwords", "stem")
    without: Step | None = None  # the step whose effect on a word is shown
    others: str | None = None  # the words to compare that word with, joined by commas

    tasks: tuple[str, ...] | None = None
    experiment: Literal["each", "all-but-one"] = "each"
    classifier: Classifier = "linear"
    words: int = DEFAULT_WORDS
    method: Method = "cbow"
    where: Place = "both"
    pretrained: tuple[str, ...] = ()
    task: str | None = None  # the title of the task to look into
    condition: str | None = None  # the one whose mistakes are shown

    seconds = 50

    def text(self, session: Session, default: str = DEFAULT_CORPUS) -> CorpusRef:
        return super().text(session, default)

    def corpus_steps(self, corpus: CorpusRef) -> Steps:
        """Those of the chosen steps that the corpus's language has."""
        return ordered(step for step in self.steps if step in steps_for(corpus.language))

    def sizes(self, session: Session, corpus: CorpusRef) -> pd.DataFrame | None:
        """None until they are counted, so that the page can go on to the models meanwhile."""
        return session.ask_if_ready(
            shrinkage, corpus, self.corpus_steps(corpus), language=language_to_state(corpus) or "en"
        )

    def compared_step(self, corpus: CorpusRef) -> str:
        existing = steps_for(corpus.language)
        return self.without or ("negation" if "negation" in existing else existing[0])

    def trainings(self, corpus: CorpusRef, seed: int = 1) -> tuple[Training, ...]:
        """Without the compared step, with it, and without it under another seed."""
        step = self.compared_step(corpus)
        others = tuple(other for other in DEFAULT_STEPS if other != step)
        without = Training.of(corpus, steps=others, seed=seed, **recipe_defaults(corpus))
        return without, without.changed(steps=ordered([*others, step])), without.changed(seed=seed + 1)

    def models(self, session: Session, corpus: CorpusRef) -> list[Model]:
        name = STEP_NAMES[self.compared_step(corpus)]
        return session.result(Together(self.trainings(corpus), f"{name}: models with and without it"))

    @property
    def task_names(self) -> tuple[str, ...]:
        """Until tasks are chosen, a table of one's own takes the place of the usual task."""
        if self.tasks is not None:
            return self.tasks
        return () if self.tests else (DEFAULT_TASK,)

    def study_options(self, session: Session) -> dict[str, Any]:
        return super().study_options(session) | {
            "tasks": self.task_names,
            "experiment": self.experiment,
            "methods": self.method,
            "classifier": self.classifier,
            "where": self.where,
            "words": self.words,
            "pretrained": self.pretrained or None,
        }

    def prepare(self, session: Session) -> None:
        for download in step_downloads(self.steps):
            session.result_if_ready(download)
        self.sizes(session, corpus := self.text(session))
        self.models(session, corpus)
