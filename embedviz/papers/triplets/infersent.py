"""InferSent (Conneau et al., 2017): a max-pooled BiLSTM, trained to say whether one sentence follows from another."""

from collections.abc import Collection, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from embedviz.analysis.space import Space
from embedviz.errors import UserError
from embedviz.neural.layers import Batch, BiLstm, frozen_table
from embedviz.neural.loop import Network, fit, infer
from embedviz.neural.recipe import NetworkRecipe, Trained
from embedviz.papers.triplets.entailment import FEWEST_PAIRS, Pair
from embedviz.papers.triplets.network_encoder import NetworkEncoder, as_texts
from embedviz.progress import Progress, Update
from embedviz.text.steps import DEFAULT_STEPS, preprocess_text


class InferSent(Network):
    def __init__(self, recipe: NetworkRecipe, space: Space, labels: int) -> None:
        super().__init__(recipe)
        self.table = frozen_table(space.centred)
        self.lstm = BiLstm(self.table.shape[1], recipe.width)
        self.hidden, self.out = nn.Linear(8 * recipe.width, recipe.width), nn.Linear(recipe.width, labels)

    def forward(self, sentences: Batch) -> Tensor:
        states = self.lstm(self.table[sentences.rows], sentences.mask)
        return states.masked_fill(~sentences.mask[..., None], -1).max(1).values

    def classify(self, pairs: Batch) -> Tensor:
        """The batch holds the premises, and then the hypotheses."""
        u, v = self(pairs).chunk(2)
        return self.out(self.hidden(torch.cat([u, v, (u - v).abs(), u * v], 1)).relu())


def training_pairs(pairs: Sequence[Pair], excluded: Collection[str], language: str) -> np.ndarray:
    """The numbers of the training pairs that hold none of these sentences, whatever their case and punctuation."""

    def words(sentence: str) -> tuple[str, ...]:
        return tuple(preprocess_text(sentence, language, DEFAULT_STEPS))

    banned = set(map(words, excluded))
    return np.flatnonzero([not pair.is_test and banned.isdisjoint(map(words, pair[:2])) for pair in pairs])


def train(
    pairs: Sequence[Pair], excluded: Collection[str], space: Space, recipe: NetworkRecipe, progress: Progress
) -> Trained:
    """Each test pair gets two scores: whether the network's label is right, and whether the commonest label is."""
    progress(Update("Reading the pairs"))
    texts = as_texts(space.vocabulary, [sentence for pair in pairs for sentence in pair[:2]])
    lengths = texts.lengths.reshape(-1, 2)
    train_rows = training_pairs(pairs, excluded, space.vocabulary.language)
    train_rows = train_rows[lengths[train_rows].all(axis=1)]
    test_rows = np.flatnonzero([pair.is_test for pair in pairs])
    if len(train_rows) < FEWEST_PAIRS // 2:
        raise UserError(
            f"Only {len(train_rows)} entailment pairs are left for InferSent, without its test pairs, those that hold a "
            "triplet's sentence and those with no known word. Give more pairs, in the language of the word vectors."
        )
    names, labels = np.unique([pair.label for pair in pairs], return_inverse=True)
    network, sizes = InferSent(recipe, space, len(names)), 2 * lengths.max(axis=1)

    def logits(examples: np.ndarray) -> Tensor:
        return network.classify(texts.batch(np.concatenate([2 * examples, 2 * examples + 1])))

    def batch_loss(batch: np.ndarray) -> Tensor:
        return nn.functional.cross_entropy(logits(train_rows[batch]), torch.tensor(labels[train_rows[batch]]))

    fit(network, batch_loss, sizes[train_rows], progress)
    predictions = infer(
        lambda batch: logits(test_rows[batch]).argmax(1), sizes[test_rows], progress, "Testing InferSent"
    )
    targets, commonest = labels[test_rows], np.bincount(labels[train_rows]).argmax()
    facts = {"labels": names.tolist(), "pairs": len(train_rows)}
    return Trained(recipe, network.arrays(), facts, np.column_stack([predictions == targets, targets == commonest]))


def encoder(trained: Trained, space: Space) -> NetworkEncoder:
    network = InferSent(trained.recipe, space, len(trained.facts["labels"]))
    return NetworkEncoder(space.vocabulary, network.load(trained))
