"""The page of any paper: its claim, its own tabs, its lesson and its study."""

from functools import partial

import streamlit as st

from embedviz.api.session import Session
from embedviz.papers.verbs import study as run_study
from embedviz.server.frame import open_page
from embedviz.studies.paper import LESSON, MEASURE_IT, Paper, PaperView
from embedviz.widgets import controls
from embedviz.widgets.choosers import seeds_box
from embedviz.widgets.layout import heading
from embedviz.widgets.lesson_panel import lesson_panel
from embedviz.widgets.study_panel import study_panel


def paper_page(paper: Paper) -> st.Page:
    return st.Page(partial(_show, paper), title=paper.label, icon=paper.icon, url_path=paper.name)


def _show(paper: Paper) -> None:
    with open_page(paper.name, paper.view) as (session, view):
        heading(paper.title, f"{paper.finding} ({paper.citation}).")
        own_tabs = paper.panels().tabs
        label, tab = controls.tabs("tab", [*own_tabs, *([LESSON] if paper.lesson else []), MEASURE_IT])
        with tab:
            if label in own_tabs:
                own_tabs[label](session, view)
            elif label == LESSON and paper.lesson:
                lesson_panel(session, view, paper, paper.lesson)
            else:
                _measure(session, view, paper)


def _measure(session: Session, view: PaperView, paper: Paper) -> None:
    panels = paper.panels()
    if panels.study_form:
        panels.study_form(session, view)
    else:
        seeds_box()
    keywords = view.study_options(session)
    with st.container(horizontal=True, vertical_alignment="center"):
        options, study = paper.planned(session, keywords)
        if view.all_data or len(options.data) < len(options.optional_data()):
            controls.toggle("Download and use every test set", "all_data")
    keywords |= options.settled()
    lead = st.container()
    ask = partial(session.ask_if_ready, run_study, paper.name, **keywords)
    if result := study_panel(session, study, ask, paper.figure, paper.legend):
        if panels.study_lead:
            with lead:
                panels.study_lead(session, view, options, study, result)
        if panels.study_details:
            panels.study_details(session, view, options, study, result)
