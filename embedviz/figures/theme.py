"""One look for every figure."""

import html
from collections import Counter
from collections.abc import Iterable

import plotly.graph_objects as go

from embedviz.analysis.space import SHARED
from embedviz.palette import CATEGORIES, GREY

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
