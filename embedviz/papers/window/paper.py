"""The entry for the registry."""

from pathlib import Path

from embedviz.papers.window.lesson import LESSON
from embedviz.papers.window.study import WindowOptions, plan
from embedviz.papers.window.view import WindowView
from embedviz.studies.paper import Panels, Paper


def _panels() -> Panels:
    from embedviz.papers.window.page import PANELS

    return PANELS


WINDOW = Paper(
    name="window",
    title="The window",
    label="Window",
    icon=":material/fit_width:",
    citation="Ri and Tsuruoka, 2020",
    finding="A model that sees only the next word learns which words work alike. One that sees ten learns which words "
    "go together",
    picture=Path(__file__).parent / "card.svg",
    options=WindowOptions,
    plan=plan,
    headline="small-windows-work-alike",
    view=WindowView,
    lesson=LESSON,
    panels=_panels,
)
