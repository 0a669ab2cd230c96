"""The Triplets page's panels for one sentence."""

import math
import re
from difflib import SequenceMatcher
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from embedviz.api.session import Session
from embedviz.errors import check_choice, listing
from embedviz.papers.triplets.encoders import Encoder
from embedviz.papers.triplets.families import ENCODERS, origin, ready_encoders
from embedviz.papers.triplets.figures import triangle_figure
from embedviz.papers.triplets.options import TripletOptions, read_triplet_options
from embedviz.papers.triplets.page.encoders import check_encoders, encoder_boxes, retry_button
from embedviz.papers.triplets.sentences import Triplet, own_sentences
from embedviz.papers.triplets.transformations import MAX_CHARACTERS, TRANSFORMATIONS, Variant
from embedviz.papers.triplets.triplet_tests import PARAPHRASE, TESTS, margins, word_effects
from embedviz.papers.triplets.verbs import triplet_cosines, triplets
from embedviz.papers.triplets.view import EXAMPLES, TripletView
from embedviz.widgets import controls
from embedviz.widgets.address import bound, change_view, current_view
from embedviz.widgets.code import show_code
from embedviz.widgets.layout import settings_popover
from embedviz.widgets.text import plain

_TITLES = {name: each.title for name, each in TRANSFORMATIONS.items()} | {PARAPHRASE: "A paraphrase"}
_SIDE_COLORS = ("blue", "orange", "gray")
_WORDS_SHOWN, _CARDS_ACROSS = 3, 6


def try_it(session: Session, view: TripletView) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.text_box("Sentence (S)", "sentence", max_chars=MAX_CHARACTERS)
        with st.popover("Examples"):
            for example in EXAMPLES:
                st.button(example, type="tertiary", on_click=change_view, kwargs={"sentence": example})
        with settings_popover("Encoders"):
            encoder_boxes(session, view)
    made = _variants(session, view.sentence)
    variants = {kind: _edited(variant, view.edit(kind)) for kind, variant in made.items()}
    triplet = _triplet_boxes(view.sentence, _test_box(made), variants)
    waits, cards = st.container(), st.container()
    _all_variants(view.sentence, variants)
    with waits:
        check_encoders(session, view)
        options = read_triplet_options(session, keywords := view.encoder_options(session))
        retry_button(session, view)
        encoders = ready_encoders(session, options)
    with cards:
        if triplet:
            cosines = session.ask(triplet_cosines, *triplet[1:], **keywords).set_index("encoder")
            _encoder_cards(triplet, options, encoders, cosines)
            show_code(session, "triplet")
        else:
            st.info("This test lacks a sentence. Write it yourself above, or choose another test.")


def _variants(session: Session, sentence: str) -> dict[str, Variant]:
    """The seven transformations, and a paraphrase: ours if we have one, or else the passive or the synonym."""
    variants = {
        kind: Variant(text or "", reason or "") for kind, text, reason in session.ask(triplets, sentence).values
    }
    paraphrase = (
        own_sentences().paraphrases.get(sentence) or variants["passive"].sentence or variants["synonym"].sentence
    )
    return variants | {PARAPHRASE: Variant(paraphrase, "" if paraphrase else "No rule paraphrases this sentence.")}


def _edited(variant: Variant, edit: str | None) -> Variant:
    return variant if edit is None else Variant(edit, variant.reason or "You left it empty.")


def _test_box(variants: dict[str, Variant]) -> str:
    """It opens on the first test that applies to the sentence."""
    usable = (
        name for name, test in TESTS.items() if variants[test.similar].sentence and variants[test.different].sentence
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        name = controls.segments("Test", "test", list(TESTS), next(usable, None), label_visibility="collapsed")
        check_choice("test", name, TESTS)
        st.caption(TESTS[name].about)
    return name


def _triplet_boxes(sentence: str, test: str, variants: dict[str, Variant]) -> Triplet | None:
    """The test's triplet, which the user can edit. None while a sentence of it is missing."""
    kinds = TESTS[test].similar, TESTS[test].different
    for column, kind, role, color in zip(st.columns(2), kinds, ("S+", "S\\*"), _SIDE_COLORS[:2], strict=True):
        text, reason = variants[kind]
        shown = marked(sentence, text, color) if text else f":gray[{plain(reason)}]"
        column.markdown(f":{color}[**{role}**] :small[:gray[{_TITLES[kind]}:]] {shown}")
        column.text_input(
            f"Edit: {_TITLES[kind]}",
            text,
            max_chars=MAX_CHARACTERS,
            placeholder="Write your own",
            icon=":material/edit:",
            label_visibility="collapsed",
            **bound(f"edit {kind}", text, partial(_take_edit, kind)),
        )
    similar, different = (variants[kind].sentence for kind in kinds)
    return Triplet(test, sentence, similar, different) if similar and different else None


def _take_edit(kind: str, text: str) -> None:
    view = current_view()
    assert isinstance(view, TripletView)
    change_view(edits=view.edits_with(kind, text.strip()))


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
        parts.append(pattern.format(plain(text.strip())))
        if text.endswith(" "):
            parts.append(" ")
    return "".join(parts)


def _encoder_cards(
    triplet: Triplet, options: TripletOptions, encoders: dict[str, Encoder | None], cosines: pd.DataFrame
) -> None:
    """Neural encoders come first, so that what was just added is in view."""
    names = list(dict.fromkeys([*options.networks, *encoders]))
    rows = np.array_split(names, math.ceil(len(names) / _CARDS_ACROSS))
    columns = [column for row in rows for column in st.columns(len(row), gap="xsmall", border=True)]
    for column, name in zip(columns, names, strict=True):
        with column.container(gap=None, key=f"card {name}"):
            st.markdown(f"**{name}**", help=ENCODERS[name])
            if (encoder := encoders[name]) and name in cosines.index:
                _result(name, encoder, triplet, cosines.loc[name].to_numpy())
            else:
                st.caption("Not trained yet.")
    st.caption(
        "A shorter side joins more similar sentences, and the number in its colour is their cosine. The words drove the "
        f"result: ▲ towards a pass, ▼ towards a fail. {plain(origin(options))}",
        help="Each word is struck from all three sentences in turn, to see how far the margin moves. The margin is "
        "the lead of the pair that should be closest. Each triangle has its own scale. A tie fails.",
    )


def _result(name: str, encoder: Encoder, triplet: Triplet, cosines: np.ndarray) -> None:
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


def _all_variants(sentence: str, variants: dict[str, Variant]) -> None:
    st.subheader("All seven variants", anchor=False)
    rows = []
    for kind, transformation in TRANSFORMATIONS.items():
        text, reason = variants[kind]
        shown = marked(sentence, text, "violet") if text else f":gray[Does not apply. {plain(reason)}]"
        tests = ", ".join(name for name, test in TESTS.items() if kind in (test.similar, test.different))
        rows.append(f"| {transformation.title} | {shown} | :small[{tests}] |")
    st.markdown("\n".join(["| Change | Sentence | Edit it under |", "|---|---|---|", *rows]))
