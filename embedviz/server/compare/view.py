"""What the Compare page shows."""

from dataclasses import dataclass

import pandas as pd

from embedviz.api.comparison import common_map, compare
from embedviz.api.evaluation import evaluate_together
from embedviz.api.inputs import benchmarks_named, model_in_address
from embedviz.api.session import Session
from embedviz.api.view import View
from embedviz.studies.options import FEWEST_SEEDS
from embedviz.tasks.comparison import Chosen
from embedviz.tasks.evaluation import benchmark_entries
from embedviz.tasks.examples import NARROW_EXAMPLE, WIDE_EXAMPLE

Compared = dict[str, Chosen]  # by label, such as "NAME" or "NAME (style)"


@dataclass(frozen=True, kw_only=True)
class CompareView(View):
    models: tuple[str, ...] = (NARROW_EXAMPLE, WIDE_EXAMPLE)  # labels
    word: str | None = None
    view: str | None = None  # the open tab
    against: str | None = None
    more: bool = False  # download every benchmark

    change: str | None = None  # the setting in which a second model is to differ, or "source"
    settings: tuple[str, ...] = ()  # its new value, such as "dim.50"
    sources: tuple[str, ...] | None = None
    making: tuple[str, ...] = ()  # the names of the models that "Train and compare" is making

    vary: str | None = None  # the setting to sweep
    values: str | None = None  # for a number, as typed
    choices: tuple[str, ...] | None = None  # for any other setting
    seeds: int = FEWEST_SEEDS

    seconds = 25

    def verdict(self, session: Session, first: Chosen, second: Chosen) -> pd.DataFrame | None:
        return session.ask_if_ready(compare, first.model, second.model, parts=_parts(first, second))

    def ask_for_map(self, session: Session, compared: Compared) -> None:
        """The page draws the layout that this stores."""
        models = [each.model for each in compared.values()]
        session.ask_if_ready(common_map, *models, parts=_parts(*compared.values()))

    def benchmarks(self, session: Session, chosen: Chosen) -> list[str]:
        language = chosen.model.vocabulary.language
        entries = benchmark_entries(language) if self.more else benchmarks_named(session, None, language).entries
        return [entry.name for entry in entries]

    def scores(self, session: Session, compared: Compared) -> pd.DataFrame | None:
        sides = list(compared.values())
        return session.ask_if_ready(
            evaluate_together,
            *(each.model for each in sides),
            benchmarks=self.benchmarks(session, sides[0]),
            labels=list(compared),
            parts=_parts(*sides),
        )

    def prepare(self, session: Session) -> None:
        compared = {name: Chosen.of(model_in_address(session, name), None) for name in self.models}
        self.verdict(session, *compared.values())
        self.ask_for_map(session, compared)
        self.scores(session, compared)


def _parts(*sides: Chosen) -> tuple[str | None, ...]:
    """Empty if no model has parts, so that the code that is shown leaves them out."""
    parts = tuple(each.part for each in sides)
    return parts if any(parts) else ()
