"""Small labelled scatters, and the spread of neighbour overlap."""

import pandas as pd
import plotly.graph_objects as go

from embedviz.figures.labels import labelled_points
from embedviz.figures.theme import new_figure
from embedviz.palette import GREY, MEANING


def axes_figure(table: pd.DataFrame, across: tuple[str, str], up: tuple[str, str]) -> go.Figure:
    x_title, y_title = (f"← {start}   ·   {end} →" for start, end in (across, up))
    return new_figure(420, x_title, y_title).add_trace(labelled_points(table))


def overlap_figure(spread: pd.DataFrame) -> go.Figure:
    """From the share of words that keep each number of neighbours, `between` two models and `within` two seeds."""
    figure = new_figure(330, f"Neighbours that a word keeps, of {len(spread) - 1}", "Share of words")
    for column, name, color, width, opacity in (
        ("within", "Between two seeds (noise)", GREY, 0.9, 0.4),
        ("between", "Between the two models", MEANING, 0.5, 0.8),
    ):
        if column in spread:
            figure.add_bar(
                x=spread.index, y=spread[column], name=name, width=width, marker_color=color, opacity=opacity
            )
    return figure.update_layout(barmode="overlay", xaxis_dtick=1, yaxis_tickformat=".0%", showlegend=True)
