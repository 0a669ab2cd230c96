"""Text to tokens, in any script. Punctuation marks are tokens too; a preprocessing step removes them."""

import threading
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

import regex

_LETTER = r"[\p{L}\p{M}\p{N}\u200c\u200d]"
_TOKEN = regex.compile(
    rf"""
      (?:https?://|www\.)\S*[\p{{L}}\p{{N}}/]
    | (?:[A-Za-z]\.){{2,}}(?!{_LETTER})             # u.s., e.g.
    | \d+(?:[.,:]\d+)+{_LETTER}*                    # 3.14, 1,000
    | [\p{{L}}\p{{N}}]{_LETTER}*(?:['_]{_LETTER}+)*  # don't, snake_case
    | (?![\s\p{{C}}])\X
    """,
    regex.VERBOSE,
)
_WORDLIKE = regex.compile(r"[\p{L}\p{N}\p{Extended_Pictographic}\p{Regional_Indicator}]")
_ELISION = regex.compile(r"(?i)\b(\p{L}|qu|jusqu|lorsqu|puisqu|[dn]ell|[ad]a?ll|sull|un)'(?=\p{L})")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_JAPANESE_RUN = regex.compile(r"[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]{1,8000}")  # Sudachi takes 49,149 bytes
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=Complex_Context}]")
_UNSPACED_RUN = regex.compile(_UNSPACED.pattern + "+")
_PLAIN_MARKS = str.maketrans({"’": "'", "‘": "'", "ʼ": "'", "`": "'", "\xad": None, "\ufeff": None})
_per_thread = threading.local()


class Cutting(NamedTuple):
    """The choices that a user has in how text becomes tokens."""

    keep_case: bool = False
    at_spaces: bool = False  # the text is tokenized already


USUAL = Cutting()


def tokenize(text: str, language: str = "en", cutting: Cutting = USUAL) -> list[str]:
    return [token for chunk in text.split() for token in tokenize_chunk(chunk, language, cutting)]


def tokenize_chunk(chunk: str, language: str, cutting: Cutting = USUAL) -> list[str]:
    """The tokens of a run of text that holds no white space. They never depend on the text around it."""
    if cutting.at_spaces:
        return [chunk if cutting.keep_case else _lower(chunk, language)]
    if chunk.isalpha() and chunk.isascii() and language != "tr":
        return [chunk if cutting.keep_case else chunk.lower()]
    chunk = normalise(chunk, language, cutting.keep_case)
    if language in ("fr", "it"):
        chunk = _ELISION.sub(r"\1 ", chunk)
    if chunk.isascii() or not _UNSPACED.search(chunk):
        return _TOKEN.findall(chunk)
    if language == "ja" or _KANA.search(chunk):
        return list(_segmented(chunk, _JAPANESE_RUN, _japanese_words))
    return list(_segmented(chunk, _UNSPACED_RUN, _dictionary_words))


def normalise(text: str, language: str = "en", keep_case: bool = False) -> str:
    if "`" in text or not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_PLAIN_MARKS)
    return text if keep_case else _lower(text, language)


def _lower(text: str, language: str) -> str:
    return (text.replace("I", "ı") if language == "tr" else text).replace("İ", "i").lower()


def is_word(token: str) -> bool:
    return token.isalnum() or _WORDLIKE.search(token) is not None


def _segmented(chunk: str, run: regex.Pattern[str], words: Callable[[str], list[str]]) -> Iterator[str]:
    end = 0
    for match in run.finditer(chunk):
        yield from _TOKEN.findall(chunk[end : match.start()])
        yield from words(match[0])
        end = match.end()
    yield from _TOKEN.findall(chunk[end:])


def _dictionary_words(run: str) -> list[str]:
    """Chinese, Thai, Lao, Khmer and Burmese, by ICU's dictionaries."""
    from icu4py.breakers import WordBreaker

    return list(WordBreaker(run, "und"))


def _japanese_words(run: str) -> list[str]:
    return [surface for morpheme in sudachi().tokenize(run) if (surface := morpheme.surface())]


def sudachi() -> Any:
    """A Sudachi tokenizer serves one thread at a time."""
    if not hasattr(_per_thread, "sudachi"):
        _per_thread.sudachi = _sudachi_dictionary().tokenizer()
    return _per_thread.sudachi


@cache
def _sudachi_dictionary() -> Any:
    from sudachipy import Dictionary

    return Dictionary(dict="small")
