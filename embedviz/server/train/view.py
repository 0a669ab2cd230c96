"""What the Train page shows."""

from dataclasses import dataclass
from typing import Any, Literal

from embedviz.api.inputs import corpus_in_address, settings_in_address
from embedviz.api.session import Session
from embedviz.api.view import View
from embedviz.tasks.corpora import CorpusRef, Preprocessed
from embedviz.tasks.training import Training
from embedviz.training.methods import DEFAULT_METHOD, METHODS

FIRST_CORPUS = "wikipedia"  # it needs no download


@dataclass(frozen=True, kw_only=True)
class TrainView(View):
    origin: Literal["listed", "upload"] = "listed"
    corpus: str = FIRST_CORPUS
    method: str = DEFAULT_METHOD
    settings: tuple[str, ...] = ()  # those that the user set, such as "dim.50"
    name: str = ""
    model: str | None = None  # the one to look at under "Your models"
    word: str | None = None

    seconds = 2

    def chosen_settings(self, session: Session) -> dict[str, Any]:
        """Those that the method has. The others stay in the address, for when the method is changed back."""
        applying = METHODS[self.method].settings if self.method in METHODS else []
        return {name: value for name, value in settings_in_address(session, self.settings).items() if name in applying}

    def training(self, session: Session, corpus: CorpusRef) -> Training:
        return Training.of(corpus, self.method, **self.chosen_settings(session))

    def prepare(self, session: Session) -> None:
        corpus = corpus_in_address(session, self.corpus)
        session.result(Preprocessed(corpus, self.training(session, corpus).recipe.steps))
