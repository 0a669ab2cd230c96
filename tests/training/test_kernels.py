"""Each kernel against a plain numpy rendering of its method, which shares only the random draws."""

import numpy as np
import pytest

from embedviz.training import trainer
from embedviz.training.layout import used_columns
from embedviz.training.ngrams import character_buckets, word_ngram_buckets
from embedviz.training.recipe import make_recipe
from tests.planted import corpus_of

NGRAM_METHODS = ("sent2vec", "cbow-char")


class Rendering:
    def __init__(self, corpus, recipe):
        self.corpus, self.recipe = corpus, recipe
        self.size = int((corpus.counts >= recipe.min_count).sum())
        self.generator = np.random.default_rng(recipe.seed)
        _, self.features, rows, _ = recipe.algorithm.kernel(corpus, self.size, recipe)
        net = trainer.initial_network(corpus.counts[: self.size], rows, recipe, self.generator)
        self.inputs = net.inputs.reshape(rows, -1)[:, used_columns(recipe)].astype(float)
        self.start = self.word_vectors().copy()
        self.outputs = np.zeros_like(self.inputs)
        self.noise = net.noise

    def bits(self):
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) % 2**64
        return self.state >> 32

    def survives(self, word):
        ratio = self.recipe.subsample * self.corpus.counts[: self.size].sum() / self.corpus.counts[word]
        return self.bits() / 2**32 < (np.sqrt(ratio) + ratio) and word < self.size

    def run(self):
        for batches in trainer.epochs(self.corpus, self.size, self.recipe, self.generator):
            for batch in batches:
                self.state = int(batch.seed)
                rates = np.linspace(batch.first_rate, batch.last_rate, len(batch.starts), endpoint=False)
                for start, stop, self.rate in zip(batch.starts, batch.stops, rates, strict=True):
                    self.passage(self.corpus.tokens[start:stop])
        return self.word_vectors()

    def word_vectors(self):
        return self.inputs[: self.size]

    def begin(self, tokens):
        places = np.array([place for place, word in enumerate(tokens) if self.survives(word)], int)
        self.cursor = self.bits() * (len(self.noise) - 2 * (self.recipe.negatives + 1)) >> 32
        return places

    def passage(self, tokens):
        places = self.begin(tokens)
        words, window = tokens[places], self.recipe.window
        for centre, target in enumerate(words):
            distances = np.abs(np.arange(len(words)) - centre)
            near, far = words[(distances > 0) & (distances <= window)], words[distances > window]
            if self.recipe.fixed_window:
                near = words[(distances > 0) & (np.abs(places - places[centre]) <= window)]
            elif self.recipe.method in ("cbow", "skipgram"):
                near = words[(distances > 0) & (distances <= 1 + (self.bits() * window >> 32))]
            match self.recipe.method:
                case "skipgram":
                    for word in near:
                        self.cbow(target, [word])
                case "cbow":
                    self.cbow(target, near)
                case "cbow-all":
                    self.cbow(target, [*near, *far])
                case "cbow-dist":
                    self.cbow(target, far)
                case "cbow-sep":
                    self.separate(target, near, far)

    def candidates(self, target):
        drawn = self.noise[self.cursor : self.cursor + self.recipe.negatives]
        self.cursor += self.recipe.negatives
        return [(target, 1), *((word, 0) for word in drawn if word != target)]

    def predict(self, candidates, hidden, output_share=1.0):
        outputs, error = self.outputs[:, : len(hidden)], np.zeros_like(hidden)
        gradients = [self.rate * (label - 1 / (1 + np.exp(-hidden @ outputs[word]))) for word, label in candidates]
        for (word, _), gradient in zip(candidates, gradients, strict=True):
            error += gradient * outputs[word]
            outputs[word] += gradient * output_share * hidden
        return error

    def cbow(self, target, context):
        if len(context):
            np.add.at(self.inputs, context, self.predict(self.candidates(target), self.inputs[context].mean(axis=0)))

    def separate(self, target, near, far):
        if not len(near):
            return
        half, candidates = self.recipe.dim // 2, self.candidates(target)
        style = self.inputs[:, :half]
        near_error = self.predict(candidates, self.inputs[near].mean(axis=0), 1 / 3)
        if len(far):
            np.add.at(style, far, self.predict(candidates, style[far].mean(axis=0), 1 / 3) / 2)
        near_error[:half] /= 2
        np.add.at(self.inputs, near, near_error)


class NgramRendering(Rendering):
    def pieces(self, word):
        letters = self.features.first_bucket - self.size - 1
        return [word, *(self.size + 1 + bucket for bucket in character_buckets(self.corpus.words[word], letters))]

    def word_vectors(self):
        if self.recipe.method == "sent2vec":
            return super().word_vectors()
        return np.array([self.inputs[self.pieces(word)].mean(axis=0) for word in range(self.size)])

    def ngram_rows(self, span, also_dropped=None):
        dropped = set()
        while self.recipe.word_ngrams > 1 and len(dropped) < min(self.recipe.dropout, len(span) - 2):
            dropped.add(self.bits() * len(span) >> 32)
        return [
            self.features.first_bucket + bucket
            for order in range(2, self.recipe.word_ngrams + 1)
            for start, bucket in enumerate(word_ngram_buckets(span, order, self.features.buckets))
            if not {*dropped, also_dropped} & set(range(start, start + order))
        ]

    def passage(self, tokens):
        places = (np.cumsum(tokens < self.size) - 1)[self.begin(tokens)]
        line = tokens[tokens < self.size]
        (self.sent2vec if self.recipe.method == "sent2vec" else self.char_cbow)(line, places)

    def sent2vec(self, line, places):
        for place in places if len(line) > 1 else ():
            context = line.copy()
            context[place] = self.size  # the placeholder
            rows = [*context, *self.ngram_rows(context)]
            error = self.predict(self.candidates(line[place]), self.inputs[rows].mean(axis=0))
            np.add.at(self.inputs, rows, error / len(rows))

    def char_cbow(self, line, places):
        window, pieces = self.recipe.window, [self.pieces(word) for word in line[places]]
        seen, owed = {}, {}
        for centre in range(-window, len(places) + window + 1):
            if (leaving := centre - window - 1) in owed:
                np.add.at(self.inputs, pieces[leaving], owed[leaving])
            if (entering := centre + window) < len(places):
                seen[entering], owed[entering] = self.inputs[pieces[entering]], 0
            if not 0 <= centre < len(places) > 1:
                continue
            reach = 1 + (self.bits() * window >> 32)
            span = range(len(places))[max(centre - reach, 0) : centre + reach + 1]
            first, context = places[span[0]], [position for position in span if position != centre]
            grams = self.ngram_rows(line[first : places[span[-1]] + 1], places[centre] - first)
            rows = np.vstack([self.inputs[grams], *(seen[position] + owed[position] for position in context)])
            error = self.predict(self.candidates(line[places[centre]]), rows.mean(axis=0))
            np.add.at(self.inputs, grams, error)
            for position in context:
                owed[position] = owed[position] + error


@pytest.fixture(scope="module")
def tiny_corpus():
    generator = np.random.default_rng(0)
    return corpus_of(
        *(" ".join(f"w{n}" for n in generator.zipf(1.3, size) % 60) for size in generator.integers(1, 25, 40))
    )


@pytest.mark.parametrize(
    ("method", "settings"),
    [
        ("cbow", {}),
        ("cbow", {"fixed_window": True}),
        ("cbow", {"negatives": 11, "dim": 7}),
        ("skipgram", {}),
        ("skipgram", {"fixed_window": True}),
        ("cbow-all", {}),
        ("cbow-dist", {}),
        ("cbow-sep", {}),
        *((method, {"word_ngrams": order, "negatives": 5}) for method in NGRAM_METHODS for order in (1, 2, 3)),
    ],
)
def test_kernel_agrees_with_numpy(tiny_corpus, method, settings):
    common = {"dim": 20, "window": 3, "epochs": 2, "min_count": 3, "subsample": 0.02, "learning_rate": 0.05}
    common["learning_rate"] *= 4 if method == "sent2vec" else 1
    recipe = make_recipe("tiny", 0, method, **common | settings)
    rendering = (NgramRendering if method in NGRAM_METHODS else Rendering)(tiny_corpus, recipe)
    expected = rendering.run()
    assert np.abs(expected - rendering.start).max() > 0.05
    np.testing.assert_allclose(trainer.train(tiny_corpus, recipe).vectors, expected, atol=2e-5, rtol=1e-4)
