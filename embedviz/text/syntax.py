"""Parts of speech and parses: spaCy for English, Sudachi for Japanese."""

from collections import Counter
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.downloads import fetch, unpacked_conda_package
from embedviz.progress import Progress, Update, silent
from embedviz.text.corpus import Corpus
from embedviz.text.tokenizer import sudachi

if TYPE_CHECKING:
    from spacy.language import Language

TAGGED_LANGUAGES = ("en", "ja")
_OCCURRENCES = 3  # how many uses of a word are tagged
_CONTEXT_WORDS = 4  # on each side of a use
_CLASSES = {
    "noun": ("NOUN", "PROPN", "名詞"),
    "verb": ("VERB", "動詞"),
    "adjective": ("ADJ", "形容詞", "形状詞"),
    "adverb": ("ADV", "副詞"),
    "pronoun": ("PRON", "代名詞"),
    "number": ("NUM",),
    "interjection": ("INTJ", "感動詞"),
}
WORD_CLASSES = [*_CLASSES, "function word"]
_CLASS_OF = {tag: name for name, tags in _CLASSES.items() for tag in tags}


def english() -> "Language":
    """spaCy's small English pipeline, without named entities. It is read as data from its folder, never imported."""
    return _load(fetch(dataset("english-syntax"))[0])


@cache
def _load(package: Path) -> "Language":
    import spacy

    return spacy.load(next(unpacked_conda_package(package).rglob("config.cfg")).parent, exclude=["ner", "senter"])


def word_classes(corpus: Corpus, words: list[str], progress: Progress = silent) -> list[str]:
    """Each word's usual part of speech, by a vote over a few of its occurrences. Tagging them all would take minutes."""
    progress(Update("Finding parts of speech"))
    order, starts = np.argsort(corpus.tokens, kind="stable"), np.cumsum(corpus.counts) - corpus.counts
    rows = np.array([corpus.index[word] for word in words], np.int64)
    spread = (np.arange(_OCCURRENCES) + 0.5) / _OCCURRENCES
    positions = order[starts[rows, None] + (corpus.counts[rows, None] * spread).astype(np.int64)].ravel()
    units = corpus.units_at(positions)
    firsts = np.maximum(positions - _CONTEXT_WORDS, corpus.offsets[units])
    stops = np.minimum(positions + _CONTEXT_WORDS + 1, corpus.offsets[units + 1])
    snippets = [[corpus.words[token] for token in corpus.tokens[a:b]] for a, b in zip(firsts, stops, strict=True)]
    tagger = _japanese_tags if corpus.language == "ja" else _english_tags
    classes = []
    for start in range(0, len(snippets), 1000):
        progress(Update("Finding parts of speech", start / len(snippets)))
        tags = tagger(snippets[start : start + 1000], (positions - firsts)[start : start + 1000].tolist())
        classes += [_CLASS_OF.get(tag, WORD_CLASSES[-1]) for tag in tags]
    return [Counter(classes[n : n + _OCCURRENCES]).most_common(1)[0][0] for n in range(0, len(classes), _OCCURRENCES)]


def _english_tags(snippets: list[list[str]], centres: list[int]) -> list[str]:
    from spacy.tokens import Doc

    nlp = english()
    docs = nlp.pipe((Doc(nlp.vocab, words=snippet) for snippet in snippets), disable=["parser", "lemmatizer"])
    return [doc[centre].pos_ for doc, centre in zip(docs, centres, strict=True)]


def _japanese_tags(snippets: list[list[str]], centres: list[int]) -> list[str]:
    def tag(snippet: list[str], centre: int) -> str:
        start = len("".join(snippet[:centre]))
        morphemes = sudachi().tokenize("".join(snippet)[:8000])
        return next(each for each in morphemes if each.end() > start).part_of_speech()[0]

    return list(map(tag, snippets, centres))
