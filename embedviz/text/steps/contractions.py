"""English contractions, which the tokenizer leaves whole."""

import re
from dataclasses import replace

import numpy as np

from embedviz.text.corpus import Corpus
from embedviz.text.steps.auxiliaries import LOOKAHEAD, auxiliary, for_aint

_ENDINGS = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'m": "am", "'d": "would"}
_IRREGULAR = {
    "can't": "can not",
    "cannot": "can not",
    "won't": "will not",
    "shan't": "shall not",
    "ain't": "is not",
    "alot": "a lot",
    "let's": "let us",
    "n't": "not",
}
_AUXILIARY = "do|does|did|is|are|was|were|has|have|had|could|would|should|must|might|need|dare|ought|may"
_SUBJECT = "i|you|he|she|it|we|they|that|there|here|who|what|where|when|why|how"
# After other words, 's is a possessive and 'd is an old spelling of -ed.
_REGULAR = re.compile(rf"({_AUXILIARY})(n't|'ve)|({_SUBJECT})('re|'ve|'ll|'m|'d|'s)")
# Contractions typed without an apostrophe. Cant, wont, well, were and its are left out, since they are words too.
_BARE = re.compile(rf"({_AUXILIARY}|ai)(nt)|(i)(m|ve)|(you|they)(re|ve|ll)|(that|what|there)(s)")


def expanded(word: str) -> list[str]:
    """The words that a contraction most often stands for. Any other word stands for itself."""
    word = _with_apostrophe(word)
    if word in _IRREGULAR:
        return _IRREGULAR[word].split()
    if regular := _REGULAR.fullmatch(word):
        first, ending = filter(None, regular.groups())
        return [first, _ENDINGS.get(ending, "is")]
    return [word]


def expand_contractions(corpus: Corpus) -> Corpus:
    """Write contractions out. One with several readings stays whole unless the words around it decide."""
    words = [_with_apostrophe(word) for word in corpus.words]
    ambiguous = np.array([_is_ambiguous(word) for word in words], bool)
    pieces = [(word,) if unsure else tuple(expanded(word)) for word, unsure in zip(words, ambiguous, strict=True)]
    tokens, readings = np.array(corpus.tokens), dict[tuple[str, ...], int]()
    places = np.flatnonzero(ambiguous[corpus.tokens])
    for place, unit in zip(places.tolist(), corpus.units_at(places).tolist(), strict=True):
        stop = min(place + 1 + LOOKAHEAD, corpus.offsets[unit + 1])
        word, *following = (words[token] for token in corpus.tokens[place:stop].tolist())
        previous = words[corpus.tokens[place - 1]] if place > corpus.offsets[unit] else ""
        tokens[place] = len(pieces) + readings.setdefault(_reading(previous, word, following), len(readings))
    return replace(corpus, tokens=tokens).rewritten([*pieces, *readings])


def _is_ambiguous(word: str) -> bool:
    return word == "ain't" or (word.endswith(("'s", "'d")) and _REGULAR.fullmatch(word) is not None)


def _reading(previous: str, word: str, following: list[str]) -> tuple[str, ...]:
    if word == "ain't":
        verb = for_aint(previous, following)
        return (verb, "not") if verb else (word,)
    subject, ending = word[:-2], word[-2:]
    verb = auxiliary(subject, ending, following)
    return (subject, verb) if verb else (word,)


def _with_apostrophe(word: str) -> str:
    if bare := _BARE.fullmatch(word):
        first, ending = filter(None, bare.groups())
        return first + ("n't" if ending == "nt" else f"'{ending}")
    return word
