"""The basic cleaning that every condition of the preprocessing study starts from. The tokenizer lowers the case."""

import html
import re
from collections.abc import Iterable

from embedviz.files.units import Units
from embedviz.text.corpus import Corpus, build_corpus

_BREAK = re.compile(r"<(?:br|/p)\s*/?>", re.IGNORECASE)
_MARKUP = re.compile(r"</?[A-Za-z][^<>]{0,200}>|https?://\S+")


def without_markup(text: str) -> str:
    return html.unescape(_MARKUP.sub(" ", _BREAK.sub("\n", text)))


def cleaned_corpus(texts: Iterable[str], sources: list[str], language: str) -> Corpus:
    """A unit for each text, without tags, web addresses or numbers."""
    corpus = build_corpus(Units([without_markup(text) for text in texts], sources), language)
    return corpus.keeping([not word[0].isdigit() or any(map(str.isalpha, word)) for word in corpus.words])
