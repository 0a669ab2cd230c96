"""The Style page's panels for one word."""

import pandas as pd
import streamlit as st

from embedviz.analysis.model import Model
from embedviz.api.code import Name, call, script, study_code
from embedviz.catalogue.datasets import dataset
from embedviz.figures.exploring import restyle_figure
from embedviz.palette import MEANING, PART_COLORS, PLAIN, STYLE
from embedviz.papers.style import study as style
from embedviz.papers.style.lesson import part_lists, sibling_tasks
from embedviz.papers.style.measures import far_context_share
from embedviz.papers.style.restyling import say_it_like
from embedviz.store.models import corpus_of, training_text
from embedviz.studies.study import Options
from embedviz.tasks.corpora import catalogue_corpus
from embedviz.tasks.examples import EXAMPLE_CORPUS, japanese_corpus
from embedviz.tasks.maps import DEFAULT_MAP_WORDS, commonest
from embedviz.training.methods import METHODS, PARTS
from embedviz.widgets.code import show_code
from embedviz.widgets.layout import chart
from embedviz.widgets.passage import context_passage
from embedviz.widgets.study_panel import corpus_box, seeds_box, study_panel, test_files
from embedviz.widgets.text import plain
from embedviz.widgets.waiting import require, result_of
from embedviz.widgets.word_map import by_source, projected_map, source_colors
from embedviz.widgets.words import WordColumn, typical_words, word_buttons, word_columns

# For each example, a word of the same meaning from another source, which tests look for among its meaning neighbours.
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


def examples_for(model: Model, modern: bool = False) -> list[str]:
    if model.recipe and model.recipe.corpus == catalogue_corpus(dataset(EXAMPLE_CORPUS)).key:
        return _MODERN_EXAMPLES if modern else [*EXAMPLES, FAILING_EXAMPLE]
    if model.recipe and model.recipe.corpus == japanese_corpus().key:
        return _JAPANESE_EXAMPLES
    return typical_words(model.vocabulary)


def example_buttons(model: Model, modern: bool) -> None:
    word_buttons("Examples", examples_for(model, modern), "examples", {FAILING_EXAMPLE: " (fails)"})


def neighbor_columns(model: Model, word: str) -> None:
    assert model.recipe
    lists = st.container()
    corpus = corpus_of(model)
    near = result_of(style.plain_task(model))
    columns = [
        *(WordColumn(*each) for each in part_lists(model, word)),
        WordColumn(
            "Plain CBOW",
            "One vector, in which the two are mixed",
            PLAIN,
            near.space().neighbors(word) if near else pd.DataFrame(),
            empty="Not trained yet.",
        ),
    ]
    with lists:
        if word == FAILING_EXAMPLE and word in examples_for(model):
            st.info(
                "Shakespeare's *thou art* and a reviewer's *art* are spelled alike, so one pair of vectors must serve both."
            )
        word_columns(columns, "style_neighbors", source_colors(model.space()))
        st.caption(
            f"Bars are cosine similarity. {'A dot is the source that uses a word most. ' * bool(model.vocabulary.sources)}"
            f"Trained on {plain(corpus.title)}: {corpus.words:,} words, {len(model.vocabulary):,} different ones, "
            f"seed {model.recipe.seed}.",
            help="Cosine similarity is 1 when two vectors point the same way, and near 0 when they are unrelated.",
        )
    if near:
        parts = (call("neighbors", Name("model"), word, part=part) for part in PARTS)
        show_code(script({"model": model, "plain": near}, *parts, call("neighbors", Name("plain"), word)))


def twin_maps(model: Model, word: str) -> None:
    st.subheader("The same words, mapped twice", anchor=False)
    for part, column in zip(PARTS, st.columns(2), strict=True):
        space = model.space(part)
        rows = commonest(space, DEFAULT_MAP_WORDS)
        marked = [space.vocabulary.find(word), *space.neighbors(word).index]
        with column:
            st.markdown(f"**By {part}**")
            projected_map(space, rows, marked, by_source(space, rows), f"{part}_map", accent=PART_COLORS[part])
    show_code(script({"model": model}, *(call("map_table", Name("model"), part=part) for part in PARTS)))


def mechanism(model: Model, word: str) -> None:
    if model.recipe and (corpus := training_text(model)):
        st.subheader("How the two are pulled apart", anchor=False)
        st.markdown(
            f"The model learns to guess **{plain(word)}** from its line. :blue-background[Near words], up to "
            f"{model.recipe.window} away, teach both vectors. :orange-background[Far words] say little about grammar, but "
            "come from the same speaker, and they teach only the style vector.",
            help="In training, very frequent words are thinned out first, so the near words reach a little farther.",
        )
        context_passage(corpus, word, model.recipe.window, MEANING, STYLE)


def warn_of_short_lines(model: Model) -> None:
    if (
        model.recipe
        and (corpus := training_text(model))
        and (share := far_context_share(corpus, model.recipe.window)) < 0.5
    ):
        st.warning(
            f"This corpus's lines are too short to learn style from: only {share:.0%} of its words have a far context "
            f"(a word more than {model.recipe.window} away). Use longer lines, such as paragraphs, or a smaller window."
        )


def near_box(model: Model) -> int:
    assert model.recipe
    tip = "Words up to this far away are near, and the rest of the line is far. The paper calls it δ."
    windows, own = sorted({1, 2, 5, 10, model.recipe.window}), model.recipe.window
    return st.select_slider("Near is within", windows, own, help=tip, width=135, key="near", bind="query-params")


def five_models(model: Model, word: str, window: int) -> None:
    lists, below = st.container(), st.container()
    columns, models, calls = [], {"model": model}, []
    for method, task in sibling_tasks(model, window).items():
        if trained := result_of(task):
            models[variable := "model" if trained.key == model.key else method.replace("-", "_")] = trained
            calls += [call("neighbors", Name(variable), word, part=part) for part in style.PARTS[method].values()]
        for condition, part in style.PARTS[method].items():
            title, _, short = condition.rstrip(")").partition(" (")
            table = trained.space(part).neighbors(word) if trained else pd.DataFrame()
            columns.append(WordColumn(title, short, style.COLORS[condition], table, "Not trained yet."))
    with lists:
        word_columns(columns, "five_neighbors", source_colors(model.space()))
    if leaking := [each for each in _TOPIC_WORDS if each in model.vocabulary.index]:
        with below:
            word_buttons(
                "A weakness: a line keeps its topic as well as its style, so topic leaks into the style vector. See",
                leaking,
                "leaks",
            )
    show_code(script(models, *calls))


def restyle(model: Model, word: str) -> None:
    sources = model.vocabulary.sources.names if model.vocabulary.sources else []
    left, right = st.columns([2, 3], gap="large")
    with left:
        like = st.selectbox(
            "Say it like",
            sources,
            sources.index("Shakespeare") if "Shakespeare" in sources else 0,
            accept_new_options=True,
            placeholder="Type a few example words",
            help="Choose a source, or type a few words in the style that you want, such as: dude cool stuff",
            key="like",
            bind="query-params",
        )
        if not like:
            return
        table = say_it_like(model, require(style.plain_task(model)).space(), word, like, 25)
        note = "Bars are closeness in meaning. The order weighs style and frequency too."
        word_columns([WordColumn(f"“{word}”, restyled", note, STYLE, table.head(7))], "restyled")
    with right:
        chart(restyle_figure(table, word, like), "restyle")
    show_code(script({"model": model}, call("say_it_like", Name("model"), word, like, top=25)))


def measure() -> None:
    titles = dict(zip(style.EXPERIMENTS, ["English", "Japanese", "Japanese, endings kept whole"], strict=True))
    with st.container(horizontal=True):
        experiment = st.segmented_control(
            "Text",
            titles,
            default="english",
            required=True,
            format_func=titles.__getitem__,
            label_visibility="collapsed",
            key="language",
            bind="query-params",
        )
        with st.popover("Settings", icon=":material/tune:"):
            default = catalogue_corpus(dataset(EXAMPLE_CORPUS if experiment == "english" else "aozora"))
            corpus = corpus_box(
                f"style {default.language}", default, language=None if experiment == "english" else "ja"
            )
            usual = METHODS["cbow-sep"].defaults["window"]
            settings = {"window": st.slider("Near is within", 1, 20, usual, key="delta", bind="query-params")}
            options = Options(corpus, seeds_box("style"), experiment, settings, test_files("style"))
    study_panel(style.plan(options), study_code("style", options))
