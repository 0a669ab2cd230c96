"""Choosing models, and waiting for the examples among them."""

import streamlit as st

from embedviz.analysis.model import Model
from embedviz.data.catalogue import dataset
from embedviz.ui.server import jobs
from embedviz.ui.text import plain
from embedviz.ui.waiting import require, result_of
from embedviz.workspace import names
from embedviz.workspace.corpora import CorpusRef, available_task, catalogue_corpus
from embedviz.workspace.examples import EXAMPLE_CORPUS, EXAMPLES, JAPANESE_EXAMPLE, example_task, japanese_corpus


def model_methods() -> dict[str, str]:
    """The examples, whether trained yet or not, and then the user's models, newest first."""
    stored = {record["name"]: record["method"] for record in names.model_records() if record["method"] != "damaged"}
    return {name: settings["method"] for name, settings in EXAMPLES.items()} | stored


def model_box(method: str | None = None, width: int | None = None) -> str:
    """The name of the page's model, which is part of the address."""
    options = [name for name, its in model_methods().items() if method in (None, its)]
    if (asked := st.query_params.get("model")) and asked not in options:
        kind = f"{method} model" if method else "model"
        st.toast(f"There is no {kind} named “{plain(asked)}”, so this is the example.", duration="long")
    return st.selectbox("Model", options, key="model", bind="query-params", width=width or "stretch")


def chosen_models(*chosen: str) -> list[Model]:
    """The page waits here for any example that is still to be trained."""
    if examples := [name for name in dict.fromkeys(chosen) if name in EXAMPLES]:
        corpora = dict.fromkeys(examples, example_corpus()) if examples != [JAPANESE_EXAMPLE] else {}
        corpora[JAPANESE_EXAMPLE] = japanese_corpus()
        trained = [result_of(example_task(name, corpora[name])) for name in examples]
        for name, model in zip(examples, trained, strict=True):
            if model is None:
                st.stop()
            if names.model_keys().get(name) != model.key:
                names.give_name(name, model.key)
    return [names.open_model(name) for name in chosen]


def example_corpus(name: str = EXAMPLE_CORPUS) -> CorpusRef:
    """A catalogue corpus, or the nearest thing to it that can be had. The page waits here for the download."""
    task = available_task(wanted := dataset(name))
    available = require(task)
    if available.failures:
        summary = f"Some text could not be downloaded, so the example uses {available.dataset.title} instead of {wanted.title}."
        with st.expander(summary, icon=":material/cloud_off:"):
            for failure in available.failures:
                st.caption(plain(failure))
            st.button("Try the download again", on_click=jobs.forget, args=(task.key,))
    return catalogue_corpus(available.dataset)
