"""The interactive map. Its points stay in the browser, so a new word costs only its highlight."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
import streamlit as st

from embedviz.analysis.projection import NEIGHBORHOOD, PROJECTIONS, Layout, place
from embedviz.analysis.space import Space
from embedviz.api.session import Session
from embedviz.figures.theme import OTHER, category_colors
from embedviz.keys import digest
from embedviz.palette import GREY, MEANING
from embedviz.tasks.common_map import CommonMap
from embedviz.tasks.maps import WordMap
from embedviz.widgets.layout import component
from embedviz.widgets.words import go_to_picked


@dataclass(frozen=True)
class Coloring:
    key: str = ""  # identifies the labels and colours in the cache
    labels: Sequence[str] | np.ndarray | None = None  # one for each point
    colors: Mapping[str, str] = field(default_factory=dict)
    captions: bool = False  # write each label on the map, in place of a legend


class Picture(NamedTuple):
    key: str  # the zoom is kept while this stays the same
    space: Space
    rows: np.ndarray
    points: np.ndarray
    frame: np.ndarray | None = None  # the points to fit the view to, if not its own


@st.cache_resource(max_entries=32, show_spinner=False)
def _source_colors(key: str, _space: Space) -> dict[str, str]:
    sources = _space.vocabulary.sources
    return category_colors(sources.labels(np.arange(len(_space)))) if sources else {}


def source_colors(space: Space) -> dict[str, str]:
    return _source_colors(space.key, space)


def by_source(space: Space, rows: np.ndarray) -> Coloring:
    sources = space.vocabulary.sources
    return Coloring("source", sources.labels(rows), source_colors(space)) if sources else Coloring()


def projected_map(
    session: Session,
    space: Space,
    rows: np.ndarray,
    marked: Sequence[int],
    coloring: Coloring,
    key: str,
    method: str = "umap",
    dimensions: int = 2,
    accent: str = MEANING,
    height: int = 460,
    on_lasso: Callable[[np.ndarray], None] | None = None,
) -> None:
    picture_slot = st.container()
    layout_key, layout = best_layout(session, WordMap(space, rows, method, dimensions))
    with picture_slot:
        word_map(Picture(layout_key, space, rows, layout.points), marked, coloring, key, accent, height, on_lasso)


def best_layout(session: Session, task: WordMap | CommonMap) -> tuple[str, Layout]:
    """A layout and its key, under a caption. PCA stands in while a slower projection is at work."""
    name = PROJECTIONS[task.projection]
    if (layout := session.result_if_ready(task)) is None:
        task, name = replace(task, projection="pca"), f"Until {name} is ready, a PCA"
        layout = session.scheduler.run(task, session.workspace)
    st.caption(
        f"{name} of {len(layout.points):,} words. It keeps {layout.kept:.0%} of true neighbours together.",
        help=f"A flat picture cannot keep every distance. For up to 500 evenly spaced words, this is the share of the "
        f"{NEIGHBORHOOD} nearest words in the picture that are also among the {NEIGHBORHOOD} nearest in the vectors. "
        "A hollow dot is a word that is not on the map, placed among the words nearest to it.",
    )
    return task.key, layout


def word_map(
    picture: Picture,
    marked: Sequence[int],
    coloring: Coloring,
    key: str,
    accent: str = MEANING,
    height: int = 460,
    on_lasso: Callable[[np.ndarray], None] | None = None,
) -> None:
    """`marked` are rows of the space: the word first, then its neighbours."""
    points_key = digest([picture.key, coloring.key])
    data = {
        "points": points_key,
        "frame": picture.key,
        "marks": _marks(picture, marked),
        "accent": accent,
        "height": height,
        "lasso": on_lasso is not None,
    }

    def lassoed() -> None:
        if on_lasso and (positions := st.session_state.get(key, {}).get("lassoed")):
            on_lasso(picture.rows[positions])

    with st.container(gap=None):
        # An element of its own, which Streamlit does not send again while it is unchanged.
        component("map_points")(key=f"{key}_points", data=_points_json(points_key, picture, coloring))
        widget = component("word_map", "map_labels", "map_figure", "saving")
        widget(key=key, data=data, on_picked_change=lambda: go_to_picked(key), on_lassoed_change=lassoed)


def _marks(picture: Picture, marked: Sequence[int]) -> list[dict[str, object]]:
    space, marks = picture.space, []
    positions = [np.flatnonzero(picture.rows == row) for row in marked]
    absent = [row for row, found in zip(marked, positions, strict=True) if not len(found)]
    placed = iter(place(space.unit_at(absent), space.unit_at(picture.rows), picture.points) if absent else [])
    for row, found in zip(marked, positions, strict=True):
        point = picture.points[found[0]] if len(found) else next(placed)
        marks.append({"word": space.words[row], "point": point.tolist(), "placed": not len(found)})
    return marks


def _captions(points: np.ndarray, labels: np.ndarray) -> list[dict[str, object]]:
    """Each label, at the median of its points."""
    return [
        {"text": label, "point": np.median(points[labels == label], axis=0).tolist()}
        for label in dict.fromkeys(labels.tolist())
    ]


@st.cache_resource(max_entries=16, show_spinner=False)
def _points_json(key: str, _picture: Picture, _coloring: Coloring) -> dict[str, str]:
    colors = dict(_coloring.colors) or {"": GREY}
    positions = {label: position for position, label in enumerate(colors)}
    labels = [""] * len(_picture.rows) if _coloring.labels is None else _coloring.labels
    frame = _picture.points if _picture.frame is None else _picture.frame
    # The view leaves out a few outliers, which would squeeze all the other words into a corner.
    outlier_share = 0.002 if len(frame) > 500 else 0
    points = {
        "ranges": np.quantile(frame, [outlier_share, 1 - outlier_share], axis=0).T.tolist(),
        "words": [_picture.space.words[row] for row in _picture.rows.tolist()],
        "axes": _picture.points.T.astype(float).round(4).tolist(),
        "groups": [positions.get(label, positions.get(OTHER, 0)) for label in labels],
        "legend": list(colors.items()),
        "captions": _captions(_picture.points, np.asarray(labels)) if _coloring.captions else [],
    }
    return {"key": key, "json": json.dumps(points, separators=(",", ":"))}
