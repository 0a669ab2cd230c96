"""The Compare page's panels."""

from itertools import cycle

import numpy as np
import pandas as pd
import streamlit as st

from embedviz.analysis.comparison import SMALLEST_GAP, Comparison, recipe_differences
from embedviz.analysis.space import Space, UnknownWord
from embedviz.api.code import Name, call, script
from embedviz.figures.exploring import overlap_figure
from embedviz.palette import MEANING, MODEL_COLORS
from embedviz.tasks.common_map import joint_key, joint_space
from embedviz.tasks.comparison import (
    Chosen,
    benchmark_entries,
    benchmarks_at_hand,
    comparison_task,
    evaluation_task,
    no_verdict_reason,
)
from embedviz.tasks.examples import COMPARED_EXAMPLES
from embedviz.training.methods import parts_of
from embedviz.widgets.choosers import chosen_models, model_methods
from embedviz.widgets.code import show_code
from embedviz.widgets.layout import chart
from embedviz.widgets.saving import show_table
from embedviz.widgets.text import plain
from embedviz.widgets.waiting import result_of
from embedviz.widgets.word_map import Picture, best_layout, by_source, word_map
from embedviz.widgets.words import WordColumn, word_buttons, word_columns

_MOST_MODELS = 4
_VARIABLES = ("first", "second", "third", "fourth")


def space_options() -> dict[str, tuple[str, str | None]]:
    """A label for each Space of each model."""
    return {
        f"{name} ({part})" if part else name: (name, part)
        for name, method in model_methods().items()
        for part in parts_of(method)[::-1] or (None,)
    }


def space_box() -> list[str]:
    options = space_options()
    if made := st.session_state.pop("made_models", None):
        st.session_state["maker_open"] = False
        st.session_state["models"] = [label for label in made if label in options]
    default = list(COMPARED_EXAMPLES)
    return st.multiselect("Models", options, default, key="models", bind="query-params", max_selections=_MOST_MODELS)


def chosen_spaces(labels: list[str]) -> dict[str, Chosen]:
    options = space_options()
    models = chosen_models(*(options[label][0] for label in labels))
    return {label: Chosen(model, options[label][1]) for label, model in zip(labels, models, strict=True)}


def linked_neighbors(chosen: dict[str, Chosen], word: str) -> None:
    columns = []
    for (label, each), color in zip(chosen.items(), cycle(MODEL_COLORS)):
        try:
            columns.append(WordColumn(label, "", color, each.space.neighbors(word)))
        except UnknownWord as unknown:
            columns.append(WordColumn(label, "", color, pd.DataFrame(), unknown.reason))
    word_columns(columns, "compared", linked=True)


def variables(chosen: dict[str, Chosen]) -> dict[str, Chosen]:
    """By their names in the code that is shown."""
    return dict(zip(_VARIABLES, chosen.values(), strict=False))


def comparison_code(chosen: dict[str, Chosen], word: str | None) -> None:
    named = variables(chosen)
    first, *others = named
    calls: list[str] = [
        call("neighbors", Name(name), word, part=each.part)
        for name, each in named.items()
        if word and each.model.vocabulary.get(word) is not None
    ]
    for other in others:
        parts = [named[name].part for name in (first, other)]
        if None in parts or parts[0] == parts[1]:  # `compare` takes one part for both
            calls.append(call("compare", Name(first), Name(other), part=parts[0] or parts[1]) + ".T")
    show_code(
        script({name: each.model for name, each in named.items()}, *calls), "Show the code of the lists and the verdict"
    )


def _show_joint_call(chosen: dict[str, Chosen], verb: str, **options: object) -> None:
    named, parts = variables(chosen), [each.part for each in chosen.values()]
    joint = call(verb, *map(Name, named), parts=parts if any(parts) else None, **options)
    show_code(script({name: each.model for name, each in named.items()}, joint))


def comparisons(chosen: dict[str, Chosen]) -> dict[str, Comparison]:
    """The first space against each of the others, with the verdicts."""
    (_, first), *others = chosen.items()
    done = {}
    for label, other in others:
        if comparison := result_of(comparison_task(first, other)):
            done[label] = comparison
            prefix = f"{plain(label)}: " if len(others) > 1 else ""
            _verdict(comparison, prefix, no_verdict_reason(first.model, other.model))
    return done


def _verdict(comparison: Comparison, prefix: str, reason: str | None) -> None:
    count = comparison.neighbors
    kept = f"A word keeps {comparison.overlap * count:.1f} of its {count} neighbours"
    noise = f"{kept}, against {comparison.noise_overlap * count:.1f} when only the seed changes."
    match comparison.verdict:
        case "different":
            st.success(f"{prefix}**Different, beyond the noise.** {noise}", icon=":material/difference:")
        case "no different":
            st.info(f"{prefix}**No different from a change of seed.** {noise}", icon=":material/equal:")
        case _:
            st.info(f"{prefix}**No verdict.** {reason} {kept}.", icon=":material/help:")


def noise_panel(done: dict[str, Comparison]) -> None:
    if not done:
        st.caption("This appears when the comparison above is ready.")
        return
    comparison = done[
        st.selectbox("The first model against", done, width=350, key="against", bind="query-params")
        if len(done) > 1
        else next(iter(done))
    ]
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
    with left:
        st.caption(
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


@st.cache_resource(max_entries=4, show_spinner=False)
def _joint_space(key: str, _spaces: list[Space]) -> Space:
    return joint_space(_spaces)


def common_maps(chosen: dict[str, Chosen], word: str | None) -> None:
    spaces = [each.space for each in chosen.values()]
    joint = _joint_space(joint_key(spaces), spaces)
    words = joint.words[: len(joint) // len(spaces)]
    columns = st.columns(len(spaces))
    key, layout = best_layout(joint, np.arange(len(joint)), "umap", 2, "joint")
    for n, (label, space, points) in enumerate(zip(chosen, spaces, np.split(layout.points, len(spaces)), strict=True)):
        rows, row = space.vocabulary.rows(words), space.vocabulary.get(word) if word else None
        marked = [] if row is None else [row, *space.neighbor_rows(np.array([row]), 10)[0]]
        with columns[n]:
            st.markdown(f"**{plain(label)}**")
            word_map(
                Picture(f"{key} {n}", space, rows, points, layout.points),
                marked,
                by_source(space, rows),
                f"common_{n}",
                MODEL_COLORS[n],
            )
    st.caption(
        f"The {len(words):,} most frequent shared words. The models are rotated onto the first and laid out together. "
        "A word that sits elsewhere has other neighbours there, which can be chance."
    )
    _show_joint_call(chosen, "common_map")


def settings_and_scores(chosen: dict[str, Chosen]) -> None:
    st.markdown("**What differs**")
    differences = recipe_differences({label: each.model for label, each in chosen.items()})
    if differences.empty:
        st.caption("Nothing: they come from one recipe.")
    else:
        show_table(differences.rename(index=lambda name: name.replace("_", " ")), "differences", hide_index=False)
    language = next(iter(chosen.values())).model.vocabulary.language
    everything, at_hand = benchmark_entries(language), benchmarks_at_hand(language)
    st.markdown("**Benchmarks, on the words that all share**")
    missing = [entry.title for entry in everything if entry not in at_hand]
    entries = (
        everything
        if missing
        and st.toggle(f"Download {len(missing)} more", help=", ".join(missing), key="more", bind="query-params")
        else at_hand
    )
    if not entries:
        st.caption("There is no benchmark at hand for this language.")
    elif (
        scores := result_of(evaluation_task({label: each.space for label, each in chosen.items()}, entries))
    ) is not None:
        table = scores.drop_duplicates("benchmark").set_index("benchmark")
        table = pd.DataFrame(
            {
                "Measure": table["measure"],
                "Covered": table["covered"].map("{:,}".format) + table["items"].map(" of {:,}".format),
            }
        )
        for label, own in scores.groupby("model", sort=False):
            table[f"{label} "] = own.set_index("benchmark")["score"]
        bar = st.column_config.ProgressColumn(format="%.3f", min_value=0, max_value=1, color=MEANING)
        show_table(
            table, "benchmarks", hide_index=False, column_config=dict.fromkeys(table.columns[2:], bar), height="content"
        )
        st.caption(
            "Spearman ρ is how well cosines rank word pairs as people do: 1 is perfect, 0 is chance. One seed each."
        )
        _show_joint_call(chosen, "evaluate_together", labels=list(chosen), benchmarks=[entry.name for entry in entries])
