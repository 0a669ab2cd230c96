"""The Explore page's tabs: why two words are close, analogies, the odd one out, and your own axes."""

import html
import re
from typing import Any

import streamlit as st

from embedviz.analysis.contexts import example_units, shared_contexts
from embedviz.analysis.puzzles import ANALOGY_RULES, analogy, axis_positions, odd_one_out
from embedviz.analysis.space import Space
from embedviz.api.code import Name, call, script
from embedviz.errors import UserError
from embedviz.figures.exploring import axes_figure
from embedviz.palette import MEANING, PLAIN
from embedviz.store.models import training_text
from embedviz.tasks.comparison import Chosen
from embedviz.text.corpus import Corpus
from embedviz.text.steps import preprocess_text
from embedviz.widgets.code import show_code
from embedviz.widgets.layout import chart
from embedviz.widgets.saving import show_table
from embedviz.widgets.text import plain
from embedviz.widgets.words import WordColumn, typical_words, word_columns

_EXCERPT_CHARACTERS = 130
_MODEL = Name("model")


def tools(chosen: Chosen, marked: list[int]) -> None:
    panels = {
        "Why are they close?": _why_close,
        "Analogies": _analogies,
        "Odd one out": _odd_one_out,
        "Your own axes": _axes,
    }
    for tab, panel in zip(st.tabs(list(panels), key="tool", bind="query-params"), panels.values(), strict=True):
        if tab.open:
            with tab:
                try:
                    panel(chosen, marked)
                except UserError as error:
                    st.info(plain(error))


def _show_call(chosen: Chosen, *calls: str) -> None:
    show_code(script({"model": chosen.model}, *calls))


def _example(space: Space, words: str) -> list[str]:
    """These words if the space has them all, or else as many of its own."""
    wanted = words.split()
    if all(space.vocabulary.get(word) is not None for word in wanted):
        return wanted
    return (typical_words(space.vocabulary, len(wanted)) * len(wanted))[: len(wanted)]


def _words(text: str) -> list[str]:
    return [
        word.strip() for word in (re.split("[,、]", text) if re.search("[,、]", text) else text.split()) if word.strip()
    ]


def _why_close(chosen: Chosen, marked: list[int]) -> None:
    space, recipe = chosen.space, chosen.model.recipe
    if recipe is None or (corpus := training_text(chosen.model)) is None:
        raise UserError("This needs the text that the vectors were trained on, and the workspace does not have it.")
    if len(marked) < 2:
        raise UserError("Choose a word above first.")
    word, *neighbors = (space.words[row] for row in marked)
    typed = st.selectbox(
        f"“{plain(word)}” and", neighbors, accept_new_options=True, width=260, key="other", bind="query-params"
    )
    other = space.words[space.vocabulary.find(typed)]
    window = 25 if chosen.part == "style" or recipe.algorithm.far_context else recipe.window
    shared = shared_contexts(corpus, word, other, window)
    left, *sides = st.columns([3, 4, 4], gap="medium")
    with left:
        st.markdown(f"**Words within {window} of both**")
        columns: dict[str, Any] = {
            "context": "Word",
            "first": st.column_config.NumberColumn(
                word, help="Times seen near this word, in up to 20,000 of its uses."
            ),
            "second": st.column_config.NumberColumn(other),
            "lift": st.column_config.NumberColumn(
                "× chance", format="%.1f", help="How much more often than by chance, for the weaker of the two."
            ),
        }
        show_table(shared, "contexts", column_config=columns)
    contexts = list(shared["context"])
    for column, each, opposite in zip(sides, (word, other), (other, word), strict=True):
        column.markdown(f"**Lines with “{plain(each)}”**")
        for unit in example_units(corpus, each, opposite, contexts, window):
            column.html(_excerpt(corpus, unit, each, contexts, recipe.steps))
    _show_call(chosen, call("shared_contexts", _MODEL, word, other, window=window))


def _excerpt(corpus: Corpus, unit: int, word: str, contexts: list[str], steps: tuple[str, ...]) -> str:
    """The original text around the word, with it and the shared contexts marked."""
    text = corpus.unit_text(unit)
    if corpus.language in ("ja", "zh", "th"):
        pieces = re.split(f"({'|'.join(map(re.escape, [word, *contexts]))})", text)
    else:
        pieces = re.split(r"([\s\-,.;:!?()\"“”]+)", text)
    tokens = [set(preprocess_text(piece, corpus.language, steps)) for piece in pieces]
    centre = sum(map(len, pieces[: next((n for n, found in enumerate(tokens) if word in found), 0)]))
    shown, end = [], 0
    for piece, found in zip(pieces, tokens, strict=True):
        start, end = end, end + len(piece)
        if end > centre - _EXCERPT_CHARACTERS and start < centre + _EXCERPT_CHARACTERS:
            color = MEANING if word in found else PLAIN if found.intersection(contexts) else None
            shown.append(f'<b style="background:{color}38">{html.escape(piece)}</b>' if color else html.escape(piece))
        elif shown[-1:] != ["…"]:
            shown.append("…")
    return f'<p>{"".join(shown)} <small style="opacity:0.65">({html.escape(corpus.unit_source(unit))})</small></p>'


def _analogies(chosen: Chosen, _marked: list[int]) -> None:
    with st.container(horizontal=True):
        boxes = zip(
            "abc", ["This", "is to this", "as this is to…"], _example(chosen.space, "father son mother"), strict=True
        )
        a, b, c = (
            st.text_input(label, default, width=200, key=key, bind="query-params") for key, label, default in boxes
        )
    notes = {
        "3cosadd": f"Adding: nearest to {b} − {a} + {c}",
        "3cosmul": "Multiplying, so that no one word can dominate",
    }
    columns = [
        WordColumn(title, notes[rule], MEANING, analogy(chosen.space, a, b, c, rule, 6))
        for rule, title in ANALOGY_RULES.items()
    ]
    word_columns(columns, "analogy")
    st.caption("The three words that you gave are left out. One of them would often win.")
    _show_call(
        chosen, *(call("analogy", _MODEL, a, b, c, part=chosen.part, rule=rule, top=6) for rule in ANALOGY_RULES)
    )


def _odd_one_out(chosen: Chosen, _marked: list[int]) -> None:
    words = st.text_input(
        "Three words or more",
        ", ".join(_example(chosen.space, "father mother bread brother")),
        key="odd",
        bind="query-params",
    )
    table = odd_one_out(chosen.space, _words(words))
    note = "Bars are each word's mean cosine with the others."
    word_columns([WordColumn(f"The odd one is “{table['word'].iloc[0]}”", note, MEANING, table)], "odd_one")
    _show_call(chosen, call("odd_one_out", _MODEL, _words(words), part=chosen.part))


def _axes(chosen: Chosen, _marked: list[int]) -> None:
    space, (left, right) = chosen.space, st.columns([1, 2], gap="medium")
    axes = []
    poles = _example(space, "he she man woman bad good worst best")
    for key, label, example in (("x", "Left : right", poles[:4]), ("y", "Bottom : top", poles[4:])):
        default = "{}:{}, {}:{}".format(*example)
        text = left.text_input(
            label,
            default,
            help="Pairs of words, with a colon inside each and commas between. More pairs make a steadier axis.",
            key=key,
            bind="query-params",
        )
        pairs = [tuple(side.strip() for side in pair.split(":")) for pair in text.split(",") if pair.strip()]
        axes.append(pairs)
    words = left.text_area(
        "Words to place",
        ", ".join(
            _example(space, "king queen father mother soldier nurse actor actress hero villain boring wonderful")
        ),
        key="placed",
        bind="query-params",
    )
    if not all(axes) or any(len(pair) != 2 for pairs in axes for pair in pairs):
        raise UserError("Write each axis as pairs, such as he:she, man:woman.")
    ends = [[(pair[0], pair[1]) for pair in pairs] for pairs in axes]
    placed = _words(words.replace("\n", ","))
    with right:
        chart(axes_figure(axis_positions(space, placed, *ends), ends[0][0], ends[1][0]), "axes")
    _show_call(chosen, call("axes", _MODEL, placed, x=ends[0], y=ends[1], part=chosen.part))
