"""The Preprocessing page's study: its form, and the test texts behind its scores."""

import streamlit as st

from embedviz.api.inputs import corpus_choices
from embedviz.api.session import Session
from embedviz.catalogue.downloads import bytes_to_download
from embedviz.files.labelled import labelled_table
from embedviz.jobs.task import Together
from embedviz.papers.preprocessing.conditions import BASIC, NEGATION, PLACES
from embedviz.papers.preprocessing.corpora import LabelledCorpus
from embedviz.papers.preprocessing.details import Details, confusion, flipped, task_details
from embedviz.papers.preprocessing.figures import change_figure, confusion_figure
from embedviz.papers.preprocessing.options import (
    DEFAULT_CORPUS,
    METHOD_TITLES,
    TASK_TITLES,
    TASKS,
    WORD_LIMITS,
    PreprocessingOptions,
)
from embedviz.papers.preprocessing.view import PreprocessingView
from embedviz.store import names
from embedviz.studies.study import Outcome, Result, Study
from embedviz.widgets import controls
from embedviz.widgets.attachments import attachment_box
from embedviz.widgets.choosers import corpus_box, seeds_box
from embedviz.widgets.layout import chart, settings_popover
from embedviz.widgets.networks import can_train
from embedviz.widgets.saving import show_table
from embedviz.widgets.text import plain


def study_form(session: Session, view: PreprocessingView) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        tip = "\n\n".join(f"**{entry.title}**: {entry.about} {entry.credit}." for entry in TASKS.values())
        tasks = controls.multi_select("Tasks", "tasks", TASK_TITLES, view.task_names, help=tip, width=380)
        controls.segments("Conditions", "experiment", {"each": "Each step, and all", "all-but-one": "Also all but one"})
        tip = (
            "The linear one reads the mean of a text's word vectors. The LSTM, the paper's choice, is a small neural "
            "network that reads them in order. It is trained here, and takes longer."
        )
        controls.segments("Classifier", "classifier", {"linear": "Linear", "lstm": "LSTM"}, help=tip)
        with settings_popover():
            _settings(session)
        if size := bytes_to_download(*(TASKS[name] for name in tasks if name in TASKS)):
            st.caption(f"{size / 1e6:.1f} MB to download.")
    # It is not in the popover, because a table can come with a question about its columns.
    with st.expander("Your own labelled table", expanded=bool(view.tests), icon=":material/upload:", type="compact"):
        corpus = corpus_choices(session).get(view.corpus or DEFAULT_CORPUS)
        label, language = "A table of texts and their labels", corpus.language if corpus else "en"
        attachment_box(session, label, purpose="labelled", reader=labelled_table, language=language)
    if (view.method == "bert" or view.classifier == "lstm") and not can_train():
        st.stop()


def _settings(session: Session) -> None:
    left, right = st.columns(2)
    with left:
        corpus_box(session, DEFAULT_CORPUS)
        controls.select_box("Method", "method", METHOD_TITLES)
        tip = "On the corpus that the vectors learn from, on the texts that the classifier reads, or on both."
        controls.select_box("Where the steps run", "where", PLACES, help=tip)
    with right:
        imported = [each["name"] for each in names.model_records(session.workspace) if each["method"] == "imported"]
        tip = "To compare with vectors from elsewhere, import them on the Explore page first."
        controls.multi_select("Pretrained vectors", "pretrained", imported, help=tip, placeholder="None")
        controls.number_box("Most words to take from the corpus", "words", *WORD_LIMITS, step=500_000)
        seeds_box()


def changes_chart(
    session: Session, view: PreprocessingView, options: PreprocessingOptions, study: Study, _result: Result
) -> None:
    titles = [task.title for task in options.labelled_corpora()]
    if len(titles) > 1 or view.task not in (None, *titles):
        controls.select_box("Task to look into", "task", titles, width=260)
    if (task := _chosen_task(view, options)) is None:
        st.info(f"This study has no task {plain(view.task)}. Choose another to look into.")
        return
    details = _details(session, study, task)
    chart(change_figure(details.changes), "changes")
    st.caption(
        f"{plain(task.title)}: {len(details.samples[BASIC].terms):,} test texts, {options.seeds} seeds, 95% intervals. "
        "Blue is better than basic cleaning, orange worse, and grey within the noise.",
        help="F1 runs from 0 to 1, and is high when a label is seldom missed and seldom given wrongly. Basic cleaning "
        "removes markup, numbers and capitals.",
    )


def mistakes(
    session: Session, view: PreprocessingView, options: PreprocessingOptions, study: Study, _result: Result
) -> None:
    if (task := _chosen_task(view, options)) is None:
        return
    st.subheader("Where the classifier goes wrong", anchor=False)
    details = _details(session, study, task)
    conditions = list(details.changes["condition"])
    first = NEGATION if NEGATION in conditions else conditions[0]
    if (condition := controls.select_box("Condition", "condition", conditions, first, width=320)) not in conditions:
        st.info(f"This study has no condition {plain(condition)}. Choose another.")
        return
    texts = session.result(task)
    for column, name in zip(st.columns(2, gap="large"), (BASIC, condition), strict=True):
        with column:
            st.markdown(f"**{plain(name)}**: {details.known_shares[name]:.0%} of the tokens have a vector")
            chart(confusion_figure(confusion(details.samples[name], texts)), f"confusion {name == BASIC}")
    flips = flipped(details.samples[BASIC], details.samples[condition], texts)
    better, worse = ((flips["change"] == change).sum() for change in ("better", "worse"))
    st.markdown(f"**{len(flips):,} predictions flipped**: {better:,} for the better and {worse:,} for the worse.")
    titles = {"change": "Change", "true": "True label", "before": BASIC, "after": condition}
    narrow = {name: st.column_config.TextColumn(title, width=110) for name, title in titles.items()}
    show_table(flips, "flips", column_config={**narrow, "text": st.column_config.TextColumn("Text", width="large")})
    st.caption(
        f"{plain(task.title)}, the first seed. Another seed alone flips some. Double-click a text to read all of it."
    )


def _chosen_task(view: PreprocessingView, options: PreprocessingOptions) -> LabelledCorpus | None:
    return next((task for task in options.labelled_corpora() if view.task in (None, task.title)), None)


def _details(session: Session, study: Study, task: LabelledCorpus) -> Details:
    trials = Together(tuple(study.trials), "The predictions behind the scores")
    return _cached_details(trials.key, task.title, study, session.result(trials))


@st.cache_data(max_entries=16, show_spinner="Working out the changes")
def _cached_details(trials_key: str, task: str, _study: Study, _outcomes: list[Outcome]) -> Details:
    return task_details(_study, _outcomes, task)
