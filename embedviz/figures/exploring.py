"""Small labelled scatters, and the spread of neighbour overlap."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from embedviz.figures.theme import as_text, new_figure
from embedviz.palette import GREY, MEANING, STYLE

_SIDES = {"top center": (0, 1), "bottom center": (0, -1), "middle right": (1, 0), "middle left": (-1, 0)}


def labelled_points(
    table: pd.DataFrame, color: str | list[str] = MEANING, room: int = 560, **options: object
) -> go.Scatter:
    """From word, x and y. A label takes the first side that is free; with none free, it shows only on hover.

    `room` is the width of the plot, in pixels.
    """
    points = table[["x", "y"]].to_numpy(float)
    pixels = (
        (points - points.min(axis=0, initial=np.inf)) / np.maximum(np.ptp(points, axis=0), 1e-9) * [room, 300]
        if len(points)
        else points
    )
    boxes, sides, labels = [(*pixel, 3.0, 3.0) for pixel in pixels], [], []
    for (x, y), word in zip(pixels, table["word"], strict=True):
        width = 2 + sum(4.0 if character < "\u2e80" else 7.5 for character in word)
        options_here = {side: (x + dx * (width + 6), y + dy * 14, width, 8.0) for side, (dx, dy) in _SIDES.items()}
        free = [side for side, box in options_here.items() if not any(_overlap(box, other) for other in boxes)]
        boxes += [options_here[side] for side in free[:1]]
        sides.append((free or list(_SIDES))[0])
        labels.append(as_text(word) if free else "")
    return go.Scatter(
        x=table["x"],
        y=table["y"],
        mode="markers+text",
        text=labels,
        textposition=sides,
        textfont_size=15,
        hovertext=table["word"].map(as_text),
        hoverinfo="text",
        marker={"color": color, "size": 9},
        cliponaxis=False,
        **options,
    )


def _overlap(a: tuple[float, ...], b: tuple[float, ...]) -> bool:
    return abs(a[0] - b[0]) < a[2] + b[2] and abs(a[1] - b[1]) < a[3] + b[3]


def axes_figure(table: pd.DataFrame, across: tuple[str, str], up: tuple[str, str]) -> go.Figure:
    return new_figure(420, "← {}   ·   {} →".format(*across), "← {}   ·   {} →".format(*up)).add_trace(
        labelled_points(table)
    )


def restyle_figure(table: pd.DataFrame, word: str, like: str) -> go.Figure:
    """The first three candidates stand out."""
    colors = [STYLE if place < 3 else GREY for place in range(len(table))]
    points = labelled_points(table.rename(columns={"similarity": "x", "style": "y"}), colors)
    return new_figure(370, f"Means “{word}” →", f"Sounds like {like[:30]} →").add_trace(points)


def overlap_figure(spread: pd.DataFrame) -> go.Figure:
    """From the share of words that keep each number of neighbours, `between` two models and `within` two seeds."""
    figure = new_figure(330, f"Neighbours that a word keeps, of {len(spread) - 1}", "Share of words")
    for column, name, color, width in (
        ("within", "Between two seeds (noise)", GREY, 0.9),
        ("between", "Between the two models", MEANING, 0.5),
    ):
        if column in spread:
            figure.add_bar(
                x=spread.index, y=spread[column], name=name, width=width, marker_color=color, opacity=1.3 - width
            )
    return figure.update_layout(barmode="overlay", xaxis_dtick=1, yaxis_tickformat=".0%", showlegend=True)
