"""Verbs that lay a model's words out on a map."""

from typing import TYPE_CHECKING

import pandas as pd

from embedviz.analysis.model import Model
from embedviz.analysis.projection import check_map
from embedviz.api.inputs import model_named
from embedviz.api.session import Session
from embedviz.api.verb import verb
from embedviz.tasks.maps import DEFAULT_MAP_WORDS, WordMap, commonest

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


@verb
def map_table(
    session: Session,
    model: str | Model,
    words: int = DEFAULT_MAP_WORDS,
    part: str | None = None,
    projection: str = "umap",
    dimensions: int = 2,
) -> pd.DataFrame:
    """Where the most frequent words lie on a map.

    Args:
        model: A model, or its name.
        words: How many of the most frequent words.
        part: "style" or "meaning" (the default), for a model that has both.
        projection: "umap", "pca" or "tsne".
        dimensions: 2 or 3.

    Returns:
        A table of `word`, `x`, `y` and, in three dimensions, `z`. The most frequent word is first.

    Example:
        >>> table = embedviz.map_table(embedviz.train("wikipedia"), words=100, projection="pca")
        >>> len(table), table["word"][0]
        (100, 'the')
    """
    space = model_named(session, model).space(part)
    check_map(projection, dimensions, min(words, len(space)))
    rows = commonest(space, words)
    layout = session.result(WordMap(space, rows, projection, dimensions))
    return space.describe(rows, **dict(zip("xyz", layout.points.T, strict=False)))


@verb
def map(
    session: Session,
    model: str | Model,
    words: int = DEFAULT_MAP_WORDS,
    part: str | None = None,
    projection: str = "umap",
    dimensions: int = 2,
) -> "Figure":
    """Draws the map that `map_table` gives.

    Args:
        model: A model, or its name.
        words: How many of the most frequent words.
        part: "style" or "meaning" (the default), for a model that has both.
        projection: "umap", "pca" or "tsne".
        dimensions: 2 or 3.

    Returns:
        A Plotly figure.

    Example:
        >>> figure = embedviz.map(embedviz.train("wikipedia"), words=100, projection="pca")
        >>> figure.write_html("map.html")
    """
    from embedviz.figures.word_map import map_figure

    return map_figure(session.ask(map_table, model, words, part, projection, dimensions))
