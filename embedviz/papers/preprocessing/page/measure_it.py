"""The Preprocessing page's second tab: the study, and the test texts behind its scores."""

from dataclasses import replace
from typing import Any

import streamlit as st

from embedviz.api.code import study_code
from embedviz.catalogue.datasets import dataset, datasets
from embedviz.catalogue.downloads import bytes_to_download
from embedviz.files.labelled import labelled_table
from embedviz.papers.preprocessing import study as preprocessing
from embedviz.papers.preprocessing.details import Details, confusion, flipped, task_details
from embedviz.papers.preprocessing.figures import change_figure, confusion_figure
from embedviz.papers.preprocessing.labelled_corpora import LabelledTask
from embedviz.papers.preprocessing.study import BASIC, DEFAULT_CORPUS, DEFAULT_TASK, EMBEDDINGS, PLACES, Design
from embedviz.store import names
from embedviz.studies.study import Options, Study
from embedviz.tasks.corpora import catalogue_corpus, corpus_task
from embedviz.widgets.layout import chart
from embedviz.widgets.networks import can_train
from embedviz.widgets.saving import show_table
from embedviz.widgets.study_panel import corpus_box, seeds_box, study_panel, test_files
from embedviz.widgets.text import plain
from embedviz.widgets.waiting import require

_KEY = "preprocessing"
_EXPERIMENTS = {"each": "Each step, and all", "all-but-one": "Also all but one"}
_CLASSIFIERS = {"linear": "Linear", "lstm": "LSTM"}


def measure() -> None:
    options = _options()
    if not options.settings["tasks"] and not options.tests:
        st.info("Choose a task, or add a labelled table of your own under Settings.")
        return
    if (options.settings["methods"] == "bert" or options.settings["classifier"] == "lstm") and not can_train():
        return
    study, top = preprocessing.plan(options), st.container()
    if study_panel(study, study_code("preprocessing", options)) is None:
        return
    tasks = {task.title: task for task in preprocessing.labelled_tasks(options)}
    with top:
        title = st.selectbox("Task to look into", tasks, width=260) if len(tasks) > 1 else next(iter(tasks))
        details = _details(study.task.key, title, study)
        chart(change_figure(details.changes), "changes")
        st.caption(
            f"{plain(title)}: {len(details.samples[BASIC].terms):,} test texts, {options.seeds} seeds, 95% intervals. "
            "Blue is better than basic cleaning, orange worse, and grey within the noise.",
            help="F1 runs from 0 to 1, and is high when a label is seldom missed and seldom given wrongly. Basic cleaning "
            "removes markup, numbers and capitals.",
        )
    _mistakes(details, tasks[title])


def _options() -> Options:
    entries = {entry.name: entry for entry in datasets("labelled")}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        tasks = st.multiselect(
            "Tasks",
            entries,
            [DEFAULT_TASK],
            lambda name: entries[name].title,
            help="\n\n".join(f"**{entry.title}**: {entry.about} {entry.credit}." for entry in entries.values()),
            width=380,
            **_kept("tasks"),
        )
        experiment = st.segmented_control(
            "Conditions",
            _EXPERIMENTS,
            default="each",
            required=True,
            format_func=_EXPERIMENTS.__getitem__,
            **_kept("experiment"),
        )
        classifier = st.segmented_control(
            "Classifier",
            _CLASSIFIERS,
            default=Design.classifier,
            required=True,
            format_func=_CLASSIFIERS.__getitem__,
            help="The linear one reads the mean of a text's word vectors. The LSTM, the paper's choice, is a small neural "
            "network that reads them in order. It is trained here, and takes longer.",
            **_kept("classifier"),
        )
        with st.popover("Settings", icon=":material/tune:"):
            left, right = st.columns(2)
            with left:
                corpus = corpus_box(_KEY, catalogue_corpus(dataset(DEFAULT_CORPUS)))
                settings = {"tasks": tasks, "classifier": classifier, **_training_settings()}
            with right:
                seeds = seeds_box(_KEY)
                settings["pretrained"] = _pretrained_box()
                tests = test_files(_KEY, "Your own table of text and label", labelled_table, corpus.language)
        files = {file for name in tasks for file in entries[name].files}
        if size := bytes_to_download(replace(entries[DEFAULT_TASK], files=tuple(files))):
            st.caption(f"{size / 1e6:.1f} MB to download.")
    return Options(corpus, seeds, experiment, settings, tests)


def _training_settings() -> dict[str, object]:
    least = preprocessing.FEWEST_WORDS
    return {
        "words": st.number_input("Most words to take from it", least, None, Design.words, 500_000, **_kept("words")),
        "methods": st.selectbox("Method", EMBEDDINGS, format_func=EMBEDDINGS.__getitem__, **_kept("method")),
        "where": st.selectbox(
            "Where the steps run",
            PLACES,
            format_func=PLACES.__getitem__,
            help="On the corpus that the vectors learn from, on the texts that the classifier reads, or on both.",
            **_kept("where"),
        ),
    }


def _pretrained_box() -> list[str]:
    imported = [record["name"] for record in names.model_records() if record["method"] == "imported"]
    tip = "To compare with vectors from elsewhere, import them on the Explore page first."
    return st.multiselect("Pretrained vectors", imported, help=tip, placeholder="None", **_kept("pretrained"))


def _kept(name: str) -> dict[str, Any]:
    return {"key": f"{_KEY}_{name}", "bind": "query-params"}


@st.cache_data(max_entries=16, show_spinner="Working out the changes")
def _details(study_key: str, task: str, _study: Study) -> Details:
    return task_details(_study, task)


def _mistakes(details: Details, task: LabelledTask) -> None:
    st.subheader("Where the classifier goes wrong", anchor=False)
    conditions = list(details.changes["condition"])
    first = conditions.index("Negation") if "Negation" in conditions else 0
    condition = st.selectbox("Condition", conditions, first, width=320)
    texts, sample = require(corpus_task(task.texts)), details.samples[condition]
    for column, name in zip(st.columns(2, gap="large"), (BASIC, condition), strict=True):
        with column:
            st.markdown(f"**{plain(name)}**: {details.known_shares[name]:.0%} of the tokens have a vector")
            chart(confusion_figure(confusion(details.samples[name], texts)), f"confusion {name == BASIC}")
    flips = flipped(details.samples[BASIC], sample, texts)
    better, worse = ((flips["change"] == change).sum() for change in ("better", "worse"))
    st.markdown(f"**{len(flips):,} predictions flipped**: {better:,} for the better and {worse:,} for the worse.")
    titles = {"change": "Change", "true": "True label", "before": BASIC, "after": condition}
    narrow = {name: st.column_config.TextColumn(title, width=110) for name, title in titles.items()}
    show_table(flips, "flips", column_config={**narrow, "text": st.column_config.TextColumn("Text", width="large")})
    st.caption(
        f"{plain(task.title)}, the first seed. Another seed alone flips some. Double-click a text to read all of it."
    )
