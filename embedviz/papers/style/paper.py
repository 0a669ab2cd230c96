"""The entry for the registry."""

from pathlib import Path

from embedviz.papers.style.lesson import LESSON
from embedviz.papers.style.study import StyleOptions, plan
from embedviz.papers.style.view import FIVE_MODELS, StyleView
from embedviz.studies.paper import Panels, Paper
from embedviz.tasks.examples import JAPANESE_EXAMPLE


def _panels() -> Panels:
    from embedviz.papers.style.page import PANELS

    return PANELS


STYLE = Paper(
    name="style",
    title="Style and meaning",
    label="Style",
    icon=":material/theater_comedy:",
    citation="Akama et al., 2018",
    finding="A speaker's style lasts through a whole utterance, while meaning shows in the nearest few words. So a model "
    "that reads near and far words separately can give each word one vector for how it sounds and one for what it means",
    picture=Path(__file__).parent / "card.svg",
    options=StyleOptions,
    plan=plan,
    headline="x-carries-style",
    view=StyleView,
    more_views=(StyleView(tab=FIVE_MODELS), StyleView(model=JAPANESE_EXAMPLE)),
    lesson=LESSON,
    opens=lambda model: bool(model.parts),
    panels=_panels,
)
