"""The entry for the registry."""

from pathlib import Path

from embedviz.papers.ngrams.lesson import LESSON
from embedviz.papers.ngrams.options import NgramOptions
from embedviz.papers.ngrams.study import plan
from embedviz.papers.ngrams.view import NgramView
from embedviz.studies.paper import Panels, Paper


def _panels() -> Panels:
    from embedviz.papers.ngrams.page import PANELS

    return PANELS


NGRAMS = Paper(
    name="ngrams",
    title="N-grams",
    label="N-grams",
    icon=":material/link:",
    citation="Gupta, Pagliardini and Jaggi, 2019",
    finding="If *new york* has a vector of its own, *new* no longer has to stand for a city. So training pairs and "
    "triples of words, and then throwing them away, should leave better word vectors",
    picture=Path(__file__).parent / "card.svg",
    options=NgramOptions,
    plan=plan,
    headline="bigrams-help",
    view=NgramView,
    more_views=(NgramView(order=3),),
    lesson=LESSON,
    panels=_panels,
)
