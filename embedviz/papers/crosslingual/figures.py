"""Two languages on one map, and a grid of windows."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from embedviz.figures.labels import labelled_points
from embedviz.figures.theme import as_text, new_figure
from embedviz.palette import GREY
from embedviz.studies.chart import study_figure
from embedviz.studies.study import Study

GRID_AXIS = "Source window"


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


def result_figure(study: Study, summary: pd.DataFrame) -> go.Figure:
    """The usual chart, or a heat map for the grid of windows."""
    if study.x_title != GRID_AXIS:
        return study_figure(study, summary)
    conditions = [study.conditions[name] for name in summary["condition"]]
    cells = summary.assign(
        source=[each.x for each in conditions], target=[int(each.series.split()[-1]) for each in conditions]
    )
    table = cells.pivot(index="target", columns="source", values="estimate")
    labels = {"x": list(map(as_text, table.columns)), "y": list(map(as_text, table.index))}
    figure = new_figure(360, GRID_AXIS, "Target window")
    figure.add_heatmap(z=table, **labels, colorscale="Viridis", texttemplate="%{z:.3f}")
    return figure.update_xaxes(type="category").update_yaxes(type="category")
