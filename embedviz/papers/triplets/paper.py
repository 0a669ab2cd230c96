"""The entry for the registry."""

from pathlib import Path

from embedviz.papers.triplets.figures import accuracy_figure
from embedviz.papers.triplets.lesson import LESSON
from embedviz.papers.triplets.options import TripletOptions
from embedviz.papers.triplets.study import HEADLINE, plan
from embedviz.papers.triplets.view import TripletView
from embedviz.studies.paper import Panels, Paper


def _panels() -> Panels:
    from embedviz.papers.triplets.page import PANELS

    return PANELS


TRIPLETS = Paper(
    name="triplets",
    title="Sentence triplets",
    label="Triplets",
    icon=":material/change_history:",
    citation="Zhu, Li and de Melo, 2018",
    finding="One word can reverse a sentence, while many can change and leave its meaning alone. Encoders trained on "
    "sentences are said to tell the two apart better than an average of word vectors does",
    picture=Path(__file__).parent / "card.svg",
    options=TripletOptions,
    plan=plan,
    headline=HEADLINE,
    figure=accuracy_figure,
    legend="Each cell is the share of triplets passed, with its 95% interval over both the seeds and the n triplets.",
    view=TripletView,
    lesson=LESSON,
    panels=_panels,
)
