"""Choosing a model or a corpus."""

import streamlit as st

from embedviz.analysis.model import Model
from embedviz.data.catalogue import dataset
from embedviz.ui.server import jobs
from embedviz.ui.text import plain
from embedviz.ui.waiting import require
from embedviz.workspace import names
from embedviz.workspace.corpora import CorpusRef, available_task, catalogue_corpus
from embedviz.workspace.examples import EXAMPLE_CORPUS, EXAMPLE_NAME, example_task


def model_names(method: str | None = None) -> list[str]:
    """The example first, then the user's models, newest first."""
    found = [
        record["name"]
        for record in names.model_records()
        if record["method"] == (method or record["method"]) != "damaged"
    ]
    return list(dict.fromkeys([EXAMPLE_NAME, *found]))


def model_box(method: str | None = None, width: int | None = None) -> str:
    """The name of the page's model, which is part of the address."""
    options = model_names(method)
    if (asked := st.query_params.get("model")) and asked not in options:
        kind = f"{method} model" if method else "model"
        st.toast(f"There is no {kind} named “{plain(asked)}”, so this is the example.", duration="long")
    return st.selectbox("Model", options, key="model", bind="query-params", width=width or "stretch")


def chosen_model(name: str) -> Model:
    """The page waits here if the name is the example's, and that is still to be trained."""
    if name != EXAMPLE_NAME:
        return names.open_model(name)
    model = require(example_task(example_corpus(EXAMPLE_CORPUS)))
    if names.model_keys().get(name) != model.key:
        names.give_name(name, model.key)
    return model


def example_corpus(name: str) -> CorpusRef:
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
