"""The entry for the registry."""

from embedviz.papers.crosslingual.figures import result_figure
from embedviz.papers.crosslingual.lesson import LESSON
from embedviz.papers.crosslingual.options import CrosslingualOptions
from embedviz.papers.crosslingual.study import LARGER, plan
from embedviz.papers.crosslingual.view import CrosslingualView
from embedviz.studies.paper import Panels, Paper


def _panels() -> Panels:
    from embedviz.papers.crosslingual.page import PANELS

    return PANELS


CROSSLINGUAL = Paper(
    name="crosslingual",
    title="Across languages",
    label="Across languages",
    icon=":material/translate:",
    citation="Ri and Tsuruoka, 2020",
    finding="Languages trained apart have much the same shape, so one rotation can translate. The larger the window, "
    "the better the shapes match",
    card_link="Translate",
    on_card_of="window",
    options=CrosslingualOptions,
    plan=plan,
    headline=LARGER.id,
    figure=result_figure,
    view=CrosslingualView,
    more_views=(CrosslingualView(window=2), CrosslingualView(window=5)),
    lesson=LESSON,
    panels=_panels,
)
