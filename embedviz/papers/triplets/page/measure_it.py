"""The Triplets page's study: the heat map, the margins and the worst failures."""

from dataclasses import replace

import pandas as pd
import streamlit as st
from embedviz.papers.triplets.page_encoders import encoder_boxes, ready_transformer, with_networks

from embedviz.api.code import study_code
from embedviz.catalogue.datasets import dataset
from embedviz.papers.triplets import study as triplets
from embedviz.papers.triplets.entailment import COLUMNS, entailment_table
from embedviz.papers.triplets.figures import accuracy_figure, margin_figure
from embedviz.papers.triplets.networks import CHECKS, INFERSENT, Planned, chosen
from embedviz.papers.triplets.sentences import TRIPLET_COLUMNS, sentence_table
from embedviz.papers.triplets.triplet_tests import COSINES
from embedviz.studies.study import Options, Study
from embedviz.widgets.choosers import example_corpus
from embedviz.widgets.layout import chart, file_box
from embedviz.widgets.reading import table_file
from embedviz.widgets.saving import show_table
from embedviz.widgets.study_panel import corpus_box, seeds_box, study_panel, test_files
from embedviz.widgets.waiting import result_of

_OWN_FILES = "files"
_LEGEND = "Each cell is the share of triplets passed, with its 95% interval over both the seeds and the n triplets."


def measure() -> None:
    default, *others = triplets.EXPERIMENTS
    titles = {
        default: "Model-written sentences",
        **{name: dataset(name).title for name in others},
        _OWN_FILES: "Your own",
    }
    controls = st.container(horizontal=True)
    source = controls.segmented_control(
        "Sentences",
        titles,
        default=default,
        required=True,
        format_func=titles.__getitem__,
        label_visibility="collapsed",
        key="sentences",
        bind="query-params",
    )
    example = example_corpus()
    with controls.popover("Settings", icon=":material/tune:"):
        model, name = encoder_boxes()
        options = Options(corpus_box("triplets", example, language="en"), seeds_box("triplets"), model=model)
        if INFERSENT in chosen(options := with_networks(options)):
            upload = file_box(f"Your own pairs for InferSent, with the columns {', '.join(COLUMNS)}")
            options.settings["pairs"] = table_file(upload, entailment_table) if upload else None
    if source != _OWN_FILES:
        options = replace(options, experiment=source)
    elif files := test_files(
        "triplets", f"A sentence a line, or a table with the columns {', '.join(TRIPLET_COLUMNS)}", sentence_table
    ):
        options = replace(options, tests=files)
    else:
        return
    transformer, on_its_way = ready_transformer(name)
    if on_its_way:
        return
    options = replace(options, transformer=transformer)
    study = triplets.plan(options)
    if study_panel(study, study_code("triplets", options), accuracy_figure, _LEGEND) is None:
        return
    _held_out(options)
    if (scored := result_of(triplets.scored_triplets_task(options))) is not None and len(scored):
        _closer_look(study, scored)


def _held_out(options: Options) -> None:
    for family in triplets.families(options):
        if (
            isinstance(family.source, Planned)
            and (trained := result_of(family.source.network))
            and len(trained.held_out)
        ):
            name, (own, baseline) = family.names[0], pd.DataFrame(trained.held_out).mean()
            st.caption(
                f"Under the first seed, **{name}** had {trained.facts['pairs']:,} pairs of sentences to learn from. It "
                f"{CHECKS[name]} {own:.0%} of the time, against a baseline of {baseline:.0%} (n = {len(trained.held_out):,})."
            )


@st.fragment
def _closer_look(study: Study, scored: pd.DataFrame) -> None:
    st.subheader("How close were the calls?", anchor=False)
    scored = scored[scored["test"] == st.selectbox("Test", scored["test"].unique(), width=300)]
    left, right = st.columns([3, 2], vertical_alignment="center")
    with left:
        chart(margin_figure(study, scored), "margins")
    means = scored.groupby("encoder", sort=False)[list(COSINES)].mean()
    with right:
        show_table(means.rename_axis("Mean cosines").astype(float).round(3), "cosines", hide_index=False)
    st.caption("A point is a triplet, under the first seed. The margin is the lead of the pair that should be closest.")

    st.subheader("The worst failures", anchor=False)
    encoders = list(means.index)
    own = scored[scored["encoder"] == st.selectbox("Encoder", encoders, len(encoders) - 1, width=300)]
    failures = own[own["margin"] <= 0].sort_values("margin")
    st.caption(f"{len(failures):,} of {len(own):,} triplets fail, {(own['margin'] == 0).sum():,} of them by a tie.")
    if len(failures):
        numbers = {name: st.column_config.NumberColumn(format="%.3f") for name in ("margin", *COSINES)}
        show_table(
            failures[["margin", *TRIPLET_COLUMNS, *COSINES]],
            "failures",
            column_config=numbers | dict(zip(TRIPLET_COLUMNS, ("S", "S+", "S*"), strict=True)),
        )
