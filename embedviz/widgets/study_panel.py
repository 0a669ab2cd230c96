"""The panel that every study shares: a button, then the chart, the verdicts and the table."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st
from plotly.graph_objects import Figure

from embedviz.files.benchmarks import benchmark_table
from embedviz.catalogue.datasets import datasets
from embedviz.files.user_file import UserFile
from embedviz.files.tables import TableReader
from embedviz.files.vector_export import csv_bytes
from embedviz.studies.handout import handout
from embedviz.studies.chart import study_figure
from embedviz.studies.study import SEEDS, Result, Study
from embedviz.widgets.code import show_code
from embedviz.widgets.layout import chart, file_box
from embedviz.widgets.reading import table_file
from embedviz.widgets.saving import show_table
from embedviz.server.startup import jobs
from embedviz.widgets.text import duration, plain
from embedviz.widgets.waiting import result_of
from embedviz.store import workspace as people
from embedviz.tasks.corpora import CorpusRef, catalogue_corpus, user_corpora
from embedviz.jobs.scheduler import Job

BADGES = {
    "supported": ":blue-badge[:material/check: Supported]",
    "contradicted": ":orange-badge[:material/close: Contradicted]",
    "inconclusive": ":gray-badge[:material/question_mark: Inconclusive]",
}


def study_tabs(measure: Callable[[], None], *more: str) -> tuple[str, Any]:
    """The open tab's label and container. If that is "Measure it", it is filled here and the page ends."""
    labels = ["Try it", *more, "Measure it"]
    tabs = zip(labels, st.tabs(labels, key="tab", bind="query-params"), strict=True)
    label, tab = next((label, tab) for label, tab in tabs if tab.open)
    if label == labels[-1]:
        with tab:
            measure()
        st.stop()
    return label, tab


def seeds_box(key: str) -> int:
    tip = "Each condition is trained this many times, from different random starts."
    return st.number_input("Seeds", *SEEDS, SEEDS[0], help=tip, key=f"{key}_seeds", bind="query-params", width=140)


def corpus_box(key: str, default: CorpusRef, label: str = "Corpus", language: str | None = None) -> CorpusRef:
    """Any corpus of the catalogue, or one that was uploaded on the Train page."""
    refs = {
        ref.key: ref
        for ref in [default, *map(catalogue_corpus, datasets("corpus")), *user_corpora()]
        if language in (None, ref.language)
    }
    tip = "To use your own text, upload it on the Train page first."
    return refs[
        st.selectbox(
            label,
            refs,
            format_func=lambda each: refs[each].title,
            help=tip,
            key=f"{key} {label}".lower().replace(" ", "_"),
            bind="query-params",
            width=260,
        )
    ]


def test_files(
    key: str,
    label: str = "Your own word pairs or analogies",
    reader: TableReader = benchmark_table,
    language: str = "en",
) -> list[UserFile]:
    return [
        table_file(upload, reader, language)
        for upload in file_box(label, accept_multiple_files=True, key=f"{key} tests")
    ]


def study_panel(
    study: Study,
    code: str | None,
    figure: Callable[[Study, pd.DataFrame], Figure] = study_figure,
    legend: str = "Bars are 95% intervals, over both the seeds and the n test items. Any dotted line marks chance.",
) -> Result | None:
    task = study.task

    def so_far(job: Job[Any]) -> None:
        if job.partial:
            chart(figure(study, job.partial().summary), f"so far {task.key}", savable=False)

    job = jobs.find(task.key)
    # A run that someone else cancelled must not start again just because this page was opened.
    if not task.exists() and (job is None or (job.error and people.current() not in job.people)):
        with (offer := st.empty()).container():
            seconds = study.seconds_left(jobs.cores) + 2
            run = st.button(
                f"Run it (about {duration(5 * -(-seconds // 5))})",
                type="primary",
                icon=":material/play_arrow:",
                key=f"run {task.key}",
            )
            st.caption(f"{plain(study.about)} It goes on if you leave this page.")
            st.markdown("\n".join(["**The claims**\n", *(f"- {plain(claim.text)}" for claim in study.claims)]))
        if not run:
            return None
        offer.empty()
        jobs.start(task)
    if (result := result_of(task, so_far)) is None:
        return None
    verdicts(result.claims)
    chart(figure(study, result.summary), f"chart {task.key}")
    st.caption(
        f"{plain(study.about)} Means over {result.summary['seeds'].max()} seeds. {legend}",
        help="\n\n".join(
            f"**{plain(name)}**: {plain(metric.about)}" for name, metric in study.metrics.items() if metric.about
        )
        or None,
    )
    if (fold := st.expander("Every score", key="every score", on_change="rerun")).open:
        with fold:
            show_table(
                result.rows, "scores", column_config={"coverage": st.column_config.NumberColumn(format="percent")}
            )
    with st.container(horizontal=True):
        saves: dict[str, tuple[str, Callable[[], Any]]] = {
            "Download as CSV": ("scores.csv", lambda: csv_bytes(result.rows)),
            "Save a handout": ("handout.html", lambda: handout(study, result, figure)),
        }
        for label, (file_name, make) in saves.items():
            st.download_button(label, make, file_name, icon=":material/download:", on_click="ignore")
    if code:
        show_code(code)
    return result


def verdicts(claims: pd.DataFrame) -> None:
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
