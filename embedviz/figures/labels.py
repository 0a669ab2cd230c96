"""Placing words beside their points so that they do not overprint, which Plotly does not do."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from embedviz.figures.theme import as_text
from embedviz.palette import MEANING

# Plotly's names for the sides of a point, and their directions.
_AROUND = {"top center": (0, 1), "bottom center": (0, -1), "middle right": (1, 0), "middle left": (-1, 0)}
CENTERED = {"middle center": (0, 0)}
_FIRST_WIDE_CHARACTER = "\u2e80"  # Chinese, Japanese and Korean characters are about twice as wide.
_DOT_RADIUS = 3


def label_sides(
    table: pd.DataFrame, plot_size: tuple[int, int], sides: Mapping[str, tuple[int, int]] = _AROUND, padding: int = 0
) -> list[str | None]:
    """For each row of word, x and y in turn, the first side that is free, or None. Sizes are in pixels."""
    positions = table[["x", "y"]].astype(float)
    pixels = ((positions - positions.min()) / (positions.max() - positions.min())).fillna(0).to_numpy() * plot_size
    # A box is its centre, half its width and half its height. A centred label may cover dots.
    dots = [] if sides == CENTERED else [(x, y, _DOT_RADIUS, _DOT_RADIUS) for x, y in pixels]
    taken = np.reshape(dots, (-1, 4))
    chosen: list[str | None] = []
    for pixel, word in zip(pixels, table["word"], strict=True):
        half_width = 2 + sum(4 if character < _FIRST_WIDE_CHARACTER else 7.5 for character in word)
        half_size = np.array([half_width, 8]) + padding
        for side, direction in sides.items():
            centre = pixel + (half_size + 2 * _DOT_RADIUS) * direction
            if not (abs(taken[:, :2] - centre) < taken[:, 2:] + half_size).all(axis=1).any():
                taken = np.vstack([taken, [*centre, *half_size]])
                chosen.append(side)
                break
        else:
            chosen.append(None)
    return chosen


def labelled_points(
    table: pd.DataFrame, color: str | list[str] = MEANING, plot_width: int = 560, **options: object
) -> go.Scatter:
    """From word, x and y. A word that has no room shows only on hover."""
    sides, words = label_sides(table, (plot_width, 300)), table["word"].map(as_text)
    return go.Scatter(
        x=table["x"],
        y=table["y"],
        mode="markers+text",
        text=[word if side else "" for word, side in zip(words, sides, strict=True)],
        textposition=[side or "top center" for side in sides],
        textfont_size=15,
        hovertext=words,
        hoverinfo="text",
        marker={"color": color, "size": 9},
        cliponaxis=False,
        **options,
    )
