"""Candidates for a restyled word, by meaning and by style."""

import pandas as pd
import plotly.graph_objects as go

from embedviz.figures.labels import labelled_points
from embedviz.figures.theme import new_figure
from embedviz.palette import GREY, STYLE


def restyle_figure(table: pd.DataFrame, word: str, like: str) -> go.Figure:
    """The first three candidates stand out."""
    colors = [STYLE if place < 3 else GREY for place in range(len(table))]
    points = labelled_points(table.rename(columns={"similarity": "x", "style": "y"}), colors)
    return new_figure(370, f"Means “{word}” →", f"Sounds like {like[:30]} →").add_trace(points)
