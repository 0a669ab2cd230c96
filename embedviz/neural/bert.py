"""A small BERT (Devlin et al., 2019): a transformer that learns from scratch to fill in hidden words."""

import numpy as np
import torch
from torch import Tensor, nn

from embedviz.errors import UserError
from embedviz.neural.layers import Batch
from embedviz.neural.loop import Network, answers, fit
from embedviz.neural.recipe import HEADS, NetworkRecipe, Trained
from embedviz.progress import Progress
from embedviz.text.corpus import Corpus

SPAN = 32  # the words that it sees at once
_LAYERS, _MOST_WORDS, _LEAST_COUNT = 2, 8000, 2
_HIDDEN_SHARE = 0.15
_MASK = 0  # the row that padding has too, which nothing attends to
_TEST_EVERY, _MOST_TESTS = 20, 2000


class Layer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.asking = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.mixing = nn.Linear(width, width)
        self.thinking = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)
        )

    def forward(self, states: Tensor, leaning: Tensor) -> Tensor:
        queries, keys, values = self.asking(states).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        seen = nn.functional.scaled_dot_product_attention(queries, keys, values, leaning)
        states = states + self.mixing(seen.transpose(1, 2).flatten(2))
        return states + self.thinking(states)


class Bert(Network):
    def __init__(self, recipe: NetworkRecipe, words: int) -> None:
        super().__init__(recipe)
        self.embedding = nn.Embedding(words + 1, recipe.width)
        self.layers = nn.ModuleList(Layer(recipe.width) for _ in range(_LAYERS))
        self.norm = nn.LayerNorm(recipe.width)
        # In place of position vectors, which take long to learn, each head leans to one side, near or far.
        ahead = torch.arange(SPAN) - torch.arange(SPAN)[:, None]
        slopes = ((1.5, -1), (1.5, 1), (0.1, -1), (0.1, 1))
        self.leaning = torch.stack(
            [-slope * (ahead - side).abs() - 2.0 * (ahead * side <= 0) for slope, side in slopes]
        )

    def initialise(self) -> None:
        super().initialise()
        for name, weights in self.layers.named_parameters():
            if name.endswith(("mixing.weight", "thinking.3.weight")):
                weights.data *= 0.1

    def forward(self, spans: Batch) -> Tensor:
        leaning = self.leaning - 1e4 * ~spans.real[:, None, None]
        states = self.embedding(spans.rows) * self.recipe.width**0.5
        for layer in self.layers:
            states = layer(states, leaning)
        return self.norm(states)

    def features(self, texts: Batch) -> Tensor:
        """The last layer's vector for each word of texts of any length, read a span at a time."""
        count, length = texts.rows.shape
        spans = Batch(*(nn.functional.pad(part, (0, -length % SPAN)).view(-1, SPAN) for part in texts))
        return self(spans).view(count, -1, self.recipe.width)[:, :length]

    def surprise(self, shown: Tensor, spans: Tensor, asked: Tensor, unigram: Tensor) -> Tensor:
        """The loss at each place that is asked about. The network's scores are added to the unigram model's."""
        states = self(Batch(shown, torch.ones_like(asked)))[asked]
        scores = nn.functional.linear(states, self.embedding.weight[1:], unigram)
        return nn.functional.cross_entropy(scores, spans[asked] - 1, reduction="none")


def train(corpus: Corpus, recipe: NetworkRecipe, progress: Progress) -> Trained:
    """For each held-out span, its score is the hidden words' number, its summed loss, and the unigram model's."""
    size = min(int(np.count_nonzero(corpus.counts >= _LEAST_COUNT)), _MOST_WORDS)
    rows = corpus.tokens[corpus.tokens < size].astype(np.int64) + 1
    spans = torch.tensor(rows[: len(rows) // SPAN * SPAN].reshape(-1, SPAN))
    if len(spans) < _TEST_EVERY:
        raise UserError(
            f"BERT has {len(rows):,} words to learn from, once rare ones are left out, and needs at least "
            f"{_TEST_EVERY * SPAN}. Give a larger corpus."
        )
    is_test = torch.arange(len(spans)) % max(_TEST_EVERY, len(spans) // _MOST_TESTS) == 0
    learned, tested = spans[~is_test], spans[is_test]
    counts = learned.flatten().bincount(minlength=size + 1)[1:] + 1
    network, unigram = Bert(recipe, size), (counts / counts.sum()).log()

    def loss_of(batch: np.ndarray) -> Tensor:
        true = learned[batch]
        asked, fate = _places(network.chances(*true.shape)), network.chances(*true.shape)
        stranger = torch.randint(1, size + 1, true.shape, generator=network.random)
        shown = torch.where(asked & (fate < 0.9), torch.where(fate < 0.8, _MASK, stranger), true)
        return network.surprise(shown, true, asked, unigram).mean()

    fit(network, loss_of, np.full(len(learned), SPAN), progress)
    hidden = _places(torch.rand(tested.shape, generator=torch.Generator().manual_seed(0)))

    def losses(batch: np.ndarray) -> Tensor:
        true, asked = tested[batch], hidden[batch]
        own = network.surprise(true.masked_fill(asked, _MASK), true, asked, unigram)
        return torch.stack([torch.ones_like(own), own, -unigram[true[asked] - 1]], 1).view(len(batch), -1, 3).sum(1)

    held_out = answers(losses, np.full(len(tested), SPAN), progress, "Testing BERT")
    return Trained(recipe, network.arrays(), {"words": corpus.words[:size]}, held_out)


def _places(chances: Tensor) -> Tensor:
    """Equally many in each span."""
    return chances.argsort(1) < round(_HIDDEN_SHARE * SPAN)
