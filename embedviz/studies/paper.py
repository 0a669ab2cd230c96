"""A Paper: all that the app, the command line and `prepare` need to know about one published finding."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

import pandas as pd
from plotly.graph_objects import Figure

from embedviz.analysis.model import Model
from embedviz.api.code import language_to_state
from embedviz.api.inputs import corpus_in_address, files_in_address
from embedviz.api.session import Session
from embedviz.api.view import View
from embedviz.studies.chart import LEGEND, study_figure
from embedviz.studies.lesson import Lesson
from embedviz.studies.options import FEWEST_SEEDS, Options, read_options
from embedviz.studies.study import Result, Study, StudyRun
from embedviz.tasks.corpora import CorpusRef
from embedviz.tasks.examples import EXAMPLE_CORPUS

TRY_IT, LESSON, MEASURE_IT = "Try it", "Lesson", "Measure it"
LessonStep = Literal["Predict", "Reveal", "Explain", "Try your own"]


@dataclass(frozen=True, kw_only=True)
class PaperView(View):
    """A paper's own view adds the fields of its controls. Its tabs share them, so a choice on one holds on the others."""

    tab: str | None = None
    step: LessonStep = "Predict"
    guess: str | None = None  # the lesson's choice that was predicted
    word: str | None = None
    passage: int = 0  # which of the lines that hold the word is shown
    corpus: str | None = None  # a catalogue name, or the key of an upload
    tests: tuple[str, ...] = ()  # the keys of uploaded files
    seeds: int = FEWEST_SEEDS
    all_data: bool = False  # download the optional data sets too

    def text(self, session: Session, default: str = EXAMPLE_CORPUS) -> CorpusRef:
        """The corpus that "Try it" trains on."""
        return corpus_in_address(session, self.corpus) if self.corpus else session.example_corpus(default)

    def study_options(self, session: Session) -> dict[str, Any]:
        """The keywords of `study` for what "Measure it" shows. None is the study's own default."""
        corpus = corpus_in_address(session, self.corpus) if self.corpus else None
        return {
            "corpus": corpus,
            "language": language_to_state(corpus),
            "tests": files_in_address(session, self.tests) or None,
            "seeds": None if self.seeds == FEWEST_SEEDS else self.seeds,
            "data": "all" if self.all_data else None,
        }


class Panels(NamedTuple):
    """A paper's Streamlit code. Each function that draws takes the session and the paper's view."""

    tabs: Mapping[str, Callable[[Any, Any], None]] = {}  # by label; they come before Lesson and Measure it
    study_form: Callable[[Any, Any], None] | None = None  # the controls of Measure it, in place of the usual ones
    study_lead: Callable[[Any, Any, Any, Study, Result], None] | None = (
        None  # above the verdicts; also gets the options
    )
    study_details: Callable[[Any, Any, Any, Study, Result], None] | None = None  # below the study; the same
    warm_up: Callable[[], None] | None = None  # loads what would hold up a first visit, and downloads nothing


@dataclass(frozen=True, kw_only=True)
class Paper:
    name: str  # in the address, and in `embedviz study NAME`
    title: str  # of its page and its card
    label: str  # in the navigation
    icon: str = ":material/science:"
    citation: str
    finding: (
        str  # the paper's claim in two plain sentences, as Markdown; the page adds the citation and the last full stop
    )
    picture: Path | None = None  # an SVG for its card on the start page
    card_link: str = TRY_IT  # the label of the card's link to its page
    on_card_of: str | None = None  # the name of the Paper whose card it shares, for a second study of one publication

    options: type[Options] = Options
    plan: Callable[[Any], Study]  # takes its options
    headline: str  # the id of the claim that its card and its lesson report
    figure: Callable[[Study, pd.DataFrame], Figure] = study_figure
    legend: str = LEGEND

    view: type[PaperView] = PaperView
    more_views: tuple[PaperView, ...] = ()  # for `prepare`, besides the default view and the lesson's exercises
    lesson: Lesson | None = None
    opens: Callable[[Model], bool] | None = None  # whether its page can show a model, so that Train links to it
    panels: Callable[[], Panels] = Panels  # imports the page's code, so that only the app loads Streamlit

    def planned(self, session: Session, keywords: Mapping[str, Any]) -> tuple[Any, Study]:
        """The checked options for these keywords of `study`, and the study that they describe."""
        options = read_options(session, self.options, self.name, keywords)
        return options, self.plan(options)

    def default_run(self, session: Session) -> tuple[Study, Result | None]:
        """The study that "Measure it" opens on, and its result if the workspace has it. This starts nothing."""
        stored = session.stored_only()
        _, study = self.planned(stored, self.view().study_options(stored))
        return study, StudyRun(study).stored(session.workspace)
