"""A model: one Space or two, with the recipe that trained them."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np
import pandas as pd

from embedviz.analysis.space import Sources, Space, Vocabulary
from embedviz.errors import UserError
from embedviz.progress import Progress, Update, silent
from embedviz.text.corpus import Corpus
from embedviz.text.steps import preprocess
from embedviz.training.methods import METHODS
from embedviz.training.ngrams import character_buckets, word_ngram_buckets
from embedviz.training.recipe import Recipe


@dataclass(frozen=True, eq=False)
class Model:
    key: str
    vocabulary: Vocabulary = field(repr=False)
    vectors: np.ndarray = field(repr=False)
    recipe: Recipe | None = None  # imported vectors have none
    origin: str = ""  # the corpus's title, or the imported file's name
    losses: list[float] = field(default_factory=list, repr=False)
    seconds: float = 0.0
    notices: list[str] = field(default_factory=list)  # what was wrong with an imported file
    buckets: np.ndarray | None = field(default=None, repr=False)  # n-gram vectors, as `Trained` describes

    @property
    def parts(self) -> tuple[str, ...]:
        return self.recipe.algorithm.parts if self.recipe else ()

    def space(self, part: str | None = None) -> Space:
        """The style or the meaning vectors. With no part named, the meaning vectors or the model's only ones."""
        spaces = self._spaces
        if part is None or part in spaces:
            return spaces[part or list(spaces)[-1]]
        if not self.parts and (methods := [name for name, method in METHODS.items() if part in method.parts]):
            raise UserError(
                f"This model has one vector a word and no {part} part. Train one with the method {methods[0]}."
            )
        raise UserError(f"There is no part {part!r}. Choose {' or '.join(spaces)}.")

    @property
    def ngram_orders(self) -> range:
        """The lengths of the word n-grams that have vectors."""
        recipe = self.recipe
        return range(2, recipe.word_ngrams + 1) if recipe and recipe.algorithm.buckets == "words" else range(0)

    def sentence_vectors(self, texts: Sequence[str]) -> np.ndarray:
        """The mean of each text's word vectors, and of its word n-grams' if Sent2Vec learned any. Zeros if none is known."""
        vocabulary, vectors = self.vocabulary, self.space().vectors
        means = np.zeros((len(texts), vectors.shape[1]))
        for n, text in enumerate(texts):
            rows = vocabulary.rows(vocabulary.tokens(text))
            if len(rows := rows[rows >= 0]):
                ngrams = [self.ngram_vectors(rows, order) for order in self.ngram_orders]
                means[n] = np.vstack([vectors[np.sort(rows)], *ngrams]).mean(axis=0, dtype=float)
        return means

    def ngram_vectors(self, rows: np.ndarray, order: int) -> np.ndarray:
        """Sent2Vec's vector for each run of `order` of these words."""
        assert self.buckets is not None
        return self.buckets[word_ngram_buckets(rows, order, len(self.buckets))].astype(np.float32)

    def spelled_vector(self, word: str) -> np.ndarray | None:
        """A vector from a word's letters alone, if the model has character n-grams."""
        if self.buckets is None or not self.recipe or self.recipe.algorithm.buckets != "characters":
            return None
        if len(tokens := self.vocabulary.tokens(word)) != 1:
            return None
        vector = self.buckets[character_buckets(tokens[0], len(self.buckets))].mean(axis=0, dtype=np.float32)
        return vector if vector.any() else None

    def neighbors(self, word: str, part: str | None = None, count: int = 10, among: int | None = None) -> pd.DataFrame:
        """The word's neighbours. A model with character n-grams can answer for an unseen word too."""
        space = self.space(part)
        if self.vocabulary.get(word) is None and (vector := self.spelled_vector(word)) is not None:
            return space.ranking(space.cosines(vector / np.linalg.norm(vector))[:among], count)
        return space.neighbors(word, count, among)

    @cached_property
    def _spaces(self) -> dict[str, Space]:
        parts = self.parts or ("meaning",)
        return {
            part: Space(self.vocabulary, vectors, f"{self.key}-{part}")
            for part, vectors in zip(parts, np.hsplit(self.vectors, len(parts)), strict=True)
        }


def train_model(corpus: Corpus, recipe: Recipe, title: str, progress: Progress = silent) -> Model:
    progress(Update("Preparing the text"))
    from embedviz.training.trainer import train

    started = time.perf_counter()
    corpus = preprocess(corpus.in_sentences() if recipe.algorithm.reads_sentences else corpus, recipe.steps)
    trained = train(corpus, recipe, progress)
    size = len(trained.vectors)
    rare = dict(zip(corpus.words[size:], corpus.counts[size:].tolist(), strict=True))
    vocabulary = Vocabulary(corpus.words[:size], np.array(corpus.counts[:size]), word_sources(corpus, size))
    vocabulary = replace(vocabulary, language=corpus.language, steps=recipe.steps, rare_counts=partial(dict, rare))
    return Model(
        recipe.key,
        vocabulary,
        trained.vectors,
        recipe,
        title,
        trained.losses,
        time.perf_counter() - started,
        buckets=trained.buckets,
    )


def word_sources(corpus: Corpus, size: int) -> Sources | None:
    """Rates rather than counts decide, so that a large source does not claim every word."""
    if len(corpus.source_names) < 2:
        return None
    counts = corpus.source_counts()
    rates = (counts / counts.sum(axis=1).clip(min=1)[:, None]).T.tocsr()[:size]
    top = rates.argmax(axis=1).astype(np.int32)
    return Sources(corpus.source_names, top, (rates[np.arange(size), top] / rates.sum(axis=1)).astype(np.float32))
