"""Preprocessing: what happens to tokens between the tokenizer and the trainer. No unit is added or removed."""

from collections.abc import Callable, Collection, Container, Iterable
from dataclasses import replace
from itertools import compress, takewhile
from typing import NamedTuple

from embedviz.errors import UserError, check_choice, listing
from embedviz.languages import LANGUAGES
from embedviz.progress import Progress, Update, silent
from embedviz.text.corpus import Corpus, one_unit
from embedviz.text.steps import filters, negation, phrases, roots, spelling
from embedviz.text.tokenizer import Cutting, is_word, tokenize


class _Step(NamedTuple):
    title: str
    run: Callable[[Corpus], Corpus]
    languages: Collection[str] = ("en",)
    download: str = ""  # the catalogue's name for what it reads
    revision: int = 0  # raise it when the step would give other tokens for the same text


# Punctuation is removed after the negation step, which must see where a clause ends.
_STEPS = {
    "spelling": _Step("Correct spelling", spelling.correct_spelling, revision=2),
    "negation": _Step("Replace negations by antonyms", negation.replace_negations, download="wordnet"),
    "punctuation": _Step("Remove punctuation", filters.remove_punctuation, LANGUAGES),
    "pos": _Step("Keep content words", filters.keep_content_words, ("en", "ja")),
    "stopwords": _Step("Remove stop words", filters.remove_stop_words, [code for code in LANGUAGES if code != "other"]),
    "lemma": _Step("Lemmatize", roots.lemmatize, download="wordnet"),
    "stem": _Step("Stem", roots.stem, roots.STEMMED_LANGUAGES),
}
STEPS = {name: step.title for name, step in _STEPS.items()}
# These options decide how text is cut into words. They are listed among a recipe's steps, so queries go through them too.
_TOKENIZER_OPTIONS = {"case": "Keep letter case", "tokenized": "Already tokenized"}
WORD_OPTIONS = _TOKENIZER_OPTIONS | {"phrases": "Join phrases"}
_ORDER = (*_TOKENIZER_OPTIONS, *STEPS, "phrases")
_NEED_LOWER_CASE = ("spelling", "negation", "lemma", "stem")
DEFAULT_STEPS = ("punctuation",)


def ordered(steps: str | Iterable[str]) -> tuple[str, ...]:
    """Steps, listed in any order or joined by commas, in the order in which they run. "none" is no step."""
    names = {name.strip().lower() for name in (steps.split(",") if isinstance(steps, str) else steps)} - {"", "none"}
    for name in names:
        check_choice("preprocessing step", name, _ORDER)
    return tuple(name for name in _ORDER if name in names)


def with_options(steps: str | Iterable[str] | None, keep_case: bool, tokenized: bool, phrases: bool) -> tuple[str, ...]:
    chosen = compress(WORD_OPTIONS, (keep_case, tokenized, phrases))
    return ordered([*ordered(DEFAULT_STEPS if steps is None else steps), *chosen])


def steps_for(language: str) -> tuple[str, ...]:
    check_choice("language", language, LANGUAGES)
    return tuple(name for name, step in _STEPS.items() if language in step.languages)


def check_steps(steps: Collection[str], language: str) -> None:
    existing = steps_for(language)
    if "case" in steps and (unfit := [name for name in _NEED_LOWER_CASE if name in steps]):
        raise UserError(f"The {unfit[0]} step works on lower-case words. Leave it out, or do not keep letter case.")
    if missing := [name for name in steps if name not in (*existing, *WORD_OPTIONS)]:
        where = "an unnamed language" if language == "other" else LANGUAGES[language].name
        raise UserError(f"There is no {' or '.join(missing)} step for {where}. Its steps are: {listing(existing)}.")


def downloads_for(steps: Iterable[str]) -> list[str]:
    return sorted({_STEPS[name].download for name in steps if name in _STEPS} - {""})


def steps_revision(steps: Iterable[str]) -> int:
    return sum(_STEPS[name].revision for name in steps if name in _STEPS)


def before_punctuation(steps: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in takewhile(lambda name: name != "punctuation", _ORDER) if name in steps)


def is_instant(steps: Iterable[str]) -> bool:
    """Whether they take too little time for their result to be worth storing."""
    return set(steps) <= {"punctuation"}


def preprocess(corpus: Corpus, steps: tuple[str, ...], progress: Progress = silent) -> Corpus:
    """Run those of the steps that the corpus has not been through. Spelling finds names in its original text."""
    check_steps(steps, corpus.language)
    waiting = [name for name in ordered(steps) if name not in corpus.steps]
    if cuts := [name for name in waiting if name in _TOKENIZER_OPTIONS]:
        corpus = replace(corpus.tokenized(_cutting(steps), progress), steps=tuple(cuts))
        return preprocess(corpus, steps, progress)
    for done, name in enumerate(waiting):
        if name == "phrases":
            corpus = phrases.join_phrases(corpus, progress)
        else:
            progress(Update(f"Preprocessing: {STEPS[name].lower()}", done / len(waiting)))
            corpus = _STEPS[name].run(corpus)
        corpus = replace(corpus, steps=(*corpus.steps, name))
    return corpus


def preprocess_text(text: str, language: str, steps: tuple[str, ...], known: Container[str] = ()) -> list[str]:
    """`known` is the model's vocabulary, which says what its phrases are."""
    cutting, rest = _cutting(steps), tuple(name for name in steps if name not in WORD_OPTIONS)
    if is_instant(rest):
        tokens = [token for token in tokenize(text, language, cutting) if not rest or is_word(token)]
    else:
        tokens = preprocess(one_unit(text, language, cutting), rest).unit_tokens(0)
    return phrases.joined(tokens, known) if "phrases" in steps else tokens


def _cutting(steps: tuple[str, ...]) -> Cutting:
    return Cutting("case" in steps, "tokenized" in steps)
