"""The one training loop. A network has one thread and its own random numbers, so a recipe always gives the same bits."""

import math
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Self

import numpy as np
import torch
from torch import Tensor, nn

from embedviz.errors import Diverged
from embedviz.neural.recipe import NetworkRecipe, Trained
from embedviz.progress import Progress, Update

_FEWEST_BATCHES = 16  # in a pass, so that a small data set still gets enough updates
_WARM_UP = 0.05
_INFERENCE_BATCH_WORDS = 4000


class Network(nn.Module):
    def __init__(self, recipe: NetworkRecipe) -> None:
        super().__init__()
        self.recipe = recipe
        self.random = torch.Generator().manual_seed(recipe.seed)  # the global one is shared with other threads

    def initialise(self) -> None:
        for name, weights in self.named_parameters():
            if weights.dim() > 1:
                nn.init.xavier_uniform_(weights, generator=self.random)
            elif "bias" in name:
                nn.init.zeros_(weights)

    def dropout(self, values: Tensor) -> Tensor:
        """Dropout, with one mask for all the words of a text."""
        if not self.training or not self.recipe.dropout:
            return values
        shape = (len(values), *[1] * (values.dim() - 2), values.shape[-1])
        keep = (self.uniform(*shape) >= self.recipe.dropout).float()
        return values * keep.div(1 - self.recipe.dropout)

    def uniform(self, *shape: int) -> Tensor:
        return torch.rand(shape, generator=self.random)

    def arrays(self) -> dict[str, np.ndarray]:
        return {name: weights.numpy() for name, weights in self.state_dict().items()}

    def load(self, trained: Trained) -> Self:
        self.load_state_dict({name: torch.tensor(weights) for name, weights in trained.weights.items()})
        return self.eval().requires_grad_(False)


def fit(network: Network, batch_loss: Callable[[np.ndarray], Tensor], lengths: np.ndarray, progress: Progress) -> None:
    """Adam, with a learning rate that warms up and then decays to zero. `batch_loss` takes a batch's indices."""
    torch.set_num_threads(1)
    recipe, random = network.recipe, np.random.default_rng(network.recipe.seed)
    total = int(lengths.sum())
    size = min(recipe.batch_words, total / _FEWEST_BATCHES)

    def one_pass() -> list[np.ndarray]:
        found = batches(lengths, size, random.permutation(len(lengths)))
        return [found[n] for n in random.permutation(len(found))]

    first = one_pass()
    steps = math.ceil(len(first) * min(recipe.passes, recipe.words / total))
    network.initialise()
    optimizer = torch.optim.Adam(network.parameters(), betas=(0.9, 0.98), fused=True)
    later = chain.from_iterable(one_pass() for _ in range(recipe.passes))
    for step, batch in enumerate(islice(chain(first, later), steps)):
        progress(Update(f"Training {recipe.title}", done := step / steps))
        optimizer.param_groups[0]["lr"] = recipe.learning_rate * min((step + 1) / steps / _WARM_UP, 1, 2 - 2 * done)
        optimizer.zero_grad()
        batch_loss(batch).backward()
        if not nn.utils.clip_grad_norm_(network.parameters(), 1.0).isfinite():
            raise Diverged(f"{recipe.title} blew up in training. Try a smaller width, or other word vectors.")
        optimizer.step()
    network.eval().requires_grad_(False)


def batches(lengths: np.ndarray, words: float, order: np.ndarray) -> list[np.ndarray]:
    """Batches of about `words` words, each of examples of similar length. Equally long ones stay in the given order."""
    order = order[np.argsort(lengths[order], kind="stable")]
    return np.split(order, np.flatnonzero(np.diff(np.cumsum(lengths[order].clip(min=1)) // words)) + 1)


def inference_batches(lengths: np.ndarray, progress: Progress, message: str) -> Iterator[np.ndarray]:
    """Every example once, in batches, with progress reported."""
    torch.set_num_threads(1)
    found = batches(lengths, _INFERENCE_BATCH_WORDS, np.arange(len(lengths))) if len(lengths) else []
    for done, batch in enumerate(found):
        progress(Update(message, done / len(found)))
        yield batch


def infer(forward: Callable[[np.ndarray], Tensor], lengths: np.ndarray, progress: Progress, message: str) -> np.ndarray:
    """Runs `forward` on batches of examples, and returns its rows in the examples' order."""
    results = [(batch, forward(batch).numpy()) for batch in inference_batches(lengths, progress, message)]
    order, rows = zip(*results, strict=True)
    return np.concatenate(rows)[np.argsort(np.concatenate(order))]
