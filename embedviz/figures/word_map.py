"""A map of words as a Plotly figure, for files and notebooks."""

import pandas as pd
import plotly.graph_objects as go

from embedviz.figures.labels import CENTERED, label_sides
from embedviz.figures.theme import OTHER, as_text, category_colors, new_figure
from embedviz.palette import MEANING

_LABEL_CANDIDATES = 3000
_PLOT_SIZE = (800, 400)  # in pixels, as in a notebook


def map_figure(table: pd.DataFrame) -> go.Figure:
    """From the columns word, x and y, and z and source where they exist. The most frequent words come first."""
    figure = new_figure(None)
    axes = [axis for axis in "xyz" if axis in table]
    trace = go.Scatter3d if "z" in table else go.Scattergl
    groups = table["source"] if "source" in table else pd.Series("", table.index)
    colors = category_colors(groups) if "source" in table else {"": MEANING}
    for label, color in colors.items():
        points = table[groups.where(groups.isin(colors), OTHER) == label]
        figure.add_trace(
            trace(
                **{axis: points[axis] for axis in axes},
                mode="markers",
                name=as_text(label),
                showlegend=bool(label),
                marker={"color": color, "size": 3 if "z" in table else 5, "opacity": 0.7},
                hovertext=points["word"].map(as_text),
                hoverinfo="text",
            )
        )
    if "z" not in table:
        candidates = table.head(_LABEL_CANDIDATES)
        sides = label_sides(candidates, _PLOT_SIZE, CENTERED, padding=6)
        annotations = [
            {"x": row.x, "y": row.y, "text": as_text(row.word), "showarrow": False}
            for row, side in zip(candidates.itertuples(), sides, strict=True)
            if side
        ]
        figure.update_layout(annotations=annotations)
    return figure.update_xaxes(visible=False).update_yaxes(visible=False).update_layout(legend_itemsizing="constant")
