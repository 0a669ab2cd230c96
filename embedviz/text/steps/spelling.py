"""Spelling correction for English, with contractions expanded. A word is left alone when in doubt."""

import re
import threading
from collections import Counter
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from embedviz.text.corpus import Corpus
from embedviz.text.steps.contractions import expanded

# A word is frequent, and so taken to be meant, when it reaches both.
FREQUENT_COUNT, FREQUENT_RATE = 5, 1e-5
_LETTERS_FOR_ONE_EDIT, _LETTERS_FOR_TWO_EDITS, _MOST_LETTERS = 4, 8, 30
_building = threading.Lock()


def correct_spelling(corpus: Corpus) -> Corpus:
    text = corpus.text.tobytes()
    capitalised = Counter(word.decode().lower() for word in re.findall(rb"[A-Z][A-Za-z]+", text))
    surely_names = {word.decode().lower() for word in re.findall(rb"(?:[@#]|[a-z,;] (?=[A-Z]))([A-Za-z]+)", text)}
    tagged = {word.decode().lower() for word in re.findall(rb"[@#]([A-Za-z]+)", text)}
    frequent = max(FREQUENT_COUNT, FREQUENT_RATE * len(corpus.tokens))

    def corrected(word: str, count: int) -> list[str]:
        if (parts := expanded(word)) != [word] or count >= frequent or word in tagged:
            return parts
        if 2 * capitalised[word] < count:
            return [_correction(word)]
        # A capital that only ever opens a sentence proves little, so there we still mend letters that changed places.
        mended = word if word in surely_names else _correction(word)
        return [mended if sorted(mended) == sorted(word) else word]

    return corpus.rewritten(map(corrected, corpus.words, corpus.counts.tolist()))


@lru_cache(maxsize=200_000)
def _correction(word: str) -> str:
    known = _dictionary()
    if word in known or not (word.isascii() and word.isalpha() and 3 <= len(word) <= _MOST_LETTERS):
        return word
    from lemminflect import getAllLemmas
    from symspellpy import Verbosity

    if getAllLemmas(word):  # this lexicon has the American spellings and the inflections that the other lacks
        return word
    if re.sub("(s|ness)$", "", word) in known:
        return word
    if unstretched := {re.sub(r"(.)\1{2,}", run, word) for run in (r"\1", r"\1\1")} & known.keys():
        return max(unstretched, key=known.__getitem__)
    with _building:
        speller = _speller()
    close = speller.lookup(word, Verbosity.CLOSEST, 2 if len(word) >= _LETTERS_FOR_TWO_EDITS else 1)
    close = [found for found in close if found.term.isalpha()]  # commonest first
    swapped = [found.term for found in close if sorted(found.term) == sorted(word)]
    if len(word) < _LETTERS_FOR_ONE_EDIT:
        return next(iter(swapped), word)
    # Most unknown words are no mistakes, so a correction must be a slip that people make. They seldom miss the first letter.
    alike = [found.term for found in close if _skeleton(found.term) == _skeleton(word)]
    slipped = [found.term for found in close if found.distance == 1 and found.term[0] == word[0]]
    return next(iter(swapped + alike + slipped), word)


def _skeleton(word: str) -> str:
    """What a poor speller gets right: the consonants, single or double, and where the vowels stand."""
    return re.sub(r"(.)\1+", r"\1", re.sub("[aeiouy]", "a", word))


@cache
def _dictionary() -> dict[str, int]:
    fields = (files("symspellpy") / "frequency_dictionary_en_82_765.txt").read_text(encoding="utf-8-sig").split()
    return dict(zip(fields[::2], map(int, fields[1::2]), strict=True))


@cache
def _speller() -> Any:
    from symspellpy import SymSpell

    speller = SymSpell()
    for word, count in _dictionary().items():
        speller.create_dictionary_entry(word, count)
    return speller
