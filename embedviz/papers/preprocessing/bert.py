"""A small BERT (Devlin et al., 2019): a transformer that learns from scratch to predict masked words."""

import numpy as np
import torch
from torch import Tensor, nn

from embedviz.errors import UserError
from embedviz.neural.layers import Batch
from embedviz.neural.loop import Network, fit, infer
from embedviz.neural.recipe import HEADS, NetworkRecipe, Trained
from embedviz.progress import Progress
from embedviz.text.corpus import Corpus

SPAN = 32  # the words that it sees at once
_LAYERS, _MOST_WORDS, _MIN_COUNT = 2, 8000, 2
_MASKED_SHARE = 0.15
_MASK = 0  # the embedding row of [MASK]. Padding shares it, but attention ignores padding.
_TEST_EVERY, _MOST_TESTS = 20, 2000


class Layer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.query_key_value = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.attention_output = nn.Linear(width, width)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)
        )

    def forward(self, states: Tensor, attention_bias: Tensor) -> Tensor:
        query, key, value = self.query_key_value(states).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        attended = nn.functional.scaled_dot_product_attention(query, key, value, attention_bias)
        states = states + self.attention_output(attended.transpose(1, 2).flatten(2))
        return states + self.feed_forward(states)


class Bert(Network):
    def __init__(self, recipe: NetworkRecipe, words: int) -> None:
        super().__init__(recipe)
        self.embedding = nn.Embedding(words + 1, recipe.width)
        self.layers = nn.ModuleList(Layer(recipe.width) for _ in range(_LAYERS))
        self.norm = nn.LayerNorm(recipe.width)
        # Position vectors take long to learn. Instead, each head has a fixed bias for the left or right, near or far.
        distance = torch.arange(SPAN) - torch.arange(SPAN)[:, None]
        slopes = ((1.5, -1), (1.5, 1), (0.1, -1), (0.1, 1))
        self.position_bias = torch.stack(
            [-slope * (distance - side).abs() - torch.where(distance * side <= 0, 2.0, 0.0) for slope, side in slopes]
        )

    def initialise(self) -> None:
        super().initialise()
        for name, weights in self.layers.named_parameters():
            if name.endswith(("attention_output.weight", "feed_forward.3.weight")):
                weights.data *= 0.1

    def forward(self, spans: Batch) -> Tensor:
        attention_bias = self.position_bias - torch.where(spans.mask[:, None, None], 0.0, 1e4)
        states = self.embedding(spans.rows) * self.recipe.width**0.5
        for layer in self.layers:
            states = layer(states, attention_bias)
        return self.norm(states)

    def features(self, texts: Batch) -> Tensor:
        """The last layer's vector for each word of texts of any length, read a span at a time."""
        count, length = texts.rows.shape
        spans = Batch(*(nn.functional.pad(part, (0, -length % SPAN)).view(-1, SPAN) for part in texts))
        return self(spans).view(count, -1, self.recipe.width)[:, :length]

    def masked_loss(self, inputs: Tensor, spans: Tensor, masked: Tensor, unigram: Tensor) -> Tensor:
        """The loss at each masked position. The network's scores are added to the unigram model's."""
        states = self(Batch(inputs, torch.ones_like(masked)))[masked]
        scores = nn.functional.linear(states, self.embedding.weight[1:], unigram)
        return nn.functional.cross_entropy(scores, spans[masked] - 1, reduction="none")


def train(corpus: Corpus, recipe: NetworkRecipe, progress: Progress) -> Trained:
    """Each held-out span gets three scores: its number of masked words, BERT's summed loss, and the unigram model's."""
    size = min(int(np.count_nonzero(corpus.counts >= _MIN_COUNT)), _MOST_WORDS)
    rows = corpus.tokens[corpus.tokens < size].astype(np.int64) + 1
    spans = torch.tensor(rows[: len(rows) // SPAN * SPAN].reshape(-1, SPAN))
    if len(spans) < _TEST_EVERY:
        raise UserError(
            f"BERT has {len(rows):,} words to learn from, once rare ones are left out, and needs at least "
            f"{_TEST_EVERY * SPAN}. Give a larger corpus."
        )
    is_test = torch.arange(len(spans)) % max(_TEST_EVERY, len(spans) // _MOST_TESTS) == 0
    train_spans, test_spans = spans[~is_test], spans[is_test]
    counts = train_spans.flatten().bincount(minlength=size + 1)[1:] + 1
    network, unigram = Bert(recipe, size), (counts / counts.sum()).log()

    def batch_loss(batch: np.ndarray) -> Tensor:
        targets = train_spans[batch]
        masked, draw = _masked_positions(network.uniform(*targets.shape)), network.uniform(*targets.shape)
        random_words = torch.randint(1, size + 1, targets.shape, generator=network.random)
        # As in the paper, 80% become [MASK], 10% a random word, and 10% stay.
        inputs = torch.where(masked & (draw < 0.9), torch.where(draw < 0.8, _MASK, random_words), targets)
        return network.masked_loss(inputs, targets, masked, unigram).mean()

    fit(network, batch_loss, np.full(len(train_spans), SPAN), progress)
    test_masks = _masked_positions(torch.rand(test_spans.shape, generator=torch.Generator().manual_seed(0)))

    def losses(batch: np.ndarray) -> Tensor:
        targets, masked = test_spans[batch], test_masks[batch]
        loss = network.masked_loss(targets.masked_fill(masked, _MASK), targets, masked, unigram)
        by_word = torch.stack([torch.ones_like(loss), loss, -unigram[targets[masked] - 1]], 1)
        return by_word.view(len(batch), -1, 3).sum(1)

    held_out = infer(losses, np.full(len(test_spans), SPAN), progress, "Testing BERT")
    return Trained(recipe, network.arrays(), {"words": corpus.words[:size]}, held_out)


def _masked_positions(uniform: Tensor) -> Tensor:
    """Chooses the same number of positions in each span, from uniform random numbers."""
    return uniform.argsort(1) < round(_MASKED_SHARE * SPAN)
