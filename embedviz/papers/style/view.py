"""What the Style page shows."""

from dataclasses import dataclass
from typing import Any

from embedviz.analysis.model import Model
from embedviz.api.inputs import model_in_address
from embedviz.api.maps import map_table
from embedviz.api.session import Session
from embedviz.api.words import neighbors
from embedviz.palette import PART_COLORS
from embedviz.papers.style.study import CONDITIONS, PLAIN_METHOD, Experiment, sibling
from embedviz.studies.lesson import WordList
from embedviz.studies.paper import PaperView
from embedviz.tasks.examples import STYLE_EXAMPLE
from embedviz.tasks.training import training_of

SAY_IT_LIKE, FIVE_MODELS = "Say it like…", "All five models"
_NOTES = {"style": "Sounds like “{}”", "meaning": "Could stand in for “{}”"}


@dataclass(frozen=True, kw_only=True)
class StyleView(PaperView):
    model: str = STYLE_EXAMPLE
    like: str | None = None  # a source, or example words
    near: int | None = None  # the window that parts near words from far ones
    language: Experiment = "english"

    seconds = 150

    def plain_model(self, session: Session, model: Model) -> Model | None:
        """Plain CBOW on the same text, once it is trained."""
        return session.result_if_ready(sibling(training_of(session.workspace, model), PLAIN_METHOD))

    def siblings(self, session: Session, model: Model) -> dict[str, Model | None]:
        """The paper's models by method, each once it is trained."""
        separate = training_of(session.workspace, model)
        separate = separate.changed(window=self.near or separate.recipe.window)
        return {method: session.result_if_ready(sibling(separate, method)) for method in CONDITIONS}

    def study_options(self, session: Session) -> dict[str, Any]:
        return super().study_options(session) | {"experiment": self.language, "window": self.near}

    def prepare(self, session: Session) -> None:
        model = model_in_address(session, self.model)
        self.plain_model(session, model)
        if self.tab == FIVE_MODELS:
            self.siblings(session, model)
        for part in model.parts:
            session.ask_if_ready(map_table, model, part=part)


def part_lists(session: Session, model: Model, word: str, top: int = 10) -> list[WordList]:
    tables = {part: session.ask(neighbors, model, word, part=part, top=top) for part in model.parts}
    return [WordList(part.capitalize(), _NOTES[part].format(word), PART_COLORS[part], tables[part]) for part in tables]
