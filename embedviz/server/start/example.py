"""The start page: one live example, and a card for each paper."""

from pathlib import Path
from typing import NamedTuple

import streamlit as st

from embedviz.analysis.model import Model
from embedviz.lessons import lesson_for
from embedviz.api.code import Name, call, script
from embedviz.studies.lesson import Lab
from embedviz.lessons.preparing import stored
from embedviz.papers.style.lesson import part_lists
from embedviz.widgets.code import show_code
from embedviz.widgets.lesson_panel import LESSON
from embedviz.widgets.study_panel import BADGES
from embedviz.widgets.text import plain
from embedviz.widgets.word_map import source_colors
from embedviz.widgets.words import WordColumn, word_columns
from embedviz.store.models import corpus_of

_PICTURES = Path(__file__).parent / "assets" / "cards"
_LISTED = 5


class Card(NamedTuple):
    title: str
    paper: str
    studies: dict[str, str]  # by name, the label of the way in; the first gives the headline


CARDS = [
    Card("Style or meaning", "Akama et al., 2018", {"style": "Try it"}),
    Card("The window", "Ri and Tsuruoka, 2020", {"window": "Try it", "crosslingual": "Translate"}),
    Card("Sentence triplets", "Zhu, Li and de Melo, 2018", {"triplets": "Try it"}),
    Card("N-grams", "Gupta et al., 2019", {"ngrams": "Try it"}),
    Card("Preprocessing", "Babanejad et al., 2020", {"preprocessing": "Try it"}),
]
_TOOLS = {
    "train": "A model in seconds, from our texts or yours.",
    "explore": "Vectors on a map, with analogies and more.",
    "compare": "Whether a change did more than another seed would.",
}


def two_lists(model: Model, word: str) -> None:
    lists = part_lists(model, word, _LISTED)
    word_columns([WordColumn(*each) for each in lists], "start_neighbors", source_colors(model.space()))


def about_the_model(model: Model, word: str) -> None:
    corpus = corpus_of(model)
    st.caption(f"Trained here on {plain(corpus.title)}, {corpus.words:,} words. Bars are cosine similarity.")
    show_code(
        script(
            {"model": model}, *(call("neighbors", Name("model"), word, part=part, top=_LISTED) for part in model.parts)
        )
    )


def cards() -> None:
    for card in CARDS:
        first = next(iter(card.studies))
        with st.container(border=True, key=f"card_{first}", gap="xsmall"):
            st.image((_PICTURES / f"{first}.svg").read_text(encoding="utf-8"), width="stretch")
            st.markdown(f"**{card.title}**  \n:small[:gray[{card.paper}]]")
            st.markdown(lesson_for(first).claim)
            _verdict(card)
            with st.container(horizontal=True, gap="xxsmall", key=f"ways_{first}"):
                st.page_link(f"pages/{first}.py", label=LESSON, query_params={"tab": LESSON})
                for name, label in card.studies.items():
                    st.page_link(f"pages/{name}.py", label=label)


def tools() -> None:
    st.subheader("Then do your own", anchor=False)
    for column, (page, about) in zip(st.columns(len(_TOOLS), border=True), _TOOLS.items(), strict=True):
        with column.container(gap=None, key=f"ways_{page}"):
            st.page_link(f"pages/{page}.py")
            st.markdown(about)


def _verdict(card: Card) -> None:
    """From the studies as their pages open on them. This starts none."""
    lessons = [lesson_for(name) for name in card.studies]
    tables = [lesson.claims(Lab(stored)) for lesson in lessons]
    if (first := tables[0]) is None:
        with st.container(gap=None, key=f"ways_to_measure_{lessons[0].name}"):
            st.markdown(":gray-badge[Not run yet]")
            st.page_link(f"pages/{lessons[0].name}.py", label="Measure it", query_params={"tab": "Measure it"})
        return
    badge = BADGES[first.set_index("claim")["verdict"][lessons[0].claim]]
    tested = [each for table in tables if table is not None for each in table.dropna(subset="estimate")["verdict"]]
    st.markdown(f"{badge}  \n:small[:gray[{tested.count('supported')} of {len(tested)} tested claims hold.]]")
