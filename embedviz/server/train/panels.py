"""The Train page's panels: the corpus, the settings, the jobs and the models."""

from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from embedviz.catalogue.datasets import datasets
from embedviz.catalogue.downloads import bytes_to_download
from embedviz.errors import UserError, listing
from embedviz.figures.training import loss_figure
from embedviz.jobs.scheduler import Job
from embedviz.server.startup import jobs
from embedviz.server.train.uploads import uploaded_corpus
from embedviz.store import names, uploads
from embedviz.store import workspace as people
from embedviz.store.models import model_task
from embedviz.tasks.corpora import CorpusRef, catalogue_corpus, preprocessed_task, user_corpora
from embedviz.tasks.examples import FIRST_CORPUS
from embedviz.training.methods import DEFAULT_METHOD, METHODS
from embedviz.training.recipe import Recipe, changed, make_recipe
from embedviz.training.vocabulary import checked_vocabulary_size
from embedviz.widgets.layout import chart
from embedviz.widgets.saving import show_table
from embedviz.widgets.settings import FIELDS, changeable_settings, setting_input
from embedviz.widgets.text import plain
from embedviz.widgets.waiting import result_of, show_job


def corpus_chooser() -> CorpusRef | None:
    origin = st.segmented_control(
        "Text to learn from",
        ["Choose a corpus", "Upload your own"],
        default="Choose a corpus",
        required=True,
        key="origin",
        persist_state="session",
    )
    if origin == "Upload your own":
        return uploaded_corpus()
    entries = {
        catalogue_corpus(entry).key: entry
        for entry in sorted(datasets("corpus"), key=lambda entry: entry.name != FIRST_CORPUS)
    }
    refs = {key: catalogue_corpus(entry) for key, entry in entries.items()} | {ref.key: ref for ref in user_corpora()}
    key = st.selectbox(
        "Corpus",
        refs,
        format_func=lambda key: f"{refs[key].title} ({refs[key].words:,} words)",
        key="corpus",
        persist_state="session",
        label_visibility="collapsed",
    )
    if entry := entries.get(key):
        size = bytes_to_download(entry)
        st.caption(
            plain(entry.about) + f" The download is {size / 1e6:.0f} MB." * bool(size),
            help=plain(f"{entry.credit}. Licence: {entry.licence}."),
        )
    else:
        with st.popover("Delete this corpus", icon=":material/delete:", key=f"delete {key}"):
            _delete_corpus(key)
    return refs[key]


def _delete_corpus(key: str) -> None:
    st.markdown("This erases the text from the workspace, with all that was made from it. It cannot be undone.")
    if models := uploads.models_of(key):
        st.warning(
            f"A model holds the words of its text, so these models are deleted too: **{plain(listing(models, 100))}**. "
            "To keep their vectors, export them first."
        )
    if readings := uploads.other_readings(key):
        st.markdown(f"You also trained on the same files as {plain(listing(readings))}. Delete that separately.")
    borrowed = " Models that visitors made from it while you shared it are deleted." if people.is_owner() else ""
    st.caption(f"If someone else uploaded the same text, their copy stays.{borrowed}")
    label = "Delete it and these models" if models else "Delete it"
    # The key holds the list, so that a click deletes only the models that were shown.
    if st.button(label, type="primary", key=f"confirm {key} {models}"):
        uploads.delete_corpus(key, models)
        st.rerun()


def settings_form(corpus: CorpusRef) -> Recipe:
    method = setting_input("method", DEFAULT_METHOD, "method")
    st.caption(METHODS[method].about)
    defaults = make_recipe(corpus.key, corpus.words, method)
    main, more = st.container(), st.expander("More settings")
    numbers, rest = cycle(more.columns(3)), more.container()
    chosen = {}
    if "word_ngrams" in METHODS[method].settings:
        with main:
            defaults = changed(defaults, word_ngrams=setting_input("word_ngrams", 1, "word_ngrams"))
        chosen["word_ngrams"] = defaults.word_ngrams
    for name in changeable_settings(defaults):
        default = getattr(defaults, name)
        if name not in ("method", "word_ngrams"):
            with main if name == "window" else next(numbers) if FIELDS[name].setting.limits else rest:
                chosen[name] = setting_input(name, default, f"{name} {default}")
    return make_recipe(corpus.key, corpus.words, method, **chosen)


def corpus_facts(ref: CorpusRef, recipe: Recipe) -> bool:
    """Shows the corpus as the settings leave it, and returns whether it can be trained on."""
    try:
        if (corpus := result_of(preprocessed_task(ref, recipe.steps))) is None:
            return True
        size = checked_vocabulary_size(corpus, recipe.min_count, recipe.dim)
    except UserError as error:
        st.warning(plain(error))
        return False
    words, lines, vocabulary = st.columns(3)
    words.metric("Words", f"{len(corpus.tokens):,}")
    lines.metric("Units", f"{len(corpus):,}", help="Lines, sentences or paragraphs. A model never looks across two.")
    vocabulary.metric(
        "Vocabulary", f"{size:,}", help="The different words that reach the minimum count and get a vector."
    )
    st.caption(
        f"The vocabulary covers {corpus.counts[:size].sum() / len(corpus.tokens):.0%} of the text, from "
        f"“{plain(corpus.words[0])}” ({corpus.counts[0]:,} times) down to “{plain(corpus.words[size - 1])}” "
        f"({corpus.counts[size - 1]:,})."
        + f" {len(corpus.words) - size:,} rarer words are left out."
        * (size < len(corpus.words))
    )
    lengths = np.diff(corpus.offsets)
    fuller = np.flatnonzero(lengths >= lengths.mean())
    units = np.unique(fuller[np.linspace(0, len(fuller) - 1, 30).astype(int)])
    read = [" ".join(corpus.unit_tokens(unit))[:500] for unit in units]
    sample = pd.DataFrame({"Source": map(corpus.unit_source, units), "Samples, as the model reads them": read})
    show_table(sample, "sample-lines", height=min(215, 38 + 35 * len(sample)))
    return True


def train_button(corpus: CorpusRef, recipe: Recipe, ready: bool) -> None:
    suggested = f"{corpus.title[:60]} {recipe.method}" + f" w{recipe.window}" * ("window" not in recipe.idle_settings)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Name", placeholder=suggested, max_chars=names.MAX_NAME_LENGTH).strip() or suggested
        if st.button("Train", type="primary", icon=":material/play_arrow:", disabled=not ready):
            uploads.keep(corpus.key)
            jobs.start(names.named_task(model_task(corpus, recipe), name))


def training_jobs() -> None:
    """Jobs belong to the server, so they are still here after a reload."""
    for job in jobs.listed("name"):
        if job.future.done() and not job.error:
            st.toast(f"“{plain(job.future.result())}” is trained.", icon=":material/check:")
            st.session_state["stored_model"] = job.future.result()
            jobs.forget(job.task.key)
            continue
        show_job(job, job.task, _live_loss)
        if job.error:
            st.button(
                "Dismiss", key=f"dismiss {job.task.key}", on_click=jobs.forget, args=(job.task.key,), type="tertiary"
            )


def _live_loss(job: Job[Any]) -> None:
    chart(loss_figure(job.losses, job.update.fraction or 1), f"loss {job.task.key}")
