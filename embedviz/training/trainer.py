"""From a corpus and a recipe to vectors."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import partial

import numpy as np

from embedviz.errors import Diverged, UserError
from embedviz.progress import Progress, Update, silent
from embedviz.text.corpus import Corpus, running_total
from embedviz.training import kernels
from embedviz.training.lanes import LANES, aligned_zeros
from embedviz.training.layout import padded_width, used_columns
from embedviz.training.ngram_kernels import WINDOW_SLOTS
from embedviz.training.recipe import Recipe
from embedviz.training.step import Network, Scratch
from embedviz.training.team import Copies, copy_count, thread_team
from embedviz.training.vocabulary import checked_vocabulary_size, survival

MAX_PASSAGE = 1000
_BATCH_TOKENS = 100_000
_LOSS_POINTS = 60
_NOISE_ENTRIES = 1 << 20


@dataclass(frozen=True)
class Trained:
    vectors: np.ndarray  # a row for each of the corpus's first words, with the method's parts side by side
    losses: list[float]  # the mean loss of a prediction, at equal steps through training
    buckets: np.ndarray | None  # the vectors of the n-grams that `Method.buckets` names


def train(corpus: Corpus, recipe: Recipe, progress: Progress = silent) -> Trained:
    """Train on a corpus that has been through the recipe's preprocessing."""
    size = checked_vocabulary_size(corpus, recipe.min_count, recipe.dim)
    generator = np.random.default_rng(recipe.seed)
    kernel, context, rows, results = recipe.algorithm.kernel(corpus, size, recipe)
    net = initial_network(corpus.counts[:size], rows, recipe, generator)
    progress(Update("Preparing the trainer"))
    threads, curve = recipe.threads, _LossCurve()
    copies = Copies(net, corpus.counts, recipe) if copy_count(recipe, size) > 1 else None
    shards = np.split(net.noise, _noise_shards(recipe, size))
    nets = [each._replace(noise=shard) for shard in shards for each in (copies.nets if copies else [net])]
    scratches = [new_scratch(net, rows) for _ in range(threads)]

    def run(batches: list[kernels.Batch], thread: int) -> np.ndarray:
        own = batches[thread::threads]
        return np.sum(
            [(0, 0), *(kernel(nets[thread % len(nets)], each, context, scratches[thread]) for each in own)], 0
        )

    with thread_team(threads) as on_each:
        for epoch, batches in enumerate(epochs(corpus, size, recipe, generator)):
            done, batch_words = 0, len(corpus.tokens) // len(batches)
            while done < len(batches):
                per_thread = copies.round_length(batch_words, epoch * len(batches) + done) if copies else 1
                taken = batches[done : done + threads * per_thread]
                done += len(taken)
                loss, predictions = np.sum(on_each(partial(run, taken)), 0)
                if copies:
                    on_each(partial(copies.merge, len(taken) / len(batches), taken[0].first_rate))
                fraction = (epoch + done / len(batches)) / recipe.epochs
                point = curve.add(fraction, float(loss), int(predictions))
                progress(Update(f"Training, pass {epoch + 1} of {recipe.epochs}", fraction, point))
    if not curve.points:
        raise UserError(recipe.algorithm.no_context.format(**asdict(recipe)))
    vectors, buckets = results(net.inputs.reshape(rows, -1))
    guessing = (recipe.negatives + 1) * np.log(2)  # the loss before any training
    if not (np.abs(vectors).max() < 1e4 and curve.points[-1] < 2 * guessing):
        raise Diverged(f"Training diverged at a learning rate of {recipe.learning_rate:g}. Try a lower one.")
    return Trained(vectors, curve.points, buckets)


def initial_network(counts: np.ndarray, rows: int, recipe: Recipe, generator: np.random.Generator) -> Network:
    """Only words start at random. Buckets start at zero, so one that training never reaches adds nothing."""
    size, width = len(counts), padded_width(recipe)
    inputs = aligned_zeros(rows * width)
    # Wider than word2vec's start, which spends its first passes growing the vectors out of nothing.
    spread = np.float32(0.8 / np.sqrt(recipe.dim))
    inputs.reshape(rows, width)[:size, used_columns(recipe)] = (
        2 * generator.random((size, recipe.dim), np.float32) - 1
    ) * spread
    noise = _noise_table(counts**recipe.algorithm.noise_exponent, _noise_shards(recipe, size), generator)
    return Network(inputs, aligned_zeros(size * width), noise, (0,) * (width // LANES), (0,) * (recipe.negatives + 1))


def _noise_shards(recipe: Recipe, size: int) -> int:
    """Threads of the n-gram methods share one table. They contend less if each draws negatives from half the words."""
    return 2 if recipe.algorithm.buckets and recipe.threads % 2 == 0 and size >= 4000 else 1


def _noise_table(weights: np.ndarray, shards: int, generator: np.random.Generator) -> np.ndarray:
    words = generator.permutation(len(weights)).astype(np.int32)
    shares = np.cumsum(weights[words])
    entries = max(_NOISE_ENTRIES, 16 * len(weights)) // shards * shards
    table = np.repeat(words, np.diff(np.rint(shares / shares[-1] * entries).astype(np.int64), prepend=0))
    return generator.permuted(table.reshape(shards, -1), axis=1).ravel()


def new_scratch(net: Network, rows: int) -> Scratch:
    room = MAX_PASSAGE + 32  # The extra 32 keep two threads' arrays on different cache lines.
    return Scratch(
        words=np.zeros(room, np.int64),
        places=np.zeros(room, np.int64),
        vectors=aligned_zeros((2 + 2 * WINDOW_SLOTS) * len(net.lines) * LANES),
        repeats=np.zeros(rows, np.int16),
        line=np.zeros(room, np.int64),
        dropped=np.zeros(room, bool),
        bags=np.zeros((3, 3 * room), np.int64),
    )


def passages(offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where units start and stop, with those over MAX_PASSAGE tokens cut into equal pieces."""
    lengths = np.diff(offsets)
    pieces = -(-lengths // MAX_PASSAGE)
    unit = np.repeat(np.arange(len(lengths)), pieces)
    piece = np.arange(len(unit)) - running_total(pieces)[unit]
    starts = offsets[unit] + lengths[unit] * piece // pieces[unit]
    return starts, np.append(starts[1:], offsets[-1])


def epochs(corpus: Corpus, size: int, recipe: Recipe, generator: np.random.Generator) -> Iterator[list[kernels.Batch]]:
    """Each epoch's batches: the passages in a new order, with a rate that falls linearly over the whole run."""
    starts, stops = passages(corpus.offsets)
    tokens = np.asarray(corpus.tokens).view()
    tokens.flags.writeable = False  # numba would compile once for stored corpora and again for fresh ones
    chances = np.rint(survival(corpus.counts, size, recipe.subsample) * 2**32).astype(np.int64)
    count = min(max(len(tokens) // _BATCH_TOKENS // recipe.threads, 4) * recipe.threads, len(starts))
    rates = np.linspace(1, 1e-4, recipe.epochs * count + 1) * recipe.learning_rate
    for epoch in range(recipe.epochs):
        order = np.arange(len(starts)) if recipe.in_order else generator.permutation(len(starts))
        groups = np.array_split(order, count)
        seeds = generator.integers(0, 2**64, count, np.uint64)
        yield [
            kernels.Batch(tokens, starts[group], stops[group], chances, rates[step], rates[step + 1], seed)
            for step, (group, seed) in enumerate(zip(groups, seeds, strict=True), epoch * count)
        ]


class _LossCurve:
    def __init__(self) -> None:
        self.points: list[float] = []
        self._loss, self._predictions = 0.0, 0

    def add(self, fraction: float, loss: float, predictions: int) -> float | None:
        """The curve's next point, when one is due."""
        self._loss += loss
        self._predictions += predictions
        if not self._predictions or fraction * _LOSS_POINTS < min(len(self.points) + 1, _LOSS_POINTS):
            return None
        self.points.append(self._loss / self._predictions)
        self._loss, self._predictions = 0.0, 0
        return self.points[-1]
