"""A labelled task as a Corpus, split so that no test text is learned from. A unit's source holds its part and labels."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from embedviz.errors import UserError
from embedviz.files.labelled import Example
from embedviz.papers.preprocessing.cleaning import cleaned_corpus
from embedviz.papers.preprocessing.overlap import repeating
from embedviz.progress import Progress, Update, silent
from embedviz.text.corpus import Corpus
from embedviz.text.steps.filters import remove_punctuation

TEST_EVERY = 5  # an 80/20 split
_TEST, _TRAIN = "test", "train"


class Labels(NamedTuple):
    names: list[str]
    table: np.ndarray  # Boolean, with a row a text and a column a label
    is_test: np.ndarray

    @property
    def is_multilabel(self) -> bool:
        return bool((self.table.sum(axis=1) != 1).any())


def labels_of(task: Corpus) -> Labels:
    sources = [source.split("\t") for source in task.source_names]
    names = sorted({label for _, *own in sources for label in own})
    table = np.array([[name in own for name in names] for _, *own in sources], bool)
    return Labels(names, table[task.sources], np.array([part == _TEST for part, *_ in sources], bool)[task.sources])


def split_task(examples: list[Example], language: str, most: int | None, progress: Progress = silent) -> Corpus:
    """At most `most` different texts, split within each label. Training texts that repeat a test text are dropped."""
    progress(Update("Splitting the labelled texts"))
    texts, labels = zip(*examples, strict=True)
    corpus = cleaned_corpus(texts, ["\t".join(["", *own]) for own in labels], language)
    words = remove_punctuation(corpus)
    firsts: dict[bytes, int] = {}
    for unit in np.flatnonzero(np.diff(words.offsets)).tolist():
        firsts.setdefault(words.tokens[words.offsets[unit] : words.offsets[unit + 1]].tobytes(), unit)
    units = np.random.default_rng(0).permutation(np.array(list(firsts.values()), np.int64))[:most]
    corpus = corpus.selected(units[np.argsort(corpus.sources[units], kind="stable")])
    is_test = np.arange(len(corpus)) % TEST_EVERY == 0
    names = [part + source for part in (_TRAIN, _TEST) for source in corpus.source_names]
    sources = corpus.sources + np.where(is_test, len(corpus.source_names), 0)
    corpus = replace(corpus, source_names=names, sources=sources)
    corpus = corpus.selected(np.flatnonzero(is_test | ~repeats_a_test_text(corpus, [corpus])))
    found = labels_of(corpus) if len(corpus) else None
    if found is None or found.table[~found.is_test].any(axis=0).sum() < 2:
        raise UserError(
            f"Of {len(examples):,} labelled texts, too few are left to learn two labels from, once the repeated ones and "
            "the test texts are set aside. Add more, and more varied, texts."
        )
    return corpus


def repeats_a_test_text(corpus: Corpus, tasks: list[Corpus]) -> np.ndarray:
    """A corpus may hold a text whole or a paragraph a line, so both are looked for."""
    texts = [task.unit_text(unit) for task in tasks for unit in np.flatnonzero(labels_of(task).is_test).tolist()]
    pieces = list(dict.fromkeys([*texts, *(line for text in texts for line in text.split("\n"))]))
    return repeating(corpus, cleaned_corpus(pieces, [""] * len(pieces), corpus.language))


def without_test_texts(corpus: Corpus, tasks: list[Corpus], words: int, progress: Progress = silent) -> Corpus:
    """A random sample of about `words` words, from the units that repeat no test text, cleaned as the tasks are."""
    progress(Update("Taking the test texts out of the corpus"))
    cleaned = cleaned_corpus(map(corpus.unit_text, range(len(corpus))), [""] * len(corpus), corpus.language)
    units = np.random.default_rng(0).permutation(np.flatnonzero(~repeats_a_test_text(cleaned, tasks)))
    return cleaned.selected(np.sort(units[: np.searchsorted(np.cumsum(cleaned.unit_word_counts[units]), words) + 1]))
