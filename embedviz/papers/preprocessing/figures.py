"""What preprocessing does to a corpus and to a classifier."""

import pandas as pd
import plotly.graph_objects as go

from embedviz.figures.theme import as_text, new_figure
from embedviz.palette import GREY, MEANING, STYLE


def shrinkage_figure(labels: list[str], sizes: pd.Series, title: str, color: str) -> go.Figure:
    figure = new_figure(75 + 30 * len(sizes), title)
    original_size = max(sizes.iloc[0], 1)
    notes = [f"{size:,} ({size / original_size:.0%})" for size in sizes]
    figure.add_bar(
        x=sizes, y=labels, orientation="h", marker_color=color, text=notes, textposition="outside", hoverinfo="skip"
    )
    figure.update_xaxes(range=[0, 1.45 * max(sizes.max(), 1)], showticklabels=False, side="top")
    return figure.update_yaxes(autorange="reversed")


def change_figure(changes: pd.DataFrame) -> go.Figure:
    figure = new_figure(95 + 25 * len(changes), "Change in weighted F1 from basic cleaning")
    rows = list(changes.itertuples())
    figure.add_scatter(
        x=changes["estimate"],
        y=[as_text(row.condition) for row in rows],
        error_x={"array": changes["high"] - changes["estimate"], "thickness": 1.5, "width": 4, "color": GREY},
        mode="markers",
        marker={"size": 12, "color": [_change_color(row.low, row.high) for row in rows]},
        hovertext=[f"{row.estimate:+.3f} ({row.low:+.3f} to {row.high:+.3f})" for row in rows],
        hoverinfo="text",
    )
    figure.add_vline(0, line={"color": GREY, "width": 1})
    return figure.update_yaxes(autorange="reversed").update_xaxes(showgrid=True).update_layout(margin_t=5)


def _change_color(low: float, high: float) -> str:
    """An interval that includes zero is grey."""
    if low > 0:
        return MEANING
    return STYLE if high < 0 else GREY


def confusion_figure(table: pd.DataFrame) -> go.Figure:
    """Shaded by each cell's share of its row."""
    figure = new_figure(130 + 36 * max(len(table), 4), "Predicted", "True label")
    figure.add_heatmap(
        z=table.div(table.sum(axis=1).clip(lower=1), axis=0),
        x=list(map(as_text, table.columns)),
        y=list(map(as_text, table.index)),
        text=table,
        texttemplate="%{text:,}",
        colorscale=["#EEF5FB", MEANING],
        zmin=0,
        zmax=1,
        showscale=False,
        hoverinfo="skip",
        xgap=2,
        ygap=2,
    )
    return figure.update_xaxes(type="category").update_yaxes(type="category", autorange="reversed")
