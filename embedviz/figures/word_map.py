"""A map of words as a Plotly figure, for files and notebooks."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from embedviz.figures.theme import OTHER, as_text, category_colors, new_figure
from embedviz.palette import MEANING

_LABEL_GRID = (12, 22)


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
        # The commonest word in every other cell of a grid, so that labels do not pile up.
        across, down = (pd.cut(table[axis], cells, labels=False) for axis, cells in zip("xy", _LABEL_GRID, strict=True))
        labelled = table[~pd.concat([across, down], axis=1).duplicated() & np.equal((across + down) % 2, 0)]
        notes = [
            {"x": x, "y": y, "text": as_text(word), "showarrow": False}
            for word, x, y in labelled[["word", *axes]].to_numpy()
        ]
        figure.update_layout(annotations=notes)
    return figure.update_xaxes(visible=False).update_yaxes(visible=False).update_layout(legend_itemsizing="constant")
