"""The Explore page's tabs: why two words are close, analogies, the odd one out, and your own axes."""

import html
import re
from typing import Any

import streamlit as st

from embedviz.analysis.contexts import example_units
from embedviz.analysis.puzzles import ANALOGY_RULES
from embedviz.analysis.space import Space
from embedviz.api.session import Session
from embedviz.api.words import analogy, axes, odd_one_out, shared_contexts
from embedviz.errors import UserError
from embedviz.figures.exploring import axes_figure
from embedviz.palette import MEANING, PLAIN
from embedviz.store.models import training_text
from embedviz.tasks.comparison import Chosen
from embedviz.text.corpus import Corpus
from embedviz.text.steps import preprocess_text
from embedviz.widgets import controls
from embedviz.widgets.code import show_code
from embedviz.widgets.layout import chart
from embedviz.widgets.saving import show_table
from embedviz.widgets.text import plain
from embedviz.widgets.words import WordColumn, typical_words, word_columns

_EXCERPT_CHARACTERS = 130
_FAR_WINDOW = 25  # for vectors that learn from the whole line
_PLACED = "king queen father mother soldier nurse actor actress hero villain boring wonderful"


def question_tabs(session: Session, chosen: Chosen, marked: list[int]) -> None:
    """`marked` are the rows of the page's word and its neighbours."""
    panels = {
        "Why are they close?": lambda: _why_close(session, chosen, marked),
        "Analogies": lambda: _analogies(session, chosen),
        "Odd one out": lambda: _odd_one_out(session, chosen),
        "Your own axes": lambda: _axes(session, chosen),
    }
    label, tab = controls.tabs("tool", panels)
    with tab:
        try:
            panels[label]()
        except UserError as error:
            st.info(plain(error))
        else:
            show_code(session, "question")


def _example(space: Space, words: str) -> list[str]:
    """These words if the space has them all, or else as many of its own."""
    wanted = words.split()
    if all(space.vocabulary.get(word) is not None for word in wanted):
        return wanted
    return (typical_words(space.vocabulary, len(wanted)) * len(wanted))[: len(wanted)]


def _words(text: str) -> list[str]:
    """Split at commas and line ends, or at spaces if there are none."""
    pieces = re.split("[,、\n]", text)
    return [word.strip() for word in pieces if word.strip()] if len(pieces) > 1 else text.split()


def _why_close(session: Session, chosen: Chosen, marked: list[int]) -> None:
    space, recipe = chosen.space, chosen.model.recipe
    if recipe is None or (corpus := training_text(session.workspace, chosen.model)) is None:
        raise UserError("This needs the text that the vectors were trained on, and the workspace does not have it.")
    if len(marked) < 2:
        raise UserError("Choose a word above first.")
    word, *neighbors = (space.words[row] for row in marked)
    typed = controls.select_box(f"“{plain(word)}” and", "other", neighbors, accept_new_options=True, width=260)
    other = space.words[space.vocabulary.find(typed)]
    if other == word:
        raise UserError(f"Choose another word to pair with “{word}”.")
    window = _FAR_WINDOW if chosen.part == "style" or recipe.algorithm.far_context else recipe.window
    shared = session.ask(shared_contexts, chosen.model, word, other, window=window)
    left, *sides = st.columns([3, 4, 4], gap="medium")
    with left:
        st.markdown(f"**Words within {window} of both**")
        number = st.column_config.NumberColumn
        columns: dict[str, Any] = {
            "context": "Word",
            "first": number(word, help="Times seen near this word, in up to 20,000 of its uses."),
            "second": number(other),
            "lift": number(
                "× chance", format="%.1f", help="How much more often than by chance, for the weaker of the two."
            ),
        }
        show_table(shared, "contexts", column_config=columns)
    contexts = list(shared["context"])
    for column, each, opposite in zip(sides, (word, other), (other, word), strict=True):
        column.markdown(f"**Lines with “{plain(each)}”**")
        for unit in example_units(corpus, each, opposite, contexts, window):
            column.html(_excerpt(corpus, unit, each, contexts, recipe.steps))


def _excerpt(corpus: Corpus, unit: int, word: str, contexts: list[str], steps: tuple[str, ...]) -> str:
    """The original text around the word, with it and the shared contexts marked."""
    text = corpus.unit_text(unit)
    if corpus.language in ("ja", "zh", "th"):
        pieces = re.split(f"({'|'.join(map(re.escape, [word, *contexts]))})", text)
    else:
        pieces = re.split(r"([\s\-,.;:!?()\"“”]+)", text)
    tokens = [set(preprocess_text(piece, corpus.language, steps)) for piece in pieces]
    centre = sum(map(len, pieces[: next((n for n, found in enumerate(tokens) if word in found), 0)]))
    shown: list[str] = []
    end = 0
    for piece, found in zip(pieces, tokens, strict=True):
        start, end = end, end + len(piece)
        if end <= centre - _EXCERPT_CHARACTERS or start >= centre + _EXCERPT_CHARACTERS:
            if shown[-1:] != ["…"]:
                shown.append("…")
        elif found.intersection([word, *contexts]):
            shown.append(f'<b style="background:{MEANING if word in found else PLAIN}38">{html.escape(piece)}</b>')
        else:
            shown.append(html.escape(piece))
    return f'<p>{"".join(shown)} <small style="opacity:0.65">({html.escape(corpus.unit_source(unit))})</small></p>'


def _analogies(session: Session, chosen: Chosen) -> None:
    father, son, mother = _example(chosen.space, "father son mother")
    with st.container(horizontal=True):
        a = controls.text_box("This", "a", father, width=200)
        b = controls.text_box("is to this", "b", son, width=200)
        c = controls.text_box("as this is to…", "c", mother, width=200)
    notes = {
        "3cosadd": f"Adding: nearest to {b} − {a} + {c}",
        "3cosmul": "Multiplying, so that no one word can dominate",
    }
    columns = []
    for rule, title in ANALOGY_RULES.items():
        answers = session.ask(analogy, chosen.model, a, b, c, part=chosen.part, rule=rule, top=6)
        columns.append(WordColumn(title, notes[rule], MEANING, answers))
    word_columns(columns, "analogy")
    st.caption("The three words that you gave are left out. One of them would often win.")


def _odd_one_out(session: Session, chosen: Chosen) -> None:
    example = ", ".join(_example(chosen.space, "father mother bread brother"))
    words = _words(controls.text_box("Three words or more", "odd", example))
    table = session.ask(odd_one_out, chosen.model, words, part=chosen.part)
    note = "Bars are each word's mean cosine with the others."
    word_columns([WordColumn(f"The odd one is “{table['word'].iloc[0]}”", note, MEANING, table)], "odd_one")


def _axes(session: Session, chosen: Chosen) -> None:
    left, right = st.columns([1, 2], gap="medium")
    poles = _example(chosen.space, "he she man woman bad good worst best")
    tip = "Pairs of words, with a colon inside each and commas between. More pairs make a steadier axis."
    with left:
        across = controls.text_box("Left : right", "x", "{}:{}, {}:{}".format(*poles[:4]), help=tip)
        up = controls.text_box("Bottom : top", "y", "{}:{}, {}:{}".format(*poles[4:]), help=tip)
        placed = controls.text_area("Words to place", "placed", ", ".join(_example(chosen.space, _PLACED)))
    x, y = _pairs(across), _pairs(up)
    table = session.ask(axes, chosen.model, _words(placed), x=x, y=y, part=chosen.part)
    with right:
        chart(axes_figure(table, x[0], y[0]), "axes")


def _pairs(text: str) -> list[tuple[str, str]]:
    pairs = [pair.split(":") for pair in text.split(",") if pair.strip()]
    if not pairs or any(len(pair) != 2 for pair in pairs):
        raise UserError("Write each axis as pairs, such as he:she, man:woman.")
    return [(start.strip(), end.strip()) for start, end in pairs]
