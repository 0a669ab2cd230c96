"""The text to train on: choosing, uploading and deleting it, and what the settings leave of it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from embedviz.api.inputs import corpus_choices, corpus_in_address
from embedviz.api.session import Session
from embedviz.catalogue.downloads import bytes_to_download
from embedviz.errors import UserError, listing
from embedviz.files.user_corpus import Reading
from embedviz.server.train.view import FIRST_CORPUS, TrainView
from embedviz.store import uploads
from embedviz.store.workspace import Workspace
from embedviz.tasks.corpora import CatalogueCorpus, CorpusRef, Preprocessed
from embedviz.tasks.training import Training
from embedviz.tasks.uploads import CorpusUpload
from embedviz.text.corpus import Corpus
from embedviz.training.vocabulary import checked_vocabulary_size
from embedviz.widgets import controls
from embedviz.widgets.address import change_view
from embedviz.widgets.layout import file_box
from embedviz.widgets.reading import reading_panel, user_files
from embedviz.widgets.saving import show_table
from embedviz.widgets.text import plain


def corpus_chooser(session: Session, view: TrainView) -> CorpusRef | None:
    origins = {"listed": "Choose a corpus", "upload": "Upload your own"}
    if controls.segments("Text to learn from", "origin", origins) == "upload":
        return _uploaded_corpus(session, view)
    choices = sorted(corpus_choices(session).items(), key=lambda choice: choice[0] != FIRST_CORPUS)
    titles = {name: f"{corpus.title} ({corpus.words:,} words)" for name, corpus in choices}
    corpus = corpus_in_address(session, controls.select_box("Corpus", "corpus", titles, label_visibility="collapsed"))
    if isinstance(corpus, CatalogueCorpus):
        entry = corpus.entry
        download = f" The download is {size / 1e6:.0f} MB." if (size := bytes_to_download(entry)) else ""
        st.caption(plain(entry.about) + download, help=plain(f"{entry.credit}. Licence: {entry.licence}."))
    else:
        _delete_button(session.workspace, corpus.key)
    return corpus


def corpus_facts(session: Session, training: Training) -> bool:
    """Shows the corpus as the settings leave it, and returns whether it can be trained on."""
    recipe = training.recipe
    try:
        if (corpus := session.result_if_ready(Preprocessed(training.corpus, recipe.steps))) is None:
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
    rare = f" {len(corpus.words) - size:,} rarer words are left out." if size < len(corpus.words) else ""
    st.caption(
        f"The vocabulary covers {corpus.counts[:size].sum() / len(corpus.tokens):.0%} of the text, from "
        f"“{plain(corpus.words[0])}” ({corpus.counts[0]:,} times) down to “{plain(corpus.words[size - 1])}” "
        f"({corpus.counts[size - 1]:,}).{rare}"
    )
    sample = _sample_units(corpus)
    show_table(sample, "sample-lines", height=min(215, 38 + 35 * len(sample)))
    return True


def _sample_units(corpus: Corpus) -> pd.DataFrame:
    """Thirty of the longer units, from the start to the end."""
    lengths = np.diff(corpus.offsets)
    longer = np.flatnonzero(lengths >= lengths.mean())
    units = np.unique(longer[np.linspace(0, len(longer) - 1, 30).astype(int)])
    texts = [" ".join(corpus.unit_tokens(unit))[:500] for unit in units]
    return pd.DataFrame({"Source": map(corpus.unit_source, units), "Samples, as the model reads them": texts})


def _uploaded_corpus(session: Session, view: TrainView) -> CorpusRef | None:
    files = file_box(
        session.workspace,
        "Text files, tables, or a zipped folder",
        accept_multiple_files=True,
        help="Plain text, CSV, TSV, Excel or JSON Lines, compressed or not. Each file is a source.",
    )
    status = st.container()
    if not files:
        return _earlier_upload(session, view)
    if not (reading := reading_panel(files, "corpus")):
        return None
    with status:
        corpus = session.result(_upload_task(session.workspace, files, reading))
    change_view(corpus=corpus.key)
    return corpus


def _earlier_upload(session: Session, view: TrainView) -> CorpusRef | None:
    """A reload empties the uploader, but the workspace has the text and the address names it."""
    if isinstance(corpus := corpus_in_address(session, view.corpus), CatalogueCorpus):
        return None
    st.caption(f"This is your upload **{plain(corpus.title)}**. To read it another way, upload it again.")
    _delete_button(session.workspace, corpus.key)
    return corpus


def _upload_task(workspace: Workspace, files: Sequence[Any], reading: Reading) -> CorpusUpload:
    """The latest is remembered, because working out its key reads every byte."""
    wanted = [file.file_id for file in files], reading
    if st.session_state.get("upload", [None])[0] != wanted:
        task = CorpusUpload(tuple(user_files(files)), reading, _title(files, reading), workspace.person, preview=True)
        st.session_state["upload"] = wanted, task
    return st.session_state["upload"][1]


def _title(files: Sequence[Any], reading: Reading) -> str:
    title = files[0].name
    if len(files) > 1:
        title += f" and {len(files) - 1} more"
    if reading.source_column:
        title += f" by {reading.source_column}"
    if reading.unit != "auto":
        title += f" in {reading.unit}"
    return title


def _delete_button(workspace: Workspace, key: str) -> None:
    with st.popover("Delete this corpus", icon=":material/delete:", key=f"delete {key}"):
        st.markdown("This erases the text from the workspace, with all that was made from it. It cannot be undone.")
        if models := uploads.models_of(workspace, key):
            st.warning(
                "A model holds the words of its text, so these models are deleted too: "
                f"**{plain(listing(models, 100))}**. To keep their vectors, export them first."
            )
        if readings := uploads.other_readings(workspace, key):
            st.markdown(f"You also trained on the same files as {plain(listing(readings))}. Delete that separately.")
        borrowed = " Models that visitors made from it while you shared it are deleted." if workspace.is_owner else ""
        st.caption(f"If someone else uploaded the same text, their copy stays.{borrowed}")
        label = "Delete it and these models" if models else "Delete it"
        # The button's key holds the list, so that a click deletes only the models that were shown.
        if st.button(label, type="primary", key=f"confirm {key} {models}"):
            uploads.delete_corpus(workspace, key, models)
            change_view(corpus=FIRST_CORPUS, model=None)
            st.rerun()
