"""A Lesson: a question, a run that answers it, the reason, and some exercises."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from embedviz.analysis.model import Model
from embedviz.analysis.space import Space
from embedviz.api.session import Session
from embedviz.api.view import View
from embedviz.errors import UserError
from embedviz.tasks.corpora import CorpusRef

LISTED = 8  # words in a lesson's list: as many as a projector shows in large type


class WordList(NamedTuple):
    title: str
    note: str
    color: str
    table: pd.DataFrame  # word and similarity; `marked` for those that the question is about


class Example(NamedTuple):
    """One run of a lesson. Its texts are Markdown, and all that they say of the outcome is computed."""

    setting: str
    question: str
    answer: str  # one of the lesson's choices
    seen: str
    lists: list[WordList]
    basis: str  # what it was measured on


class Exercise(NamedTuple):
    text: str
    view: View  # its starting point, on the paper's page


@dataclass(frozen=True, kw_only=True)
class Lesson:
    example: Callable[[Session, int], Example]  # takes a seed; the verbs that it asks are the code that is shown
    choices: tuple[str, ...]
    expected: str  # the choice that `reason` argues for
    reason: str
    terms: tuple[str, ...]  # from the glossary
    exercises: tuple[Exercise, ...]


def known_pair(model: Model, pairs: Iterable[tuple[str, str]]) -> tuple[str, str]:
    """The first pair that the model has both words of."""
    for pair in pairs:
        if all(word in model.vocabulary.index for word in pair):
            return pair
    raise UserError(f"{model.origin} lacks the words that this lesson is about.")


def marked(table: pd.DataFrame, word: str) -> pd.DataFrame:
    return table.assign(marked=table["word"] == word)


def place_of(space: Space, word: str, other: str, among: int | None = None) -> int:
    """Where `other` comes among the word's neighbours, counting from 1."""
    first, second = space.vocabulary.find(word), space.vocabulary.find(other)
    cosines = space.unit @ space.unit[first]
    cosines[first] = -2
    return 1 + int((cosines[:among] > cosines[second]).sum())


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{ending}"


def nearest(place: int) -> str:
    return "nearest" if place == 1 else f"{ordinal(place)} nearest"


def basis(corpus: CorpusRef, method: str, seed: int) -> str:
    return f"{method} on {corpus.title}: {corpus.words:,} words, seed {seed}. Bars are cosine similarity."
