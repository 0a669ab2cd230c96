"""The Preprocessing page's first tab: what the steps do to a sentence, to a corpus and to a word."""

import html
from difflib import SequenceMatcher

import pandas as pd
import streamlit as st

from embedviz.analysis.space import Space
from embedviz.api.code import Name, call, corpus_name, own_language, script
from embedviz.catalogue.datasets import dataset
from embedviz.palette import GREY, MEANING, PLAIN, STYLE
from embedviz.papers.preprocessing.figures import shrinkage_figure
from embedviz.papers.preprocessing.lesson import FIRST_STEP, SHOWN_STEPS, step_tasks
from embedviz.papers.preprocessing.shrinkage import shrinkage_task
from embedviz.papers.preprocessing.study import DEFAULT_CORPUS, NAMES
from embedviz.tasks.corpora import CorpusRef, download_task
from embedviz.text.steps import STEPS, downloads_for, ordered, preprocess_text, steps_for
from embedviz.widgets.choosers import example_corpus
from embedviz.widgets.code import show_code
from embedviz.widgets.layout import chart
from embedviz.widgets.saving import show_table
from embedviz.widgets.study_panel import corpus_box
from embedviz.widgets.text import plain
from embedviz.widgets.waiting import require, result_of
from embedviz.widgets.words import WordColumn, first_word, known_word, word_box, word_columns

EXAMPLE = "I really wasn't happy with the ending, and Kayleigh definately didn't like the actors!"
_TITLE_STYLE = "text-align:left;white-space:nowrap;width:1%;padding:.35rem 1.5rem .35rem 0"
_BEFORE = "Split into tokens"


def sentence_steps() -> tuple[str, ...]:
    """Shows a sentence after each of the chosen steps, and returns those."""
    sentence = st.text_input("Sentence", EXAMPLE, max_chars=500, live="300ms", key="text", bind="query-params")
    chosen = st.pills(
        "Steps",
        STEPS,
        selection_mode="multi",
        default=SHOWN_STEPS,
        format_func=NAMES.__getitem__,
        label_visibility="collapsed",
        key="steps",
        bind="query-params",
    )
    steps = ordered(chosen)
    for name in downloads_for(steps):
        require(download_task(dataset(name)))
    with st.spinner("Loading the dictionaries"):
        stages = [preprocess_text(sentence, "en", steps[:done]) for done in range(len(steps) + 1)]
    rows = (
        f'<tr style="border-top:1px solid {GREY}40"><th style="{_TITLE_STYLE}">'
        f"{title}</th><td>{_marked(before, after)}</td></tr>"
        for title, before, after in zip(
            [_BEFORE, *map(STEPS.get, steps)], stages[:1] + stages[:-1], stages, strict=True
        )
    )
    st.html(
        f'<table aria-label="The sentence after each step" style="width:100%;border-collapse:collapse">{"".join(rows)}</table>'
    )
    st.caption(
        "Each step works on the line above it. Struck words go, and blue ones come. Stop words are the commonest words of "
        "a language; content words are nouns, verbs, adjectives and adverbs; a stem or a lemma stands for all forms of a word."
    )
    show_code(script({}, call("preprocess", sentence, list(steps))))
    return steps


def _marked(before: list[str], after: list[str]) -> str:
    pieces = []
    for kind, old_start, old_stop, start, stop in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        old, new = html.escape(" ".join(before[old_start:old_stop])), html.escape(" ".join(after[start:stop]))
        if kind == "equal":
            pieces.append(new)
            continue
        pieces += [f'<del style="color:{STYLE}">{old}</del>'] * bool(old)
        pieces += [f'<b style="background:{MEANING}38;padding:0 .25rem;border-radius:.25rem">{new}</b>'] * bool(new)
    return " ".join(pieces)


def corpus_steps(steps: tuple[str, ...]) -> CorpusRef:
    st.subheader("What is left of a corpus", anchor=False)
    corpus = corpus_box("preprocessing try", example_corpus(DEFAULT_CORPUS))
    existing = tuple(step for step in steps if step in steps_for(corpus.language))
    if missing := [NAMES[step].lower() for step in steps if step not in existing]:
        st.info(f"These steps do not exist for this corpus's language: {', '.join(missing)}.")
    if (sizes := result_of(shrinkage_task(corpus, existing))) is not None:
        labels = [STEPS.get(step, _BEFORE) for step in sizes["step"]]
        left, right = st.columns(2)
        with left:
            chart(shrinkage_figure(labels, sizes["tokens"], "Tokens", MEANING), "tokens")
        with right:
            chart(shrinkage_figure(labels, sizes["vocabulary"], "Different tokens (vocabulary)", PLAIN), "vocabulary")
        show_code(script({}, call("shrinkage", corpus_name(corpus), list(existing), language=own_language(corpus))))
    return corpus


def word_steps(corpus: CorpusRef) -> None:
    st.subheader("How a word's neighbours move", anchor=False)
    controls, existing = st.container(horizontal=True), steps_for(corpus.language)
    first = existing.index(FIRST_STEP) if FIRST_STEP in existing else 0
    step = controls.selectbox(
        "With and without", existing, first, NAMES.__getitem__, width=220, key="without", bind="query-params"
    )
    titles = ["Without", "With", "Without, another seed"]
    trained = [result_of(task) for task in step_tasks(corpus, step)]
    models = {title: model for title, model in zip(titles, trained, strict=True) if model}
    if len(models) < len(titles):
        return
    spaces = {title: model.space() for title, model in models.items()}
    with controls:
        query = word_box(first_word(spaces["With"].vocabulary, "happy"), width=200)
        others = st.text_input(
            "How close to",
            "sad, joy" if corpus.language == "en" else "",
            200,
            width=240,
            key="others",
            bind="query-params",
        )
    if not known_word(spaces["With"].vocabulary, query):
        return
    if partners := [other.strip() for other in others.split(",") if other.strip()]:
        cosines = {title: [_cosine(space, query, other) for other in partners] for title, space in spaces.items()}
        show_table(pd.DataFrame({"Words": [f"{query} and {other}" for other in partners], **cosines}), "cosines")
    notes = ["The step is left out", STEPS[step], "What chance alone changes"]
    columns = [
        WordColumn(title, note, color, _neighbors(space, query), "It has no vector here.")
        for (title, space), note, color in zip(spaces.items(), notes, [PLAIN, MEANING, GREY], strict=True)
    ]
    word_columns(columns, "step_neighbors", linked=True)
    recipe = models["Without"].recipe
    assert recipe
    st.caption(
        f"Numbers are cosine similarity. CBOW on {plain(corpus.title)}: {corpus.words:,} words, {recipe.epochs} passes."
    )
    variables = dict(zip(["without", "with_step", "another_seed"], models.values(), strict=True))
    known = [Name(name) for name, model in variables.items() if model.vocabulary.get(query) is not None]
    pairs = [call("nearest_sentences", name, query, partners) for name in known if partners]
    show_code(script(variables, *pairs, *(call("neighbors", name, query) for name in known)))


def _neighbors(space: Space, word: str) -> pd.DataFrame:
    return pd.DataFrame() if space.vocabulary.get(word) is None else space.neighbors(word)


def _cosine(space: Space, word: str, other: str) -> str:
    first, second = space.vocabulary.get(word), space.vocabulary.get(other)
    return "no vector" if first is None or second is None else f"{space.unit[first] @ space.unit[second]:.2f}"
