"""A triplet as a triangle, accuracies against chance, and the spread of the margins."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from embedviz.figures.theme import as_text, new_figure
from embedviz.palette import GREY, MEANING, STYLE
from embedviz.studies.study import Study

SIDE_COLORS = (MEANING, STYLE, GREY)  # S to S+, S to S*, S+ to S*
_ACCURACY_COLORS = [[0, "#E8853D"], [0.5, "#F1F1EE"], [1, "#4F9FD6"]]  # light enough for black labels


def triangle_corners(cosines: Sequence[float]) -> np.ndarray:
    """S, S+ and S*, as far apart as their unit vectors are, scaled so that the longest side is 1."""
    sides = np.sqrt(np.maximum(2 - 2 * np.asarray(cosines), 0))
    similar, different, between = sides / max(sides.max(), 1e-3)
    # This is the law of cosines. If a side has no length, any angle will do.
    product = similar * different
    cosine_at_s = (similar**2 + different**2 - between**2) / (2 * product) if product > 1e-6 else 0.5
    half_angle = np.arccos(np.clip(cosine_at_s, -1, 1)) / 2
    across, up = np.cos(half_angle), np.sin(half_angle)
    return np.array([[0, 0], [similar * across, similar * up], [different * across, -different * up]])


def triangle_figure(cosines: Sequence[float]) -> go.Figure:
    corners = triangle_corners(cosines)
    corners -= (corners.max(axis=0) + corners.min(axis=0)) / 2
    figure = new_figure(118)
    for side, color in zip(([1, 2], [0, 2], [0, 1]), reversed(SIDE_COLORS), strict=True):
        figure.add_scatter(x=corners[side, 0], y=corners[side, 1], mode="lines", line={"color": color, "width": 3})
    figure.add_scatter(
        x=corners[:, 0],
        y=corners[:, 1],
        mode="markers+text",
        text=["S", "S+", "S*"],
        textposition=["middle left", "top right", "bottom right"],
        marker={"color": [GREY, *SIDE_COLORS[:2]], "size": 9},
        cliponaxis=False,
    )
    axis = {"visible": False, "fixedrange": True, "range": [-0.55, 0.55]}
    return figure.update_layout(
        xaxis=axis, yaxis=axis | {"scaleanchor": "x"}, margin={"t": 16, "b": 16}, showlegend=False, hovermode=False
    )


def accuracy_figure(study: Study, summary: pd.DataFrame) -> go.Figure:
    """Encoders by tests. White is chance, and the colour runs from there to 0 and to 100%."""
    chances = {name: metric.chance for name, metric in study.metrics.items() if metric.chance is not None}
    summary = summary[summary["metric"].isin(chances)]
    tests, encoders = list(dict.fromkeys(summary["metric"])), list(study.conditions)
    estimate, low, high, items = (
        summary.pivot(index="condition", columns="metric", values=column).reindex(encoders, columns=tests).astype(float)
        for column in ("estimate", "low", "high", "items")
    )
    shades = [np.interp(estimate[test], [0, chances[test], 1], [-1, 0, 1]) for test in tests]
    label = np.vectorize(_accuracy_label, otypes=[object])
    heat_map = go.Heatmap(
        z=np.transpose(shades),
        text=label(estimate, low.clip(lower=0), high.clip(upper=1)),
        texttemplate="%{text}",
        textfont={"color": "#111", "size": 15},
        colorscale=_ACCURACY_COLORS,
        zmin=-1,
        zmax=1,
        xgap=3,
        ygap=3,
        hoverinfo="skip",
        colorbar={"tickvals": [-1, 0, 1], "ticktext": ["0%", "chance", "100%"], "thickness": 12},
    )
    titles = [f"{as_text(test)}<br>n = {items[test].min():,.0f}, chance {chances[test]:.0%}" for test in tests]
    figure = new_figure(90 + 44 * len(encoders)).add_trace(heat_map)
    figure.update_xaxes(
        side="top", tickvals=list(range(len(tests))), ticktext=titles, tickfont_size=14, fixedrange=True
    )
    return figure.update_yaxes(
        tickvals=list(range(len(encoders))), ticktext=encoders, tickfont_size=14, autorange="reversed", fixedrange=True
    )


def _accuracy_label(estimate: float, low: float, high: float) -> str:
    return "" if np.isnan(estimate) else f"<b>{estimate:.0%}</b> ({100 * low:.0f}–{100 * high:.0f})"


def margin_figure(study: Study, scored: pd.DataFrame) -> go.Figure:
    """A box plot for each encoder. `scored` has the `encoder` and `margin` of one test's triplets."""
    figure = new_figure(90 + 40 * len(study.conditions), "← fails   ·   margin in cosine   ·   passes →")
    for name, condition in study.conditions.items():
        margins = scored.loc[scored["encoder"] == name, "margin"]
        points = {"boxpoints": "all", "pointpos": 0, "jitter": 0.7, "marker": {"size": 4, "opacity": 0.4}}
        figure.add_box(x=margins, name=name, line_color=condition.color, hoverinfo="skip", **points)
    figure.add_vline(0, line={"color": GREY, "dash": "dot"})
    return figure.update_layout(showlegend=False, yaxis={"autorange": "reversed", "tickfont_size": 14})
