"""Spelling correction for English, with contractions expanded. A word is left alone when in doubt."""

import re
import threading
from collections import Counter
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from embedviz.text.corpus import Corpus
from embedviz.text.steps.contractions import expand_contractions, expanded

# A word that is frequent in the corpus is taken to be meant. A short one needs this count, and a long one this rate too.
FREQUENT_COUNT, FREQUENT_RATE = 5, 1e-5
# A short word is one edit from many others, so only a very common word may replace it.
_COMMON_FOR_SHORT, _COMMON_FOR_LONG = 3_000_000, 200_000  # counts in the dictionary
_LETTERS_FOR_ONE_EDIT, _LETTERS_OF_LONG, _MOST_LETTERS = 4, 8, 30
_building = threading.Lock()


def correct_spelling(corpus: Corpus) -> Corpus:
    text = corpus.text.tobytes()
    capitalised = Counter(word.decode().lower() for word in re.findall(rb"[A-Z][A-Za-z]+", text))
    surely_names = {word.decode().lower() for word in re.findall(rb"(?:[@#]|[a-z,;] (?=[A-Z]))([A-Za-z]+)", text)}
    tagged = {word.decode().lower() for word in re.findall(rb"[@#]([A-Za-z]+)", text)}
    frequent_if_long = max(FREQUENT_COUNT, FREQUENT_RATE * len(corpus.tokens))

    def corrected(word: str, count: int) -> list[str]:
        frequent = frequent_if_long if len(word) >= _LETTERS_OF_LONG else FREQUENT_COUNT
        if expanded(word) != [word] or count >= frequent or word in tagged:
            return [word]
        if 2 * capitalised[word] < count:
            return [_correction(word)]
        # A word that is capitalised only at the start of sentences may be no name, so swapped letters are still mended.
        mended = word if word in surely_names else _correction(word)
        return [mended if sorted(mended) == sorted(word) else word]

    return expand_contractions(corpus.rewritten(map(corrected, corpus.words, corpus.counts.tolist())))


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
    edits, common = (2, _COMMON_FOR_LONG) if len(word) >= _LETTERS_OF_LONG else (1, _COMMON_FOR_SHORT)
    close = speller.lookup(word, Verbosity.CLOSEST, edits)  # commonest first
    close = [found for found in close if found.term.isalpha() and found.count >= common]
    swapped = [found.term for found in close if sorted(found.term) == sorted(word)]
    if len(word) < _LETTERS_FOR_ONE_EDIT:
        return next(iter(swapped), word)
    # Most unknown words are no mistakes, so a correction must be a slip that people make. They seldom miss the first letter.
    alike = [found.term for found in close if _skeleton(found.term) == _skeleton(word)]
    slipped = [found.term for found in close if found.distance == 1 and found.term[0] == word[0]]
    return next(iter(swapped + alike + slipped), word)


def _skeleton(word: str) -> str:
    """The word with all vowels alike and doubled letters single, so that "definately" matches "definitely"."""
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
        if count >= _COMMON_FOR_LONG:
            speller.create_dictionary_entry(word, count)
    return speller
