"""What the start page shows."""

from dataclasses import dataclass

from embedviz.analysis.model import Model
from embedviz.api.inputs import model_in_address
from embedviz.api.session import Session
from embedviz.api.view import View
from embedviz.tasks.examples import STYLE_EXAMPLE


@dataclass(frozen=True, kw_only=True)
class StartView(View):
    word: str | None = None

    seconds = 20

    def example(self, session: Session) -> Model:
        return model_in_address(session, STYLE_EXAMPLE)

    def prepare(self, session: Session) -> None:
        self.example(session)
