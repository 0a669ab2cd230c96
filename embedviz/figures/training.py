"""How training went."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from embedviz.figures.theme import new_figure
from embedviz.palette import MEANING


def loss_figure(losses: list[float], done: float = 1.0) -> go.Figure:
    """`done` is the share of training that the losses cover."""
    curve = pd.Series(losses, index=np.linspace(0, done, len(losses) + 1)[1:])
    figure = new_figure(220, "Share of training done", "Loss")
    figure.add_scatter(
        x=curve.index, y=curve, mode="lines", line_color=MEANING, hovertemplate="%{y:.3f}<extra></extra>"
    )
    return figure.update_xaxes(range=[0, 1], tickformat=".0%").update_layout(margin_t=10)
