"""The Compare page's panels."""

import numpy as np
import pandas as pd
import streamlit as st

from embedviz.analysis.comparison import SMALLEST_GAP, Comparison, recipe_differences
from embedviz.analysis.space import UnknownWord
from embedviz.api.session import Session
from embedviz.api.words import neighbors
from embedviz.catalogue.downloads import at_hand
from embedviz.figures.exploring import overlap_figure
from embedviz.palette import MEANING, MODEL_COLORS
from embedviz.server.compare.view import Compared, CompareView
from embedviz.tasks.common_map import CommonMap
from embedviz.tasks.comparison import NeighborComparison
from embedviz.tasks.evaluation import benchmark_entries
from embedviz.widgets import controls
from embedviz.widgets.code import show_code
from embedviz.widgets.layout import chart
from embedviz.widgets.saving import show_table
from embedviz.widgets.text import plain
from embedviz.widgets.word_map import Picture, best_layout, by_source, word_map
from embedviz.widgets.words import WordColumn, known_word, word_buttons, word_columns


def linked_neighbors(session: Session, compared: Compared, query: str) -> str | None:
    """Returns the word as the first model that has it spells it."""
    vocabularies = [each.model.vocabulary for each in compared.values()]
    knowing = next((each for each in vocabularies if each.get(query) is not None), vocabularies[0])
    if (word := known_word(knowing, query)) is None:
        return None
    columns = []
    for (label, each), color in zip(compared.items(), MODEL_COLORS, strict=False):
        try:
            columns.append(WordColumn(label, "", color, session.ask(neighbors, each.model, word, part=each.part)))
        except UnknownWord as unknown:
            columns.append(WordColumn(label, "", color, pd.DataFrame(), unknown.reason))
    word_columns(columns, "compared", linked=True)
    return word


def verdicts(session: Session, view: CompareView, compared: Compared) -> dict[str, Comparison]:
    """Judges the first space against each of the others. Returns those comparisons that are done, by label."""
    (_, first), *others = compared.items()
    done = {}
    for label, other in others:
        slot = st.container()  # the verb's notice, which says why there is no verdict, goes under it
        if (table := view.verdict(session, first, other)) is not None:
            done[label] = session.result(NeighborComparison.of(session.workspace, first, other))
            with slot:
                _verdict(table.iloc[0], done[label].neighbors, f"{plain(label)}: " if len(others) > 1 else "")
    return done


def _verdict(row: pd.Series, count: int, prefix: str) -> None:
    kept = f"A word keeps {row['overlap'] * count:.1f} of its {count} neighbours"
    noise = f"{kept}, against {row['seed_overlap'] * count:.1f} when only the seed changes."
    match row["verdict"]:
        case "different":
            st.success(f"{prefix}**Different, beyond the noise.** {noise}", icon=":material/difference:")
        case "no different":
            st.info(f"{prefix}**No different from a change of seed.** {noise}", icon=":material/equal:")
        case _:
            st.info(f"{prefix}**The noise is unknown.** {kept}.", icon=":material/help:")


def noise_panel(compared: Compared, done: dict[str, Comparison]) -> None:
    _, *others = compared
    label = (
        controls.select_box("The first model against", "against", others, width=350) if len(others) > 1 else others[0]
    )
    if label not in others:
        st.info(f"“{plain(label)}” is not among the other models. Choose one that is.")
        return
    if (comparison := done.get(label)) is None:
        st.caption("This appears when the comparison above is ready.")
        return
    left, right = st.columns([3, 2], gap="large")
    with left:
        chart(overlap_figure(comparison.spread()), "overlap")
    if comparison.verdict == "noise unknown":
        left.caption(f"Over the {len(comparison.words):,} most frequent shared words.")
        right.markdown(
            "No words are singled out, since chance alone would fill such a list. "
            "For a verdict, compare two models that were trained here on the same text."
        )
        return
    left.caption(
        f"Over the {len(comparison.words):,} most frequent shared words, with two seeds of each model.",
        help=f"The mean gap is {comparison.gaps.mean():.1%} ± {comparison.margin:.1%} of a word's neighbours. Models "
        f"count as different when it exceeds both that margin and {SMALLEST_GAP:.0%}.",
    )
    with right:
        if comparison.verdict == "no different":
            st.markdown("No words are singled out, since any such list would be chance.")
            return
        word_buttons("The words that changed most, for their frequency", comparison.changed_words(24), "changed")
        st.caption("Each loses more neighbours than a change of seed explains, and more than words as frequent do.")


def common_maps(session: Session, view: CompareView, compared: Compared, word: str | None) -> None:
    task = CommonMap(tuple(each.space for each in compared.values()))
    words, columns = task.words, st.columns(len(compared))
    key, layout = best_layout(session, task)
    shares = zip(compared, task.spaces, np.split(layout.points, len(compared)), strict=True)
    for n, (label, space, points) in enumerate(shares):
        rows = space.vocabulary.rows(words)
        row = space.vocabulary.get(word) if word else None
        marked = [] if row is None else [row, *space.neighbor_rows(np.array([row]), 10)[0]]
        with columns[n]:
            st.markdown(f"**{plain(label)}**")
            picture = Picture(f"{key} {n}", space, rows, points, layout.points)
            word_map(picture, marked, by_source(space, rows), f"common_{n}", MODEL_COLORS[n])
    st.caption(
        f"The {len(words):,} most frequent shared words. The models are rotated onto the first and laid out together. "
        "A word that sits elsewhere has other neighbours there, which can be chance."
    )
    view.ask_for_map(session, compared)
    show_code(session, "maps")


def settings_and_scores(session: Session, view: CompareView, compared: Compared) -> None:
    st.markdown("**What differs**")
    differences = recipe_differences({label: each.model for label, each in compared.items()})
    if differences.empty:
        st.caption("Nothing: they come from one recipe.")
    else:
        show_table(differences.rename(index=lambda name: name.replace("_", " ")), "differences", hide_index=False)
    st.markdown("**Benchmarks, on the words that all share**")
    first = next(iter(compared.values()))
    if missing := [entry.title for entry in benchmark_entries(first.model.vocabulary.language) if not at_hand(entry)]:
        controls.toggle(f"Download {len(missing)} more", "more", help=", ".join(missing))
    if not view.benchmarks(session, first):
        st.caption("There is no benchmark at hand for this language.")
    elif (scores := view.scores(session, compared)) is not None:
        _score_table(scores)
        show_code(session, "scores")


def _score_table(scores: pd.DataFrame) -> None:
    tests = scores.drop_duplicates("benchmark").set_index("benchmark")
    covered = tests["covered"].map("{:,}".format) + tests["items"].map(" of {:,}".format)
    table = pd.DataFrame({"Measure": tests["measure"], "Covered": covered})
    for label, own in scores.groupby("model", sort=False):
        # The space keeps a model that is named "Measure" from replacing that column.
        table[f"{label} "] = own.set_index("benchmark")["score"]
    bar = st.column_config.ProgressColumn(format="%.3f", min_value=0, max_value=1, color=MEANING)
    bars = dict.fromkeys(table.columns[2:], bar)
    show_table(table, "benchmarks", hide_index=False, column_config=bars, height="content")
    st.caption("Spearman ρ is how well cosines rank word pairs as people do: 1 is perfect, 0 is chance. One seed each.")
