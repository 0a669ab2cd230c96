"""The start page's cards: one for each publication, and one for each tool."""

import streamlit as st

from embedviz.api.session import Session
from embedviz.papers.registry import PAPERS
from embedviz.server.paper_page import paper_page
from embedviz.server.tools import TOOLS
from embedviz.studies.paper import LESSON, MEASURE_IT, Paper
from embedviz.studies.study import Result
from embedviz.widgets.study_panel import BADGES
from embedviz.widgets.text import plain


def paper_cards(session: Session) -> None:
    for paper in PAPERS.values():
        if paper.on_card_of is None:
            with st.container(border=True, key=f"card_{paper.name}", gap="xsmall"):
                _card(session, paper, [other for other in PAPERS.values() if other.on_card_of == paper.name])


def tool_cards() -> None:
    for column, tool in zip(st.columns(len(TOOLS), border=True), TOOLS, strict=True):
        with column.container(gap=None, key=f"ways_{tool.name}"):
            st.page_link(f"pages/{tool.name}.py")
            st.markdown(tool.about)


def _card(session: Session, paper: Paper, companions: list[Paper]) -> None:
    if paper.picture:
        st.image(paper.picture.read_text(encoding="utf-8"), width="stretch")
    st.markdown(f"**{paper.title}**  \n:small[:gray[{paper.citation}]]")
    study, result = paper.default_run(session)
    st.markdown(plain(study.claim(paper.headline).text))
    page = paper_page(paper)
    if result is None:
        with st.container(gap="xsmall", key=f"ways_to_measure_{paper.name}"):
            st.markdown(":gray-badge[Not run yet]")
            st.page_link(page, label=MEASURE_IT, icon="", query_params={"tab": MEASURE_IT})
    else:
        _verdict(result.verdict(paper.headline), [result, *(other.default_run(session)[1] for other in companions)])
    with st.container(horizontal=True, gap="xxsmall", key=f"ways_{paper.name}"):
        if paper.lesson:
            st.page_link(page, label=LESSON, icon="", query_params={"tab": LESSON})
        st.page_link(page, label=paper.card_link, icon="")
        for other in companions:
            st.page_link(paper_page(other), label=other.card_link, icon="")


def _verdict(headline: str, results: list[Result | None]) -> None:
    tested = [each for result in results if result for each in result.claims.dropna(subset="estimate")["verdict"]]
    st.markdown(
        f"{BADGES[headline]}  \n:small[:gray[{tested.count('supported')} of {len(tested)} tested claims hold.]]"
    )
