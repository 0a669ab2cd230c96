"""Fixed-point inversion: the middle word stays, and the parts around it change places. The result is meant to be broken."""

from __future__ import annotations

from typing import TYPE_CHECKING

from embedviz.papers.triplets.transformations import grammar
from embedviz.text.tokenizer import tokenize

if TYPE_CHECKING:
    from spacy.tokens import Doc


def invert(doc: Doc) -> str:
    end = grammar.content_end(doc)
    text = grammar.inner_text(doc[:end])
    grammar.refuse_if(len(text.split()) < 3, "It has fewer than three words.")
    inverted = _around_middle(text) + doc[end:].text
    inverted = inverted if doc.text[0].islower() else grammar.capitalised(inverted)
    # The test needs the same tokens. Keeping the full stop last can change them, as when it is part of "U.S.".
    if sorted(tokenize(inverted)) != sorted(tokenize(doc.text)):
        inverted = _around_middle(doc.text)
    grammar.refuse_if(tokenize(inverted) == tokenize(doc.text), "Its two halves are the same.")
    return inverted


def _around_middle(text: str) -> str:
    words = text.split()
    pivot = len(words) // 2
    return " ".join([*words[pivot + 1 :], words[pivot], *words[:pivot]])
