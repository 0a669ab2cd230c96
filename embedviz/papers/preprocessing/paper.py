"""The entry for the registry."""

from pathlib import Path

from embedviz.papers.preprocessing.lesson import LESSON
from embedviz.papers.preprocessing.options import PreprocessingOptions
from embedviz.papers.preprocessing.study import plan
from embedviz.papers.preprocessing.view import PreprocessingView
from embedviz.studies.paper import Panels, Paper


def _panels() -> Panels:
    from embedviz.papers.preprocessing.page import PANELS

    return PANELS


PREPROCESSING = Paper(
    name="preprocessing",
    title="Preprocessing for feelings",
    label="Preprocessing",
    icon=":material/cleaning_services:",
    citation="Babanejad et al., 2020",
    finding="Text is usually tidied before word vectors are trained on it. For sentiment, emotion and sarcasm, "
    "replacing negations (*not happy* by *unhappy*) is said to help about as much as all the usual steps together",
    picture=Path(__file__).parent / "card.svg",
    options=PreprocessingOptions,
    plan=plan,
    headline="negation-equals-all",
    view=PreprocessingView,
    more_views=(PreprocessingView(steps=("negation", "stopwords")),),  # The first exercise leads here.
    lesson=LESSON,
    panels=_panels,
)
