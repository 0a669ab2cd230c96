"""The panel that every study shares: a button, then the verdicts, the chart and the table."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st
from plotly.graph_objects import Figure

from embedviz.api.session import Session
from embedviz.files.vector_export import csv_bytes
from embedviz.jobs.job import Job
from embedviz.studies.chart import LEGEND, study_figure
from embedviz.studies.handout import handout
from embedviz.studies.study import Result, Study, StudyRun
from embedviz.widgets.code import show_code
from embedviz.widgets.layout import chart
from embedviz.widgets.saving import show_table
from embedviz.widgets.text import duration, plain
from embedviz.widgets.waiting import start

BADGES = {
    "supported": ":blue-badge[:material/check: Supported]",
    "contradicted": ":orange-badge[:material/close: Contradicted]",
    "inconclusive": ":gray-badge[:material/question_mark: Inconclusive]",
}
StudyFigure = Callable[[Study, pd.DataFrame], Figure]


def study_panel(
    session: Session,
    study: Study,
    ask: Callable[[], Result | None],
    figure: StudyFigure = study_figure,
    legend: str = LEGEND,
) -> Result | None:
    """`ask` calls the verb that runs this study, through `session.ask_if_ready`. It is called only after a click."""
    run, workspace = StudyRun(study), session.workspace
    job = session.scheduler.find(run, workspace)
    # A run that someone else cancelled must not start again just because this page was opened.
    if not run.is_stored(workspace) and (job is None or (job.error and workspace.person not in job.people)):
        _offer(session, run)
        result = None
    elif (result := ask()) is None:
        if job and not job.future.done():
            _so_far(job, study, figure)
    else:
        _show(study, result, figure, legend)
        show_code(session, "study")
    return result


def _offer(session: Session, run: StudyRun) -> None:
    seconds = run.seconds_left(session.workspace, session.scheduler.cores) + 2
    label = f"Run it (about {duration(5 * -(-seconds // 5))})"
    st.button(
        label, f"run {run.key}", on_click=start, args=(session, run), type="primary", icon=":material/play_arrow:"
    )
    st.caption(f"{plain(run.study.about)} It goes on if you leave this page.")
    st.markdown("\n".join(["**The claims**\n", *(f"- {plain(claim.text)}" for claim in run.study.claims)]))


@st.fragment(run_every=1)
def _so_far(job: Job[Any], study: Study, figure: StudyFigure) -> None:
    if job.partial:
        chart(figure(study, job.partial().summary), f"so far {job.task.key}", savable=False)


def _show(study: Study, result: Result, figure: StudyFigure, legend: str) -> None:
    _verdicts(result.claims)
    chart(figure(study, result.summary), "study chart")
    metrics = (f"**{plain(name)}**: {plain(metric.about)}" for name, metric in study.metrics.items() if metric.about)
    st.caption(
        f"{plain(study.about)} Means over {result.summary['seeds'].max()} seeds. {legend}",
        help="\n\n".join(metrics) or None,
    )
    if (fold := st.expander("Every score", key="every score", on_change="rerun")).open:
        with fold:
            percent = st.column_config.NumberColumn(format="percent")
            show_table(result.rows, "scores", column_config={"coverage": percent})
    with st.container(horizontal=True):
        download = partial(st.download_button, icon=":material/download:", on_click="ignore")
        download("Download as CSV", partial(csv_bytes, result.rows), "scores.csv")
        download("Save a handout", partial(handout, study, result, figure), "handout.html")


def _verdicts(claims: pd.DataFrame) -> None:
    tested, untested = claims[claims["estimate"].notna()], claims[claims["estimate"].isna()]
    if len(tested):
        rows = (
            f"| {plain(claim.claim)} | {BADGES[claim.verdict]} | **{claim.estimate:+.3f}** "
            f"({claim.low:+.3f} to {claim.high:+.3f}) :small[{plain(claim.note)}] |"
            for claim in tested.itertuples()
        )
        st.markdown("\n".join(["| Claim | Verdict | Evidence, with its 95% interval |", "|---|---|---|", *rows]))
    if len(untested):
        with st.expander(f"Claims that this run does not test ({len(untested)})", type="compact"):
            st.markdown("\n".join(f"- {plain(each.claim)} :gray[{plain(each.note)}]" for each in untested.itertuples()))
