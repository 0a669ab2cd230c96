"""The Explore page's neighbours and map."""

from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from embedviz.analysis.comparison import seed_agreement
from embedviz.analysis.model import Model
from embedviz.analysis.projection import MAX_MAP_WORDS, PROJECTIONS
from embedviz.analysis.space import Space
from embedviz.api.code import Name, call, script
from embedviz.figures.theme import category_colors
from embedviz.palette import CATEGORIES, MEANING, PART_COLORS, SEQUENTIAL
from embedviz.tasks.common_map import seed_tasks
from embedviz.tasks.comparison import Chosen
from embedviz.tasks.maps import DEFAULT_MAP_WORDS, cluster_task, commonest
from embedviz.widgets.code import show_code
from embedviz.widgets.waiting import result_of
from embedviz.widgets.word_map import Coloring, by_source, projected_map
from embedviz.widgets.words import RARE_COUNT, WordColumn, word_columns

_NEIGHBORHOOD_WORDS = 200
_AROUND, _LASSOED = "Around the word", "Your lasso"


def accent(chosen: Chosen) -> str:
    return PART_COLORS.get(chosen.part or "", MEANING)


def unseen_word(model: Model, query: str) -> bool:
    """Lists the neighbours of a word that only cbow-char can give a vector."""
    if model.vocabulary.get(query) is not None or model.spelled_vector(query) is None:
        return False
    note = "The model never learned this word, so its vector comes from its letters."
    word_columns([WordColumn(f"Nearest to “{query}”", note, MEANING, model.neighbors(query))], "neighbors", counts=True)
    show_code(script({"model": model}, call("neighbors", Name("model"), query)))
    return True


def neighbor_list(chosen: Chosen, word: str) -> list[int]:
    """Returns the rows of the word and its neighbours."""
    space, slot = chosen.space, st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        count = st.segmented_control(
            "How many",
            [10, 25, 50],
            default=10,
            required=True,
            label_visibility="collapsed",
            key="how_many",
            bind="query-params",
        )
        tip = "Trains the same recipe with two more seeds. A neighbour that all three list is no accident."
        check = chosen.model.recipe and st.toggle(
            "Check with 3 seeds", help=tip, key="check_seeds", bind="query-params"
        )
    table = space.neighbors(word, count)
    models = {"model": chosen.model}
    if check:
        twins = [result_of(task) for task in seed_tasks(chosen.model)]
        if all(twins):
            others = [chosen._replace(model=twin).space for twin in twins if twin]
            models |= {f"seed_{twin.recipe.seed}": twin for twin in twins if twin and twin.recipe}
            table["tag"] = [f"{votes} of 3 seeds" for votes in seed_agreement(word, list(table["word"]), others)]
    row, counts = space.vocabulary.find(word), space.vocabulary.counts
    note = f"Among {len(space):,} words, by cosine."
    if counts is not None:
        note += f" Its count is {counts[row]:,}; under {RARE_COUNT} is rare."
    with slot:
        word_columns([WordColumn(f"Nearest to “{word}”", note, accent(chosen), table)], "neighbors", counts=True)
    show_code(script(models, *(call("neighbors", Name(name), word, part=chosen.part, top=count) for name in models)))
    return [row, *table.index]


def map_panel(chosen: Chosen, marked: list[int]) -> None:
    space, lassos = chosen.space, st.session_state.setdefault("lassos", {})
    sizes = {min(size, len(space)) for size in (1000, 3000, DEFAULT_MAP_WORDS, 25_000, MAX_MAP_WORDS)}
    scopes = {f"{size:,} words": size for size in sorted(sizes)}
    colorings = [*["Source"] * bool(space.vocabulary.sources), "Cluster", "Frequency", *space.vocabulary.columns]
    compact: dict[str, Any] = {"label_visibility": "collapsed", "bind": "query-params"}
    with st.container(horizontal=True):
        options = [*scopes, _AROUND, *[_LASSOED] * (space.key in lassos)]
        default = options.index(f"{min(DEFAULT_MAP_WORDS, len(space)):,} words")
        scope = st.selectbox("Words on the map", options, default, key="words", width=175, **compact)
        method = st.segmented_control(
            "Projection",
            PROJECTIONS,
            default="umap",
            required=True,
            format_func=PROJECTIONS.__getitem__,
            key="projection",
            **compact,
        )
        dimensions = st.segmented_control(
            "Dimensions", [2, 3], default=2, required=True, format_func="{}D".format, key="dimensions", **compact
        )
        color_by = st.selectbox(
            "Colour", colorings, format_func="Colour: {}".format, key="colour", width=185, **compact
        )
    if scope == _LASSOED:
        rows = lassos[space.key]
    elif scope == _AROUND and marked:
        rows = np.sort([marked[0], *space.neighbor_rows(np.array(marked[:1]), _NEIGHBORHOOD_WORDS)[0]])
    else:
        rows = commonest(space, scopes.get(scope, DEFAULT_MAP_WORDS))

    def lassoed(selection: np.ndarray) -> None:
        lassos[space.key], st.session_state["words"] = selection, _LASSOED

    slot = st.container()
    coloring = _coloring(space, rows, color_by)
    with slot:
        projected_map(space, rows, marked, coloring, "map", method, dimensions, accent(chosen), 400, lassoed)
    if scope in scopes:
        options_given = {"words": len(rows), "part": chosen.part, "projection": method, "dimensions": dimensions}
        show_code(script({"model": chosen.model}, call("map_table", Name("model"), **options_given)))


def _coloring(space: Space, rows: np.ndarray, kind: str) -> Coloring:
    if kind in space.vocabulary.columns:
        values = pd.Series(space.vocabulary.columns[kind]).iloc[rows]
        numbers = pd.to_numeric(values, errors="coerce")
        if numbers.notna().all() and numbers.nunique() > len(CATEGORIES):
            return _banded(f"column {kind}", numbers, "")
        return Coloring(f"column {kind}", list(values), category_colors(values))
    if kind == "Source":
        return by_source(space, rows)
    if kind == "Frequency":
        counts = space.vocabulary.counts
        return (
            _banded(kind, pd.Series(rows + 1), "rank ")
            if counts is None
            else _banded(kind, pd.Series(counts[rows]), "count ")
        )
    if (labels := result_of(cluster_task(space, rows))) is None:
        return Coloring()
    return Coloring(kind, labels, dict(zip(dict.fromkeys(labels), cycle(CATEGORIES))), captions=True)


def _banded(key: str, values: pd.Series, prefix: str) -> Coloring:
    """Up to five bands with about as many words each."""
    bands = values.groupby(np.ceil(values.rank(method="max", pct=True) * len(SEQUENTIAL)))
    names = bands.apply(lambda band: f"{prefix}{band.min():,.6g} to {band.max():,.7g}")
    return Coloring(key, names.iloc[bands.ngroup()].to_numpy(), dict(zip(names, SEQUENTIAL, strict=False)))
