"""Two languages on one map, and a grid of windows."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from embedviz.figures.labels import labelled_points
from embedviz.figures.theme import as_text, new_figure
from embedviz.palette import GREY


def pairs_figure(table: pd.DataFrame, colors: tuple[str, str]) -> go.Figure:
    """From word, x and y, with each word's translation in the row after it. The first pair is drawn heavier."""
    figure = new_figure(330)
    for pairs, width in ((table.iloc[2:], 1), (table.iloc[:2], 3)):
        # A NaN after each pair breaks the line there.
        x, y = (np.insert(pairs[axis].to_numpy(float).reshape(-1, 2), 2, np.nan, axis=1).ravel() for axis in "xy")
        figure.add_scatter(x=x, y=y, mode="lines", line={"color": GREY, "width": width}, opacity=0.6, hoverinfo="skip")
    word_colors = list(colors) * (len(table) // 2)
    figure.add_trace(labelled_points(table, word_colors, plot_width=300, textfont_color=word_colors))
    return figure.update_xaxes(visible=False).update_yaxes(visible=False).update_layout(showlegend=False, margin_t=10)


def heat_map(table: pd.DataFrame, x_title: str, y_title: str) -> go.Figure:
    labels = {"x": list(map(as_text, table.columns)), "y": list(map(as_text, table.index))}
    figure = new_figure(360, x_title, y_title).add_heatmap(
        z=table, **labels, colorscale="Viridis", texttemplate="%{z:.3f}"
    )
    return figure.update_xaxes(type="category").update_yaxes(type="category")
