"""The panels of the page Across languages."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from embedviz.analysis.alignment import MAPPINGS, RETRIEVALS, AlignmentSettings
from embedviz.analysis.projection import project
from embedviz.analysis.vectors import widened
from embedviz.api.alignment import align, translate
from embedviz.api.inputs import corpus_choices
from embedviz.api.session import Session
from embedviz.files.dictionaries import dictionary_table
from embedviz.languages import LANGUAGES
from embedviz.palette import CATEGORIES, language_color
from embedviz.papers.crosslingual.figures import pairs_figure
from embedviz.papers.crosslingual.options import DICTIONARY, EXPERIMENTS, TARGETS, WINDOWS, WITHOUT_RETRIEVAL
from embedviz.papers.crosslingual.trials import METRICS
from embedviz.papers.crosslingual.view import SOURCE_CORPUS, CrosslingualView, example_word
from embedviz.settings import settings_of
from embedviz.store import names
from embedviz.studies.lesson import LISTED
from embedviz.studies.paper import TRY_IT, Panels
from embedviz.tasks.alignment import DICTIONARIES, Aligned
from embedviz.widgets import controls
from embedviz.widgets.address import change_view
from embedviz.widgets.attachments import attachment_box
from embedviz.widgets.choosers import chosen_models, corpus_box, model_methods, seeds_box
from embedviz.widgets.code import show_code
from embedviz.widgets.layout import chart, settings_popover
from embedviz.widgets.networks import can_train
from embedviz.widgets.saving import show_table
from embedviz.widgets.text import plain
from embedviz.widgets.words import WordColumn, known_word, word_box, word_buttons, word_columns

_PAIRS_SHOWN = 11
_LANGUAGES = {code: LANGUAGES[code].name for code in TARGETS}
_MISS_COLUMNS = {
    "word": "Word",
    "listed": "The dictionary says",
    "guess": "First guess",
    "rank": "Rank of the listed word",
}


def try_it(session: Session, view: CrosslingualView) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        word_slot, examples_slot = st.container(width=170), st.container()
        with st.container(horizontal=True, width="content"):  # so that the Settings stay open as these come and go
            if view.has_bibles:
                controls.select_box("English to", "into", _LANGUAGES, width=140)
            if not view.has_models:
                controls.slider("Window", "window", WINDOWS, width=150)
        with settings_popover():
            _settings(session, view)
    with st.container():
        _own_choice(session, view)
        source, target = view.models(session)
        aligned, options = view.aligned(session, source, target), view.alignment_options(session, source, target)
    with word_slot:
        query = word_box(example_word(aligned))
    with examples_slot:
        tested, is_right = np.array(aligned.alignment.tested), aligned.alignment.ranks == 1
        hits, misses = _spread(aligned, tested[is_right], 4), _spread(aligned, tested[~is_right], 1)
        word_buttons("Held-out words", hits + misses, "examples", dict.fromkeys(misses, " (a miss)"))
    if word := known_word(source.vocabulary, query):
        table = session.ask(translate, source, target, word, top=LISTED, **options)
        answer = st.container()
        scores = dict(session.ask(align, source, target, **options).values)
        with answer:
            _translation(aligned, word, table, scores)
        st.subheader("The worst misses", anchor=False)
        show_table(aligned.alignment.misses(aligned.source, aligned.target).rename(columns=_MISS_COLUMNS), "misses")
        show_code(session, "translate")


def study_form(session: Session, view: CrosslingualView) -> None:
    is_parsing = view.experiment == "parsing"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.select_box("Experiment", "experiment", EXPERIMENTS, width=330)
        with st.container(width="content"):
            if view.has_bibles and is_parsing and not (view.tests or view.test_treebank):
                controls.optional_select_box("English to", "into", _LANGUAGES, placeholder="All four", width=160)
            elif view.has_bibles and view.experiment != "languages":
                controls.select_box("English to", "into", _LANGUAGES, width=140)
        with settings_popover():
            _settings(session, view, with_retrieval=view.experiment not in WITHOUT_RETRIEVAL)
            seeds_box()
            if is_parsing:
                label = "Your own English treebank to train on (CoNLL-U)"
                attachment_box(session, label, "treebank", "treebank", None, only_one=True)
                label = "Your own test treebank, in the target's language (CoNLL-U)"
                attachment_box(session, label, "test_treebank", "test treebank", None, only_one=True)
    _own_choice(session, view)
    if view.has_models:
        st.caption("The study trains models of its own, at each window, on the texts of these two.")
    if is_parsing and not can_train():
        st.stop()


def _settings(session: Session, view: CrosslingualView, with_retrieval: bool = True) -> None:
    with st.container(horizontal=True):
        if not view.has_models:
            corpus_box(session, SOURCE_CORPUS, label="Source corpus")
            corpus_box(session, view.target_name, "target", "Target corpus")
    controls.multi_select(
        "Or two of your models",
        "aligned_models",
        list(model_methods(session)),
        max_selections=max(len(view.aligned_models), 2),
        help="The source, then the target. They take the place of the corpora.",
    )
    with st.container():
        if not view.tests:
            hint, tip = "MUSE if it needs no download, or else induced", DICTIONARY.help
            controls.optional_select_box("Dictionary", "dictionary", DICTIONARIES, placeholder=hint, help=tip)
    label = "Your own dictionary: a word and its translation on each line"
    attachment_box(session, label, "tests", "dictionary", dictionary_table, _target_language(session, view), True)
    with st.container(horizontal=True):
        controls.select_box(**_described("mapping"), choices=MAPPINGS, width=260)
        if with_retrieval:
            controls.select_box(**_described("retrieval"), choices=RETRIEVALS, width=120)
        controls.number_box(**_described("seed_pairs"), least=1, most=None, placeholder="All", width=130)
    controls.toggle(**_described("self_learning"))


def _described(field: str) -> dict[str, Any]:
    setting = settings_of(AlignmentSettings)[field].setting
    return {"label": setting.label, "field": field, "help": setting.help or None}


def _target_language(session: Session, view: CrosslingualView) -> str:
    """For the preview of a dictionary. It waits for nothing and raises nothing, so that the controls stay usable."""
    if view.has_models and view.aligned_models[1] in names.model_keys(session.workspace):
        return names.open_model(session.workspace, view.aligned_models[1]).vocabulary.language
    corpus = corpus_choices(session).get(view.target_name)
    return corpus.language if corpus else "en"


def _own_choice(session: Session, view: CrosslingualView) -> None:
    """Says what has taken the place of the Bibles, since the Settings are closed most of the time."""
    if view.aligned_models and not view.has_models:
        session.notice("Choose exactly two models under Settings. Until then, the corpora are used.")
    if view.has_bibles:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        line = st.container(width="content")
        cleared = {"corpus": None, "target": None, "aligned_models": (), "recipe": ()}
        st.button("Back to the example", on_click=change_view, kwargs=cleared, type="tertiary", icon=":material/undo:")
    if view.has_models:
        chosen_models(session, view.aligned_models, "aligned_models")
    source, target = view.aligned_models if view.has_models else (corpus.title for corpus in view.corpora(session))
    line.markdown(f"From **{plain(source)}** to **{plain(target)}**.")


def _translation(aligned: Aligned, word: str, table: pd.DataFrame, scores: dict[str, Any]) -> None:
    listed = aligned.listed(word)
    table["tag"] = np.where(table["word"].isin(listed), "✓ in the dictionary", "")
    source_color, target_color = (language_color(each.vocabulary.language) for each in (aligned.source, aligned.target))
    if target_color == source_color:
        target_color = CATEGORIES[0]
    left, before, after = st.columns([3, 4, 4], gap="medium")
    with left:
        column = WordColumn(f"“{word}” translated", _role(aligned, word), target_color, table)
        word_columns([column], "translations", clickable=False)
        st.markdown(
            f"**MRR {scores['mrr']:.2f}** (chance {scores['chance mrr']:.3f}). Right first {scores['p@1']:.0%}, in five "
            f"{scores['p@5']:.0%}, in ten {scores['p@10']:.0%}.",
            help=METRICS["mrr"].about,
        )
    pairs = {word: listed[0] if listed else table["word"][0]}
    pairs |= {other: aligned.listed(other)[0] for other in _spread(aligned, aligned.alignment.tested, _PAIRS_SHOWN)}
    rows = np.array([aligned.source.vocabulary.index[each] for each in pairs])
    translations = aligned.target.centred[[aligned.target.vocabulary.index[each] for each in pairs.values()]]
    words = [each for pair in pairs.items() for each in pair]
    maps = [
        (before, "Before: trained apart", aligned.source.centred[rows]),
        (after, "After the map", aligned.alignment.mapped(aligned.source, rows)),
    ]
    for place, title, vectors in maps:
        interleaved = np.stack(widened(vectors, translations), axis=1).reshape(len(words), -1)
        points = pd.DataFrame(project(interleaved, "pca").points, columns=["x", "y"]).assign(word=words)
        with place:
            tip = "A PCA of these words. Lines join held-out words to their listed translations."
            st.markdown(f"**{title}**", help=tip)
            chart(pairs_figure(points, (source_color, target_color)), title)
    st.caption(
        f"Fitted on {scores['training pairs']:,} pairs from {plain(aligned.dictionary)}, and scored on "
        f"{scores['test words']:,} held-out words among {len(aligned.target):,}. The models cover "
        f"{scores['coverage']:.0%} of its words. One seed."
    )


def _spread(aligned: Aligned, rows: Sequence[int] | np.ndarray, count: int) -> list[str]:
    """Some of these source words: frequent ones, but not the very commonest or the shortest."""
    words = [aligned.source.words[row] for row in rows[len(rows) // 12 : len(rows) // 3 + count]]
    words = [word for word in words if len(word.encode()) > 3]
    return words[:: max(len(words) // count, 1)][:count]


def _role(aligned: Aligned, word: str) -> str:
    alignment, row = aligned.alignment, aligned.source.vocabulary.index[word]
    if row in alignment.tested:
        return "The map never saw this word."
    if any(fitted == row for fitted, _ in alignment.training):
        return "The map was fitted on this word."
    if alignment.listed(row):
        return "It is in the dictionary, but “Fit on” left it out."
    return "The dictionary has no usable translation of it."


PANELS = Panels({TRY_IT: try_it}, study_form)
