"""The Style page's panels."""

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from embedviz.analysis.model import Model
from embedviz.api.maps import map_table
from embedviz.api.session import Session
from embedviz.api.words import neighbors
from embedviz.errors import UserError
from embedviz.palette import MEANING, PART_COLORS, PLAIN, STYLE
from embedviz.papers.style.figures import restyle_figure
from embedviz.papers.style.measures import far_context_share
from embedviz.papers.style.study import COLORS, CONDITIONS, SEPARATE, default_corpus
from embedviz.papers.style.verbs import say_it_like
from embedviz.papers.style.view import FIVE_MODELS, SAY_IT_LIKE, StyleView, part_lists
from embedviz.store.models import training_text
from embedviz.studies.paper import TRY_IT, Panels
from embedviz.tasks.corpora import corpus_of
from embedviz.tasks.examples import JAPANESE_EXAMPLE, STYLE_EXAMPLE, example_training
from embedviz.tasks.maps import DEFAULT_MAP_WORDS, commonest
from embedviz.training.methods import METHODS
from embedviz.widgets import controls
from embedviz.widgets.attachments import attachment_box
from embedviz.widgets.choosers import chosen_models, corpus_box, model_box, seeds_box
from embedviz.widgets.code import show_code
from embedviz.widgets.layout import chart, settings_popover
from embedviz.widgets.passage import context_passage
from embedviz.widgets.text import plain
from embedviz.widgets.word_map import by_source, projected_map, source_colors
from embedviz.widgets.words import WordColumn, known_word, typical_words, word_box, word_buttons, word_columns

# Each example has a twin of the same meaning in another source, which the tests look for among its meaning neighbours.
EXAMPLES = {
    "hath": "has",
    "thy": "your",
    "thee": "you",
    "ye": "you",
    "doth": "does",
    "tis": "it's",
    "cometh": "comes",
    "pluck": "pull",
    "pretty": "very",
    "lots": "plenty",
}
FAILING_EXAMPLE = "art"
_MODERN_EXAMPLES = ["has", "you", "does", "before", "often", "between", "why", "it's", "news"]
_JAPANESE_EXAMPLES = ["拙者", "俺", "わたくし", "あたし", "わし", "貴様", "ござる", "かしら"]
_TOPIC_WORDS = ["missile", "zombie", "altar", "電話", "刀"]
_NOT_TRAINED = "Not trained yet."


def try_it(session: Session, view: StyleView) -> None:
    model, word, _ = _model_and_word(session)
    if word:
        _neighbor_columns(session, view, model, word)
        _twin_maps(session, model, word)
        _mechanism(session, model, word)


def restyle(session: Session, _view: StyleView) -> None:
    model, word, _ = _model_and_word(session, modern=True)
    left, right = st.columns([2, 3], gap="large")
    with left:
        if not word or not (like := _like_box(model)):
            return
        table = session.ask(say_it_like, model, word, like, top=25).rename(columns={"meaning": "similarity"})
        note = "Bars are closeness in meaning. The order weighs style and frequency too."
        word_columns([WordColumn(f"“{word}”, restyled", note, STYLE, table.head(7))], "restyled")
    with right:
        chart(restyle_figure(table, word, like), "restyle")
    show_code(session, "restyled")


def five_models(session: Session, view: StyleView) -> None:
    model, word, control_row = _model_and_word(session)
    if not word or not model.recipe:
        return
    with control_row:
        _near_box(model.recipe.window)
    lists, columns = st.container(), []
    for method, trained in view.siblings(session, model).items():
        for condition, part in CONDITIONS[method].items():
            title, _, short = condition.rstrip(")").partition(" (")
            table = session.ask(neighbors, trained, word, part=part) if trained else pd.DataFrame()
            columns.append(WordColumn(title, short, COLORS[condition], table, _NOT_TRAINED))
    with lists:
        word_columns(columns, "five_neighbors", source_colors(model.space()))
        if leaking := [each for each in _TOPIC_WORDS if each in model.vocabulary.index]:
            label = "A weakness: a line keeps its topic as well as its style, so topic leaks into the style vector. See"
            word_buttons(label, leaking, "leaks")
    show_code(session, "five")


def study_form(session: Session, view: StyleView) -> None:
    titles = {"english": "English", "japanese": "Japanese", "japanese-endings": "Japanese, endings kept whole"}
    with st.container(horizontal=True):
        controls.segments("Text", "language", titles, label_visibility="collapsed")
        with settings_popover():
            corpus_box(session, default_corpus(view.language))
            _near_box(METHODS[SEPARATE].defaults["window"])
            seeds_box()
            attachment_box(session, language="en" if view.language == "english" else "ja")


def _model_and_word(session: Session, modern: bool = False) -> tuple[Model, str | None, DeltaGenerator]:
    """Draws the controls that the tabs share, and returns their row too. The word is None if the model lacks it."""
    control_row, notices = st.container(horizontal=True), st.container()
    word_slot, examples_slot = control_row.container(width=160), control_row.container()
    with control_row:
        name = model_box(session, SEPARATE, width=185)
    with notices:
        (model,) = chosen_models(session, [name])
        if not model.parts:
            raise UserError(f"The model “{name}” has one vector a word. Choose one that has style and meaning.")
        _warn_of_short_lines(session, model)
    examples = _examples(model, modern)
    with word_slot:
        query = word_box(examples[0])
    with examples_slot:
        word_buttons("Examples", examples, "examples", {FAILING_EXAMPLE: " (fails)"})
    return model, known_word(model.vocabulary, query), control_row


def _examples(model: Model, modern: bool = False) -> list[str]:
    corpus = model.recipe.corpus if model.recipe else None
    if corpus == example_training(STYLE_EXAMPLE).corpus.key:
        return _MODERN_EXAMPLES if modern else [*EXAMPLES, FAILING_EXAMPLE]
    if corpus == example_training(JAPANESE_EXAMPLE).corpus.key:
        return _JAPANESE_EXAMPLES
    return typical_words(model.vocabulary)


def _warn_of_short_lines(session: Session, model: Model) -> None:
    corpus = training_text(session.workspace, model)
    if corpus and model.recipe and (share := far_context_share(corpus, model.recipe.window)) < 0.5:
        st.warning(
            f"This corpus's lines are too short to learn style from: only {share:.0%} of its words have a far context "
            f"(a word more than {model.recipe.window} away). Use longer lines, such as paragraphs, or a smaller window."
        )


def _near_box(default: int) -> None:
    tip = "Words up to this far away are near, and the rest of the line is far. The paper calls it δ."
    controls.slider("Near is within", "near", sorted({1, 2, 3, 5, 10, 20, default}), default, help=tip, width=135)


def _like_box(model: Model) -> str | None:
    tip = "Choose a source, or type a few words in the style that you want, such as: dude cool stuff"
    hint = "Type a few example words"
    if not model.vocabulary.sources:
        return controls.text_box("Say it like", "like", placeholder=hint, help=tip)
    sources = model.vocabulary.sources.names
    first = "Shakespeare" if "Shakespeare" in sources else sources[0]
    return controls.select_box(
        "Say it like", "like", sources, first, accept_new_options=True, placeholder=hint, help=tip
    )


def _neighbor_columns(session: Session, view: StyleView, model: Model, word: str) -> None:
    assert model.recipe
    lists = st.container()
    columns = [WordColumn(*each) for each in part_lists(session, model, word)]
    plain_model = view.plain_model(session, model)
    table = session.ask(neighbors, plain_model, word) if plain_model else pd.DataFrame()
    columns.append(WordColumn("Plain CBOW", "One vector, in which the two are mixed", PLAIN, table, _NOT_TRAINED))
    corpus = corpus_of(session.workspace, model)
    dots = "A dot is the source that uses a word most. " if model.vocabulary.sources else ""
    with lists:
        if word == FAILING_EXAMPLE and word in _examples(model):
            st.info(
                "Shakespeare's *thou art* and a reviewer's *art* are spelled alike, so one pair of vectors must serve both."
            )
        word_columns(columns, "style_neighbors", source_colors(model.space()))
        st.caption(
            f"Bars are cosine similarity. {dots}Trained on {plain(corpus.title)}: {corpus.words:,} words, "
            f"{len(model.vocabulary):,} different ones, seed {model.recipe.seed}.",
            help="Cosine similarity is 1 when two vectors point the same way, and near 0 when they are unrelated.",
        )
    show_code(session, "neighbors")


def _twin_maps(session: Session, model: Model, word: str) -> None:
    st.subheader("The same words, mapped twice", anchor=False)
    for part, column in zip(model.parts, st.columns(2), strict=True):
        space = model.space(part)
        rows = commonest(space, DEFAULT_MAP_WORDS)
        marked = [space.vocabulary.find(word), *space.neighbors(word).index]
        with column:
            st.markdown(f"**By {part}**")
            projected_map(session, space, rows, marked, by_source(space, rows), f"{part}_map", accent=PART_COLORS[part])
            session.ask_if_ready(map_table, model, part=part)
    show_code(session, "maps")


def _mechanism(session: Session, model: Model, word: str) -> None:
    if model.recipe and (corpus := training_text(session.workspace, model)):
        st.subheader("How the two are pulled apart", anchor=False)
        st.markdown(
            f"The model learns to guess **{plain(word)}** from its line. :blue-background[Near words], up to "
            f"{model.recipe.window} away, teach both vectors. :orange-background[Far words] say little about grammar, but "
            "come from the same speaker, and they teach only the style vector.",
            help="In training, very frequent words are thinned out first, so the near words reach a little farther.",
        )
        context_passage(corpus, word, model.recipe.window, MEANING, STYLE)


PANELS = Panels({TRY_IT: try_it, SAY_IT_LIKE: restyle, FIVE_MODELS: five_models}, study_form)
