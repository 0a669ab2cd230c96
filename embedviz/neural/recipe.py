"""The recipes of the networks, and the result of training one."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from embedviz.analysis.space import Space, Vocabulary
from embedviz.errors import UserError

LIMITS = {"width": (8, 512), "words": (1000, 10**9)}
HEADS = 4  # of BERT's attention


@dataclass(frozen=True)
class NetworkRecipe:
    title: str
    width: int  # of the hidden layers
    words: int  # training ends once it has read so many,
    passes: int  # or has been through the data so often
    batch_words: int
    learning_rate: float
    dropout: float = 0.0
    seed: int = 1

    def __post_init__(self) -> None:
        for name, (least, most) in LIMITS.items():
            if not isinstance(value := getattr(self, name), int) or not least <= value <= most:
                raise UserError(
                    f"The network {name} setting is {value}. Give a whole number from {least:,} to {most:,}."
                )
        if self.width % HEADS:
            raise UserError(f"The network width is {self.width}. Give a multiple of {HEADS}.")

    @property
    def seconds(self) -> float:
        """Roughly, on one core of a laptop. The work grows with the square of the width."""
        usual, words_per_second = _SPEEDS[self.title]
        return self.words / words_per_second * max(self.width / usual.width, 1) ** 2

    def sized(self, seed: int, width: int | None = None, words: int | None = None) -> "NetworkRecipe":
        return replace(
            self, seed=seed, width=self.width if width is None else width, words=self.words if words is None else words
        )


SKIPTHOUGHT = NetworkRecipe("SkipThought", 96, 1_500_000, 20, 3000, 1e-2)
INFERSENT = NetworkRecipe("InferSent", 128, 700_000, 30, 1200, 4e-3)
LSTM = NetworkRecipe("LSTM", 128, 2_000_000, 8, 3000, 5e-3, 0.2)
BERT = NetworkRecipe("BERT", 64, 1_000_000, 20, 2048, 1e-2)
PARSER = NetworkRecipe("Biaffine parser", 64, 600_000, 40, 800, 1e-2, 0.2)
_SPEEDS = {
    recipe.title: (recipe, words_per_second)
    for recipe, words_per_second in [(SKIPTHOUGHT, 4e4), (INFERSENT, 5e4), (LSTM, 1e5), (BERT, 4e4), (PARSER, 4e4)]
}


class Trained(NamedTuple):
    recipe: NetworkRecipe
    weights: dict[str, np.ndarray]
    facts: dict[str, Any]  # JSON: its labels or words, and how much it learned from
    held_out: np.ndarray = np.zeros(0)  # its score on each item that it was not trained on, if it sets any aside


def vocabulary_of(source: Space | Trained) -> Vocabulary:
    """Of word vectors, or of a BERT."""
    return source.vocabulary if isinstance(source, Space) else Vocabulary(source.facts["words"])
