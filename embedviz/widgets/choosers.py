"""Choosing models, and waiting for those that are examples or came by a link."""

import streamlit as st

from embedviz.analysis.model import Model
from embedviz.catalogue.datasets import dataset
from embedviz.errors import UserError
from embedviz.server.startup import jobs
from embedviz.widgets.text import plain
from embedviz.widgets.waiting import require, result_of
from embedviz.store import names
from embedviz.tasks.corpora import CorpusRef, available_task, catalogue_corpus
from embedviz.tasks.examples import EXAMPLE_CORPUS, EXAMPLES, JAPANESE_EXAMPLE, example_task, japanese_corpus
from embedviz.tasks.links import Linked, link_text, read_link
from embedviz.store.models import model_task

_MOST_LINKED = 4


def model_methods() -> dict[str, str]:
    """The examples, whether trained yet or not, and then the user's models, newest first."""
    stored = {record["name"]: record["method"] for record in names.model_records() if record["method"] != "damaged"}
    _choose_linked_instead()
    linked = {name: link.recipe.method for name, link in _linked().items()}
    return {name: settings["method"] for name, settings in EXAMPLES.items()} | stored | linked


def _linked() -> dict[str, Linked]:
    """The models that the address named when the visit began and the workspace lacks, by the names they will have."""
    if "linked" not in st.session_state:
        st.session_state["linked"] = {}
        for text in st.query_params.get_all("recipe")[:_MOST_LINKED]:
            try:
                link = read_link(text)
            except UserError as error:
                st.toast(plain(error), duration="long")
                continue
            name = names.free_name(link.name, link.recipe.key)
            if name not in names.model_keys():
                st.session_state["linked"][name] = link
            if name != link.name:
                st.session_state.setdefault("clashes", {})[link.name] = name
    return st.session_state["linked"]


def _choose_linked_instead() -> None:
    """Where other models have a link's names. A page's first run takes its choices from the address, so this is its second."""
    renamed = {
        taken + part: name + part
        for taken, name in st.session_state.pop("choose_instead", {}).items()
        for part in ("", " (style)", " (meaning)")
    }
    if renamed and (name := st.session_state.get("model")):
        st.session_state["model"] = renamed.get(name, name)
    if renamed and (labels := st.session_state.get("models")):
        st.session_state["models"] = [renamed.get(label, label) for label in labels]


def model_box(method: str | None = None, width: int | None = None) -> str:
    """The name of the page's model, which is part of the address."""
    options = [name for name, its in model_methods().items() if method in (None, its)]
    if (asked := st.query_params.get("model")) and asked not in options:
        kind = f"{method} model" if method else "model"
        st.toast(f"There is no {kind} named “{plain(asked)}”, so this is the example.", duration="long")
    return st.selectbox("Model", options, key="model", bind="query-params", width=width or "stretch")


def chosen_models(*chosen: str) -> list[Model]:
    """The page waits here for any that is still to be trained, and the address gets their recipes."""
    if clashes := st.session_state.pop("clashes", None):
        st.session_state["choose_instead"] = clashes
        st.rerun()
    if examples := [name for name in dict.fromkeys(chosen) if name in EXAMPLES]:
        corpora = dict.fromkeys(examples, example_corpus()) if examples != [JAPANESE_EXAMPLE] else {}
        corpora[JAPANESE_EXAMPLE] = japanese_corpus()
        trained = [result_of(example_task(name, corpora[name])) for name in examples]
        for name, model in zip(examples, trained, strict=True):
            if model is None:
                st.stop()
            if names.model_keys().get(name) != model.key:
                names.give_name(name, model.key)
    for name in [name for name in dict.fromkeys(chosen) if name in _linked()]:
        names.give_name(name, require(model_task(*_linked()[name][1:])).key)
        del _linked()[name]
    models = [names.open_model(name) for name in chosen]
    own = {name: model.recipe for name, model in zip(chosen, models, strict=True) if name not in EXAMPLES}
    recipes = [text for name, recipe in own.items() if (text := link_text(name, recipe))]
    if recipes != st.query_params.get_all("recipe"):
        if recipes:
            st.query_params["recipe"] = recipes
        else:
            del st.query_params["recipe"]
    return models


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
