"""The Triplets page's panels for one sentence."""

import re
from difflib import SequenceMatcher
from functools import cache

import numpy as np
import streamlit as st

from embedviz.errors import listing
from embedviz.papers.triplets.encoders import Encoder
from embedviz.papers.triplets.figures import triangle_figure
from embedviz.papers.triplets.networks import NETWORKS, NOT_PUBLISHED
from embedviz.papers.triplets.sentences import Triplet, own_sentences
from embedviz.papers.triplets.study import ENCODERS
from embedviz.papers.triplets.transformations import MAX_CHARACTERS, TRANSFORMATIONS, Variant, transform
from embedviz.papers.triplets.triplet_tests import PARAPHRASE, TESTS, margins, similarities, word_effects
from embedviz.training.recipe import digest
from embedviz.widgets.text import plain

EXAMPLES = [
    "A witness warned the police that a dog chased the boy.",  # all five tests apply to it
    "A girl is chasing a dog.",
    "The teacher asked the boy to open the window.",
    "She saw him at the station.",
    "The visitors did not like the food.",
]
_TITLES = {name: each.title for name, each in TRANSFORMATIONS.items()} | {PARAPHRASE: "A paraphrase"}
_SIDE_COLORS = ("blue", "orange", "gray")
_WORDS_SHOWN, _CARDS_ACROSS = 3, 6


def sentence_box() -> str:
    return st.text_input("Sentence (S)", EXAMPLES[0], max_chars=MAX_CHARACTERS, key="sentence", bind="query-params")


def example_menu() -> None:
    def show(example: str) -> None:
        st.session_state["sentence"] = example

    with st.popover("Examples"):
        for example in EXAMPLES:
            st.button(example, type="tertiary", on_click=show, args=(example,))


@st.cache_data(max_entries=256, show_spinner=False)
def variants_of(sentence: str) -> dict[str, Variant]:
    """The seven, and a paraphrase: ours if we have one, or else the passive or the synonym."""
    variants = transform(sentence)
    paraphrase = _paraphrases().get(sentence) or variants["passive"].sentence or variants["synonym"].sentence
    return variants | {PARAPHRASE: Variant(paraphrase, "" if paraphrase else "No rule paraphrases this sentence.")}


@cache
def _paraphrases() -> dict[str, str]:
    return own_sentences().paraphrases


def chosen_triplet(sentence: str, variants: dict[str, Variant]) -> Triplet | None:
    """The chosen test's triplet, as the user has edited it. None while a sentence of it is missing."""
    with st.container(horizontal=True, vertical_alignment="center"):
        name = st.segmented_control(
            "Test",
            TESTS,
            default=next(iter(TESTS)),
            required=True,
            label_visibility="collapsed",
            key="test",
            bind="query-params",
        )
        st.caption(TESTS[name].about)
    texts = []
    roles = ((TESTS[name].similar, "S+", "blue"), (TESTS[name].different, "S\\*", "orange"))
    for column, (kind, role, color) in zip(st.columns(2), roles, strict=True):
        made, key = variants[kind], _edit_key(sentence, kind)
        text = st.session_state.get(key, made.sentence).strip()
        shown = marked(sentence, text, color) if text else f":gray[{plain(made.reason or 'Empty.')}]"
        column.markdown(f":{color}[**{role}**] :small[:gray[{_TITLES[kind]}:]] {shown}")
        edited = column.text_input(
            f"Edit: {_TITLES[kind]}",
            made.sentence,
            max_chars=MAX_CHARACTERS,
            placeholder="Write your own",
            icon=":material/edit:",
            label_visibility="collapsed",
            key=key,
            bind="query-params",
        )
        texts.append(edited.strip())
    return Triplet(name, sentence, *texts) if all(texts) else None


def _edit_key(sentence: str, kind: str) -> str:
    return f"edit_{digest([kind, sentence])[:8]}"


def marked(original: str, changed: str, color: str) -> str:
    """Markdown for the changed sentence, with new words highlighted, or if it has none, removed ones struck out."""
    old, new = (re.findall(r"\w+(?:['’]\w+)*\s*|\W\s*", text) for text in (original, changed))
    before, after = ([word.strip().lower() for word in words] for words in (old, new))
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    changes, parts = matcher.get_opcodes(), []
    if any(change[0] in ("insert", "replace") for change in changes):
        changes = [change for change in changes if change[0] != "delete"]
    for change, old_start, old_stop, start, stop in changes:
        text = "".join(old[old_start:old_stop] if change == "delete" else new[start:stop])
        pattern = {"equal": "{}", "delete": " :gray[~~{}~~]"}.get(change, f":{color}-background[{{}}]")
        parts.append(pattern.format(plain(text.strip())) + " " * text.endswith(" "))
    return "".join(parts)


def encoder_cards(triplet: Triplet, encoders: dict[str, Encoder | None], origin: str) -> None:
    """Neural encoders come first, so that what was just added is in view."""
    neural = [name for name in NETWORKS.values() if name in encoders]
    names = list(dict.fromkeys([*neural, *encoders]))
    rows = np.array_split(names, -(-len(names) // _CARDS_ACROSS))
    columns = [column for row in rows for column in st.columns(len(row), gap="xsmall", border=True)]
    for column, name in zip(columns, names, strict=True):
        with column.container(gap=None, key=f"card {name}"):
            st.markdown(f"**{name}**", help=ENCODERS[name])
            if (encoder := encoders[name]) is None:
                st.caption("Not trained yet.")
            else:
                _result(name, encoder, triplet)
    if neural:
        origin += f" {' and '.join(neural)}: {NOT_PUBLISHED}."
    st.caption(
        "A shorter side joins more similar sentences, and the number in its colour is their cosine. The words drove the "
        f"result: ▲ towards a pass, ▼ towards a fail. {plain(origin)}",
        help="Each word is struck from all three sentences in turn, to see how far the margin moves. The margin is "
        "the lead of the pair that should be closest. Each triangle has its own scale. A tie fails.",
    )


def _result(name: str, encoder: Encoder, triplet: Triplet) -> None:
    cosines = similarities(encoder, [triplet])[0]
    unknown = plain(listing(dict.fromkeys(word for text in triplet[1:] for word in encoder.unknown_words(text)), 6))
    if np.isnan(margin := margins([triplet.test], cosines)[0]):
        st.markdown(":gray-badge[Cannot score]")
        st.caption(f"A sentence has no known word. Unknown: {unknown or 'none, but it has no words'}.")
        return
    verdict = ":blue-badge[:material/check: Pass]" if margin > 0 else ":orange-badge[:material/close: Fail]"
    st.markdown(f"{verdict} :small[{f'by {abs(margin):.2g}' if margin else 'a tie'}]")
    st.plotly_chart(triangle_figure(list(cosines)), key=f"triangle {name}", config={"staticPlot": True})
    st.markdown(" · ".join(f":{color}[{cosine:.3f}]" for color, cosine in zip(_SIDE_COLORS, cosines, strict=True)))
    effects = list(word_effects(encoder, triplet).items())[:_WORDS_SHOWN]
    drivers = (
        f":blue-badge[▲ {plain(word)}]" if effect > 0 else f":orange-badge[▼ {plain(word)}]" for word, effect in effects
    )
    st.markdown(" ".join(drivers) or ":small[No word moves it.]")
    if unknown:
        st.caption(f"Skipped as unknown: {unknown}")


def all_variants(sentence: str, variants: dict[str, Variant]) -> None:
    st.subheader("All seven variants", anchor=False)
    rows = []
    for kind, transformation in TRANSFORMATIONS.items():
        text = st.session_state.get(_edit_key(sentence, kind), variants[kind].sentence).strip()
        shown = marked(sentence, text, "violet") if text else f":gray[Does not apply. {plain(variants[kind].reason)}]"
        tests = ", ".join(name for name, test in TESTS.items() if kind in (test.similar, test.different))
        rows.append(f"| {transformation.title} | {shown} | :small[{tests}] |")
    st.markdown("\n".join(["| Change | Sentence | Edit it under |", "|---|---|---|", *rows]))
