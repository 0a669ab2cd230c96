"""The N-grams page's panels."""

import pandas as pd
import streamlit as st

from embedviz.analysis.model import Model
from embedviz.api.code import Name, call, study_code
from embedviz.catalogue.datasets import dataset
from embedviz.palette import GREY, MODEL_COLORS
from embedviz.papers.ngrams import study as ngrams
from embedviz.papers.ngrams.lesson import COMMON_WORDS, models_task, neighbors_code
from embedviz.papers.ngrams.phrases import ngrams_of
from embedviz.store.models import training_text
from embedviz.studies.study import Options
from embedviz.tasks.corpora import CorpusRef, catalogue_corpus
from embedviz.widgets.code import show_code
from embedviz.widgets.study_panel import corpus_box, seeds_box, study_panel, test_files
from embedviz.widgets.text import plain
from embedviz.widgets.waiting import require
from embedviz.widgets.words import WordColumn, typical_words, word_columns

_LISTED = 9
_EXAMPLES = ["new", "united", "white", "north", "special", "holy", "health", "middle"]


def two_models(corpus: CorpusRef, order: int) -> list[Model]:
    return require(models_task(corpus, order))


def examples(model: Model) -> list[str]:
    return [word for word in _EXAMPLES if word in model.vocabulary.index] or typical_words(model.vocabulary)


def _common_neighbors(model: Model, word: str) -> pd.DataFrame:
    return model.space().neighbors(word, _LISTED, among=COMMON_WORDS)


def with_and_without(without: Model, with_ngrams: Model, word: str) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        columns = [
            WordColumn("Words alone", "", GREY, _common_neighbors(without, word)),
            WordColumn("With n-grams", "", MODEL_COLORS[0], _common_neighbors(with_ngrams, word)),
        ]
        word_columns(columns, "ngram_neighbors", linked=True)
    if (corpus := training_text(with_ngrams)) is None:
        return
    with right:
        st.markdown(f"**What its n-grams took over from “{plain(word)}”**")
        table = ngrams_of(with_ngrams, corpus, word)
        if table.empty:
            st.caption("The word is in no frequent n-gram, so it keeps all of its context.")
        for row in table.itertuples():
            st.markdown(f"**{plain(row.ngram)}** :small[{row.share:.0%} of its uses] → {plain(row.nearest)}")
    st.caption(
        f"Sent2Vec on {len(corpus.tokens):,} words, seed 1; neighbours among at most the {COMMON_WORDS:,} commonest. "
        "After each n-gram are the words nearest to its own vector.",
        help="N-grams are hashed into shared buckets, so a rare one's vector is partly another's.",
    )
    show_code(neighbors_code([without, with_ngrams], word, _LISTED, call("word_ngrams", Name("with_ngrams"), word)))


def measure() -> None:
    titles = {name: title for name, (title, _) in ngrams.EXPERIMENTS.items()}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox(
            "Experiment", titles, format_func=titles.__getitem__, key="experiment", bind="query-params", width=330
        )
        is_curve = name in ("size", "training")
        with st.popover("Settings", icon=":material/tune:"):
            default = catalogue_corpus(dataset("general-english" if is_curve else "style-mix"))
            corpus = corpus_box(f"ngrams {default.key}", default)
            options = Options(
                None if corpus == default else corpus,
                seeds_box("ngrams"),
                name,
                tests=[] if is_curve else test_files("ngrams"),
            )
    study_panel(ngrams.plan(options), study_code("ngrams", options))
