"""The Triplets page's study: its controls, the margins and the worst failures."""

import pandas as pd
import streamlit as st

from embedviz.api.session import Session
from embedviz.catalogue.datasets import dataset
from embedviz.papers.triplets.families import families
from embedviz.papers.triplets.figures import margin_figure
from embedviz.papers.triplets.networks import HELD_OUT_TESTS
from embedviz.papers.triplets.options import TripletOptions, transformer_download
from embedviz.papers.triplets.page.encoders import check_encoders, encoder_boxes, retry_button
from embedviz.papers.triplets.sentences import TRIPLET_COLUMNS, sentence_table
from embedviz.papers.triplets.study import scored_triplets
from embedviz.papers.triplets.triplet_tests import COSINES
from embedviz.papers.triplets.view import OWN_FILES, TripletView
from embedviz.studies.study import Result, Study
from embedviz.widgets import controls
from embedviz.widgets.attachments import attachment_box
from embedviz.widgets.choosers import seeds_box
from embedviz.widgets.layout import chart, settings_popover
from embedviz.widgets.saving import show_table
from embedviz.widgets.text import plain


def study_form(session: Session, view: TripletView) -> None:
    catalogue = {name: dataset(name).title for name in ("sick", "msr-paraphrase")}
    titles = {"model-written": "Model-written sentences", **catalogue, OWN_FILES: "Your own"}
    with st.container(horizontal=True):
        controls.segments("Sentences", "sentences", titles, label_visibility="collapsed")
        with settings_popover():
            seeds_box()
            encoder_boxes(session, view)
        retry_button(session, view)
    if view.sentences == OWN_FILES:
        label = f"A sentence a line, or a table with the columns {', '.join(TRIPLET_COLUMNS)}"
        attachment_box(session, label, purpose="triplets", reader=sentence_table)
        if not view.tests:
            st.stop()
    check_encoders(session, view)
    if name := view.transformer.strip():
        session.result(transformer_download(session, name))  # if it came later, it would make this another study


def study_details(session: Session, _view: TripletView, options: TripletOptions, study: Study, _result: Result) -> None:
    _held_out(session, options)
    if not len(scored := scored_triplets(session, options)):
        return
    st.subheader("How close were the calls?", anchor=False)
    test = controls.select_box("Test", "inspected_test", list(scored["test"].unique()), width=300)
    if not len(scored := scored[scored["test"] == test]):
        st.info(f"This study has no triplets for {plain(test)}. Choose another test.")
        return
    _margins(study, scored)
    _failures(scored)


def _held_out(session: Session, options: TripletOptions) -> None:
    for family in families(options):
        if family.network and len((trained := session.result(family.network)).held_out):
            name, (own, baseline) = family.names[0], pd.DataFrame(trained.held_out).mean()
            st.caption(
                f"Under the first seed, **{name}** had {trained.facts['pairs']:,} pairs of sentences to learn from. It "
                f"{HELD_OUT_TESTS[name]} {own:.0%} of the time, against a baseline of {baseline:.0%} "
                f"(n = {len(trained.held_out):,})."
            )


def _margins(study: Study, scored: pd.DataFrame) -> None:
    left, right = st.columns([3, 2], vertical_alignment="center")
    with left:
        chart(margin_figure(study, scored), "margins")
    means = scored.groupby("encoder", sort=False)[list(COSINES)].mean()
    with right:
        show_table(means.rename_axis("Mean cosines").astype(float).round(3), "cosines", hide_index=False)
    st.caption("A point is a triplet, under the first seed. The margin is the lead of the pair that should be closest.")


def _failures(scored: pd.DataFrame) -> None:
    st.subheader("The worst failures", anchor=False)
    encoders = list(scored["encoder"].unique())
    encoder = controls.select_box("Encoder", "inspected_encoder", encoders, encoders[-1], width=300)
    if not len(own := scored[scored["encoder"] == encoder]):
        st.info(f"This study has no scores for {plain(encoder)} on this test. Choose another encoder.")
        return
    failures = own[own["margin"] <= 0].sort_values("margin")
    st.caption(f"{len(failures):,} of {len(own):,} triplets fail, {(own['margin'] == 0).sum():,} of them by a tie.")
    if len(failures):
        numbers = {name: st.column_config.NumberColumn(format="%.3f") for name in ("margin", *COSINES)}
        titles = dict(zip(TRIPLET_COLUMNS, ("S", "S+", "S*"), strict=True))
        show_table(failures[["margin", *TRIPLET_COLUMNS, *COSINES]], "failures", column_config=numbers | titles)
