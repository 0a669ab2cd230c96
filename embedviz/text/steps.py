"""Preprocessing: what happens to tokens between the tokenizer and the trainer."""

from collections.abc import Iterable

from embedviz.errors import check_choice
from embedviz.text.corpus import Corpus
from embedviz.text.tokenizer import is_word, tokenize

STEPS = {"punctuation": "Remove punctuation"}
DEFAULT_STEPS = ("punctuation",)


def ordered(steps: str | Iterable[str]) -> tuple[str, ...]:
    """Steps, listed in any order or joined by commas, in the order in which they run. "none" is no step."""
    names = {name.strip().lower() for name in (steps.split(",") if isinstance(steps, str) else steps)} - {"", "none"}
    for name in names:
        check_choice("preprocessing step", name, STEPS)
    return tuple(name for name in STEPS if name in names)


def preprocess(corpus: Corpus, steps: tuple[str, ...]) -> Corpus:
    if "punctuation" not in steps:
        return corpus
    return corpus.keeping([is_word(token) for token in corpus.words])


def preprocess_text(text: str, language: str, steps: tuple[str, ...]) -> list[str]:
    return [token for token in tokenize(text, language) if "punctuation" not in steps or is_word(token)]
