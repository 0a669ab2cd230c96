"""A Lesson: a question, a run that answers it, the reason, and some exercises."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from typing import Any, NamedTuple

import pandas as pd

from embedviz.analysis.model import Model
from embedviz.analysis.space import Space
from embedviz.catalogue.datasets import Dataset, dataset, datasets
from embedviz.errors import UserError
from embedviz.studies.study import Options, Study
from embedviz.tasks.comparison import benchmark_entries
from embedviz.tasks.corpora import CorpusRef, catalogue_corpus
from embedviz.jobs.scheduler import Task

LISTED = 8  # words in a lesson's list: as many as a projector shows in large type


def listed_corpus(name: str) -> CorpusRef:
    return catalogue_corpus(dataset(name))


class Lab(NamedTuple):
    """Where a lesson gets its results. A page waits behind a progress bar, and may stand in another corpus."""

    get: Callable[[Task[Any]], Any]
    corpus: Callable[[str], CorpusRef] = listed_corpus
    seed: int = 1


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
    code: str


class Exercise(NamedTuple):
    text: str
    address: dict[str, str]  # the query that opens its starting point


@dataclass(frozen=True, kw_only=True)
class Lesson:
    name: str
    choices: tuple[str, ...]
    expected: str  # the choice that `reason` argues for
    reason: str
    claim: str  # the study's claim that comes nearest to it
    terms: tuple[str, ...]  # from the glossary
    exercises: tuple[Exercise, ...]
    example: Callable[[Lab], Example]
    views: Callable[[Lab], None]  # gets all else that the page's tabs and the exercises wait for
    seconds: float  # of one core, for those two, once the study has run
    options: Callable[[Lab], Options] = lambda _lab: Options()

    def study(self, lab: Lab) -> Study:
        """The one that "Measure it" opens on."""
        return import_module(f"embedviz.studies.{self.name}").plan(self.options(lab))

    def claims(self, lab: Lab) -> pd.DataFrame | None:
        """That study's verdicts, if it has been run."""
        task = self.study(lab).task
        return result.claims if task.stored and (result := task.stored()) else None


def optional_data(language: str = "fr") -> list[Dataset]:
    """The small English test sets that studies use if they are at hand, and do without if not."""
    dictionaries = [entry for entry in datasets("dictionary") if entry.name == f"muse-{language}"]
    return [*benchmark_entries("en"), dataset("formality"), *dictionaries]


def known_pair(model: Model, pairs: Iterable[tuple[str, str]]) -> tuple[str, str]:
    """The first pair that the model has both words of."""
    for pair in pairs:
        if all(word in model.vocabulary.index for word in pair):
            return pair
    raise UserError(f"{model.origin} lacks the words that this lesson is about.")


def marked_neighbors(space: Space, word: str, other: str, among: int | None = None) -> pd.DataFrame:
    table = space.neighbors(word, LISTED, among)
    return table.assign(marked=table["word"] == other)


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
