"""The papers, in the order in which the app lists them. No other module outside a paper's folder names one."""

from embedviz.errors import check_choice
from embedviz.papers.crosslingual.paper import CROSSLINGUAL
from embedviz.papers.ngrams.paper import NGRAMS
from embedviz.papers.preprocessing.paper import PREPROCESSING
from embedviz.papers.style.paper import STYLE
from embedviz.papers.triplets.paper import TRIPLETS
from embedviz.papers.window.paper import WINDOW
from embedviz.studies.paper import Paper

PAPERS = {paper.name: paper for paper in (STYLE, WINDOW, CROSSLINGUAL, TRIPLETS, NGRAMS, PREPROCESSING)}


def paper_named(name: str) -> Paper:
    check_choice("study", name, PAPERS)
    return PAPERS[name]
