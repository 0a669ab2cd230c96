"""Carrying a classifier from English to another language, and the texts that are labelled alike in both."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from embedviz.analysis.alignment import Alignment
from embedviz.analysis.samples import Sample, mean_sample
from embedviz.analysis.space import Space
from embedviz.analysis.vectors import unit_rows
from embedviz.catalogue import bibles
from embedviz.catalogue.datasets import Dataset, dataset
from embedviz.files.labelled import labelled_table
from embedviz.files.units import Units
from embedviz.files.user_file import open_file
from embedviz.jobs.job import Job
from embedviz.jobs.task import Task
from embedviz.tasks.cached import Cached, Parts
from embedviz.tasks.corpora import CorpusRef, Preprocessed
from embedviz.tasks.downloads import Download
from embedviz.text.corpus import Corpus, build_corpus
from embedviz.text.steps import DEFAULT_STEPS, preprocess

if TYPE_CHECKING:
    from scipy.sparse import csr_array

SENTIMENT = "multilingual-sentiment"
_FOLDERS = {
    "sib200": {"en": "eng_Latn", "fr": "fra_Latn", "de": "deu_Latn", "ru": "rus_Cyrl", "ja": "jpn_Jpan"},
    SENTIMENT: {"en": "english", "fr": "french", "de": "german", "ja": "japanese"},
}


class Documents(NamedTuple):
    words: list[str]
    counts: "csr_array"  # a row for each document, a column for each word
    labels: np.ndarray

    @classmethod
    def of(cls, corpus: Corpus) -> "Documents":
        """Each unit is a document, and its source is its label."""
        return cls(corpus.words, corpus.unit_counts(), np.array(corpus.source_names)[corpus.sources])


class Splits(NamedTuple):
    training: Documents
    source_test: Documents
    target_test: Documents


def labelled_sets(language: str) -> list[Dataset]:
    return [dataset(name) for name, folders in _FOLDERS.items() if language in folders]


@dataclass(frozen=True)
class LabelledSet(Task[Splits]):
    entry: Dataset
    language: str  # the target's

    @property
    def title(self) -> str:
        return self.entry.title

    def run(self, job: Job[Any]) -> Splits:
        paths = {(path.parent.name, path.stem): path for path in job.need(Download(self.entry))}

        def read(language: str, part: str) -> Documents:
            table = labelled_table(open_file(paths[_FOLDERS[self.entry.name][language], part]), language)
            corpus = build_corpus(Units(table.column("text"), table.column("label")), language)
            return Documents.of(preprocess(corpus, DEFAULT_STEPS))

        return Splits(read("en", "train"), read("en", "test"), read(self.language, "test"))


@dataclass(frozen=True)
class BibleDivisions(Task[Splits]):
    """Which division of the Bible a chapter is from. Every fourth chapter is for testing."""

    source: CorpusRef
    target: CorpusRef

    title = "Bible divisions"

    def run(self, job: Job[Any]) -> Splits:
        from scipy.sparse import csr_array

        texts = [Preprocessed(corpus, DEFAULT_STEPS) for corpus in (self.source, self.target)]
        source, target = map(Documents.of, job.need_all(texts, "Getting the two Bibles"))
        chapter_numbers = job.need(VerseChapters(dataset("bible-en")))
        _, first_verses, chapter_of = np.unique(chapter_numbers, return_index=True, return_inverse=True)
        membership = csr_array((np.ones(len(chapter_of)), (chapter_of, np.arange(len(chapter_of)))))
        tested = np.arange(len(first_verses)) % 4 == 0

        def chapters(verses: Documents, chosen: np.ndarray) -> Documents:
            return Documents(verses.words, membership[chosen] @ verses.counts, verses.labels[first_verses[chosen]])

        return Splits(chapters(source, ~tested), chapters(source, tested), chapters(target, tested))


@dataclass(frozen=True)
class VerseChapters(Cached[np.ndarray]):
    entry: Dataset

    title = "The Bible's chapters"

    def compute(self, job: Job[Any]) -> Parts:
        return {"chapters": np.array(bibles.chapters(job.need(Download(self.entry))))}

    def build(self, parts: Parts) -> np.ndarray:
        return parts["chapters"]


def transfer(source: Space, target: Space, alignment: Alignment, splits: Splits) -> dict[str, Sample]:
    """Accuracy in the "source", in the "target" and of the "majority" label, and the share of each test that is known."""
    from sklearn.linear_model import LogisticRegression

    mapped = alignment.mapped(source)
    training_features, _ = _features(splits.training, source, mapped)
    classifier = LogisticRegression(C=10, max_iter=500).fit(training_features, splits.training.labels)
    labels, frequencies = np.unique(splits.training.labels, return_counts=True)
    samples = {"majority": mean_sample(splits.target_test.labels == labels[frequencies.argmax()])}
    tests = {"source": (splits.source_test, source, mapped), "target": (splits.target_test, target, target.centred)}
    for side, (documents, space, vectors) in tests.items():
        features, known = _features(documents, space, vectors)
        samples[side] = mean_sample(classifier.predict(features) == documents.labels)
        samples[f"{side} known"] = mean_sample(known)
    return samples


def _features(documents: Documents, space: Space, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each document's mean vector, and the share of its words that have a vector."""
    counts, rows = documents.counts, np.array([space.vocabulary.index.get(word, -1) for word in documents.words])
    means = unit_rows(counts @ np.where(rows[:, None] >= 0, vectors[rows], 0))
    centred = unit_rows(means - means.mean(axis=0))  # Centring removes each language's function words.
    return centred, counts @ (rows >= 0) / np.maximum(counts.sum(axis=1), 1)
