"""One colour-blind safe palette (Okabe and Ito's, with three of Paul Tol's), and one look for every figure."""

import html
from collections import Counter
from collections.abc import Iterable

import plotly.graph_objects as go

from embedviz.analysis.space import SHARED

STYLE, MEANING, PLAIN, GREY = "#D55E00", "#1F83C4", "#009E73", "#8C919A"
PART_COLORS = {"style": STYLE, "meaning": MEANING}
CATEGORIES = ["#E69F00", "#56B4E9", "#009E73", "#CC79A7", "#7766CC", "#D55E00", "#999933", "#0072B2", "#AA4455"]
MODEL_COLORS = ["#7766CC", "#009E73", "#C58600", "#CC79A7"]
SEQUENTIAL = ["#5B3A9B", "#3B72B0", "#21A09C", "#6CC24A", "#E3C21A"]
OTHER = "Other"


def category_colors(labels: Iterable[str]) -> dict[str, str]:
    """Colours for the commonest labels, given in alphabetical order so that a label keeps its colour across views."""
    counts = Counter(labels)
    named = [label for label, _ in counts.most_common() if label not in (SHARED, OTHER)]
    colors = dict(zip(sorted(named[: len(CATEGORIES)]), CATEGORIES, strict=False))
    if len(named) > len(CATEGORIES) or OTHER in counts:
        return colors | {OTHER: GREY}
    return colors | {SHARED: GREY} if SHARED in counts else colors


def as_text(value: object) -> str:
    """Plotly reads tags and entities in any label, and TeX between dollar signs."""
    return html.escape(str(value), quote=False).replace("$", "&#36;").replace("%{", "%&#123;")


def new_figure(height: int | None, x_title: str = "", y_title: str = "") -> go.Figure:
    layout = {
        "template": "plotly_white",
        "height": height,
        "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
        "font": {"size": 14},
        "colorway": CATEGORIES,
        "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom", "x": 0},
        "xaxis": {"title": {"text": as_text(x_title)}, "automargin": True},
        "yaxis": {"title": {"text": as_text(y_title)}, "automargin": True},
    }
    return go.Figure(layout=layout)
