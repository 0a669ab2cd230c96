"""Preprocessing: what happens to tokens between the tokenizer and the trainer. Units stay, one for one."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from embedviz.data.languages import LANGUAGES
from embedviz.errors import UserError, check_choice, listing
from embedviz.progress import Progress, Update, silent
from embedviz.text.corpus import Corpus, one_unit
from embedviz.text.steps import filters, negation, roots, spelling
from embedviz.text.tokenizer import is_word, tokenize


class _Step(NamedTuple):
    title: str
    run: Callable[[Corpus], Corpus]
    languages: Collection[str] = ("en",)
    download: str = ""  # the catalogue's name for what it reads


# Punctuation waits for negation, which must see where a clause ends.
_STEPS = {
    "spelling": _Step("Correct spelling", spelling.correct_spelling),
    "negation": _Step("Replace negations by antonyms", negation.replace_negations, download="wordnet"),
    "punctuation": _Step("Remove punctuation", filters.remove_punctuation, LANGUAGES),
    "pos": _Step("Keep content words", filters.keep_content_words, ("en", "ja")),
    "stopwords": _Step("Remove stop words", filters.remove_stop_words, [code for code in LANGUAGES if code != "other"]),
    "lemma": _Step("Lemmatize", roots.lemmatize, download="wordnet"),
    "stem": _Step("Stem", roots.stem, roots.STEMMED_LANGUAGES),
}
STEPS = {name: step.title for name, step in _STEPS.items()}
DEFAULT_STEPS = ("punctuation",)


def ordered(steps: str | Iterable[str]) -> tuple[str, ...]:
    """Steps, listed in any order or joined by commas, in the order in which they run. "none" is no step."""
    names = {name.strip().lower() for name in (steps.split(",") if isinstance(steps, str) else steps)} - {"", "none"}
    for name in names:
        check_choice("preprocessing step", name, STEPS)
    return tuple(name for name in STEPS if name in names)


def steps_for(language: str) -> tuple[str, ...]:
    check_choice("language", language, LANGUAGES)
    return tuple(name for name, step in _STEPS.items() if language in step.languages)


def check_steps(steps: Iterable[str], language: str) -> None:
    existing = steps_for(language)
    if missing := [name for name in steps if name not in existing]:
        where = "an unnamed language" if language == "other" else LANGUAGES[language].name
        raise UserError(f"There is no {' or '.join(missing)} step for {where}. Its steps are: {listing(existing)}.")


def downloads_for(steps: Iterable[str]) -> list[str]:
    return sorted({_STEPS[name].download for name in steps} - {""})


def before_punctuation(steps: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in takewhile(lambda name: name != "punctuation", STEPS) if name in steps)


def is_instant(steps: Iterable[str]) -> bool:
    """Whether they take too little time for their result to be worth storing."""
    return set(steps) <= {"punctuation"}


def preprocess(corpus: Corpus, steps: tuple[str, ...], progress: Progress = silent) -> Corpus:
    """Run those of the steps that the corpus has not been through. Spelling finds names in its original text."""
    check_steps(steps, corpus.language)
    waiting = [name for name in ordered(steps) if name not in corpus.steps]
    for done, name in enumerate(waiting):
        progress(Update(f"Preprocessing: {STEPS[name].lower()}", done / len(waiting)))
        corpus = replace(_STEPS[name].run(corpus), steps=(*corpus.steps, name))
    return corpus


def preprocess_text(text: str, language: str, steps: tuple[str, ...]) -> list[str]:
    if is_instant(steps):
        return [token for token in tokenize(text, language) if not steps or is_word(token)]
    return preprocess(one_unit(text, language), steps).unit_tokens(0)
