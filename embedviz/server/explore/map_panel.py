"""The Explore page's map, with its controls."""

from itertools import cycle

import numpy as np
import pandas as pd
import streamlit as st

from embedviz.analysis.projection import PROJECTIONS
from embedviz.analysis.space import Space
from embedviz.api.session import Session
from embedviz.figures.theme import category_colors
from embedviz.palette import CATEGORIES, SEQUENTIAL
from embedviz.server.explore.lasso import lasso_rows, lasso_text
from embedviz.server.explore.neighbor_list import accent
from embedviz.server.explore.view import AROUND, LASSOED, MAP_SIZES, ExploreView
from embedviz.tasks.comparison import Chosen
from embedviz.tasks.maps import DEFAULT_MAP_WORDS, Clusters, commonest
from embedviz.widgets import controls
from embedviz.widgets.address import change_view
from embedviz.widgets.code import show_code
from embedviz.widgets.text import plain
from embedviz.widgets.word_map import Coloring, by_source, projected_map

_NEIGHBORHOOD_WORDS = 200
_COLOUR = "Colour: "


def map_panel(session: Session, view: ExploreView, chosen: Chosen, marked: list[int]) -> None:
    space = chosen.space
    with st.container(horizontal=True):
        controls.select_box("Words on the map", "words", _scopes(view, space), label_visibility="collapsed", width=175)
        controls.segments("Projection", "projection", PROJECTIONS.values(), label_visibility="collapsed")
        controls.segments("Dimensions", "dimensions", ["2D", "3D"], label_visibility="collapsed")
        choices = [_COLOUR + kind for kind in _colorings(space)]
        colour = controls.select_box("Colour", "colour", choices, label_visibility="collapsed", width=185)
    with st.container():
        rows = _mapped_rows(session, view, space, marked)

    def lassoed(selection: np.ndarray) -> None:
        change_view(words=LASSOED, lasso=lasso_text(space, selection))

    slot = st.container()
    coloring = _coloring(session, space, rows, colour.removeprefix(_COLOUR))
    with slot:
        projected_map(session, space, rows, marked, coloring, "map", *view.layout, accent(chosen), 400, lassoed)
    if view.words in MAP_SIZES:
        view.ask_for_map(session, chosen)
        show_code(session, "map")


def _scopes(view: ExploreView, space: Space) -> dict[str, str]:
    """Of the sizes that hold every word, only one is offered: the view's own, or else the smallest."""
    scopes = {label: label for label, size in MAP_SIZES.items() if size < len(space)}
    if whole := [label for label in MAP_SIZES if label not in scopes]:
        scopes[view.words if view.words in whole else whole[0]] = f"All {len(space):,} words"
    scopes[AROUND] = AROUND
    if lasso_rows(space, view.lasso) is not None:
        scopes[LASSOED] = LASSOED
    return scopes


def _mapped_rows(session: Session, view: ExploreView, space: Space, marked: list[int]) -> np.ndarray:
    if view.words in MAP_SIZES:
        return commonest(space, MAP_SIZES[view.words])
    if view.words == AROUND:
        if marked:
            return np.sort([marked[0], *space.neighbor_rows(np.array(marked[:1]), _NEIGHBORHOOD_WORDS)[0]])
        reason = "There is no word to map around"
    elif view.words == LASSOED:
        if (rows := lasso_rows(space, view.lasso)) is not None:
            return rows
        reason = "The lasso was drawn on other vectors, or is missing from the address"
    else:
        reason = f"There is no map of “{view.words[:60]}”"
    session.notice(f"{reason}, so this map has the commonest words.")
    return commonest(space, DEFAULT_MAP_WORDS)


def _colorings(space: Space) -> list[str]:
    kinds = ["Cluster", "Frequency", *space.vocabulary.columns]
    return ["Source", *kinds] if space.vocabulary.sources else kinds


def _coloring(session: Session, space: Space, rows: np.ndarray, kind: str) -> Coloring:
    if kind not in _colorings(space):
        st.info(f"These vectors cannot be coloured by “{plain(kind)}”. Choose another colour.")
        return Coloring()
    if kind in space.vocabulary.columns:
        values = pd.Series(space.vocabulary.columns[kind]).iloc[rows]
        numbers = pd.to_numeric(values, errors="coerce")
        if numbers.notna().all() and numbers.nunique() > len(CATEGORIES):
            return _banded(f"column {kind}", numbers, "")
        return Coloring(f"column {kind}", list(values), category_colors(values))
    if kind == "Source":
        return by_source(space, rows)
    if kind == "Frequency":
        if (counts := space.vocabulary.counts) is None:
            return _banded(kind, pd.Series(rows + 1), "rank ")
        return _banded(kind, pd.Series(counts[rows]), "count ")
    if (labels := session.result_if_ready(Clusters(space, rows))) is None:
        return Coloring()
    return Coloring(kind, labels, dict(zip(dict.fromkeys(labels), cycle(CATEGORIES))), captions=True)


def _banded(key: str, values: pd.Series, prefix: str) -> Coloring:
    """Up to five bands with about as many words each."""
    bands = values.groupby(np.ceil(values.rank(method="max", pct=True) * len(SEQUENTIAL)))
    names = bands.apply(lambda band: f"{prefix}{band.min():,.6g} to {band.max():,.7g}")
    return Coloring(key, names.iloc[bands.ngroup()].to_numpy(), dict(zip(names, SEQUENTIAL, strict=False)))
