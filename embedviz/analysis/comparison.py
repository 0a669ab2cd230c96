"""Whether two spaces of one text differ by more than two seeds of one recipe do."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import product

import numpy as np
import pandas as pd

from embedviz.analysis.model import Model
from embedviz.analysis.space import Space, common_spaces
from embedviz.analysis.vectors import centred_unit_rows, rotation, widened
from embedviz.progress import Progress, Update, silent

NEIGHBORS = 10
SMALLEST_GAP = 0.02
_PROBES, _CANDIDATES = 10_000, 50_000
_BAND_WORDS = 250

# One side of a comparison: the space by its seed, then the same recipe's space by another seed.
# Where seeds are not the right noise, it is the space alone, under None.
Side = dict[int | None, Space]


@dataclass(frozen=True)
class Comparison:
    words: list[str]  # the most frequent words that all share
    between: np.ndarray  # for each pair of a first and a second space, how many neighbours each word keeps
    within: np.ndarray  # the same for each pair of seeds; no rows if the sides have no seeds

    @property
    def overlap(self) -> float:
        return float(self.between.mean() / self.neighbors)

    @property
    def noise_overlap(self) -> float:
        return float(self.within.mean() / self.neighbors) if len(self.within) else np.nan

    @property
    def neighbors(self) -> int:
        return min(NEIGHBORS, len(self.words) - 1)

    @property
    def gaps(self) -> np.ndarray:
        """For each word, the share of its neighbours that is lost beyond what a new seed loses."""
        kept = self.within.mean(axis=0) if len(self.within) else np.nan
        return (kept - self.between.mean(axis=0)) / self.neighbors

    @property
    def margin(self) -> float:
        """Of the mean gap. Words have neighbours in common and are not independent, so three standard errors."""
        return float(3 * self.gaps.std() / np.sqrt(len(self.words)))

    @property
    def verdict(self) -> str:
        if not len(self.within):
            return "noise unknown"
        return "different" if self.gaps.mean() > max(self.margin, SMALLEST_GAP) else "no different"

    def spread(self) -> pd.DataFrame:
        """The share of words that keep 0, 1, 2, … neighbours."""
        pairs = {"between": self.between, "within": self.within}
        size = self.neighbors + 1
        return pd.DataFrame(
            {name: np.bincount(kept.ravel(), minlength=size) / kept.size for name, kept in pairs.items() if kept.size}
        )

    def changed_words(self, count: int = 20) -> list[str]:
        """The words whose gap is largest for their band of frequency, since rare words wander more."""
        table = pd.DataFrame({"word": self.words, "gap": self.gaps})
        bands = table["gap"].groupby(np.arange(len(table)) * max(len(table) // _BAND_WORDS, 1) // len(table))
        table["z"] = ((table["gap"] - bands.transform("mean")) / bands.transform("std")).fillna(0)
        return list(table[table["gap"] > 0].nlargest(count, "z")["word"])


def compare_sides(first: Side, second: Side, progress: Progress = silent) -> Comparison:
    spaces = common_spaces([*first.values(), *second.values()], _CANDIDATES)
    probes = np.arange(min(len(spaces[0]), _PROBES))
    lists = []
    for done, space in enumerate(spaces):
        progress(Update("Comparing neighbours", done / len(spaces)))
        lists.append(space.neighbor_rows(probes, NEIGHBORS))
    sides = lists[: len(first)], lists[len(first) :]
    # Runs with one seed share their start and their draws, which would hide a difference.
    pairs = product(zip(first, sides[0], strict=True), zip(second, sides[1], strict=True))
    between = [_kept(a, b) for (seed, a), (other_seed, b) in pairs if seed is None or seed != other_seed]
    within = [_kept(*side) for side in sides if len(side) == 2]
    return Comparison(spaces[0].words[: len(probes)], np.array(between), np.array(within, int).reshape(-1, len(probes)))


def _kept(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return (first[:, :, None] == second[:, None, :]).sum(axis=(1, 2))


def in_common_frame(spaces: Sequence[Space], words: int) -> tuple[list[str], np.ndarray]:
    """The commonest shared words, and their vectors from each space in turn, all rotated onto the first."""
    shared = common_spaces(spaces, words)
    matrices = widened(*(centred_unit_rows(space.vectors) for space in shared))
    return shared[0].words, np.vstack([matrix @ rotation(matrix, matrices[0]) for matrix in matrices])


def recipe_differences(models: dict[str, Model]) -> pd.DataFrame:
    """A row for each setting in which the models differ."""

    def settings(model: Model) -> dict[str, object]:
        recipe = asdict(model.recipe) if model.recipe else {"method": "imported", "dim": model.vectors.shape[1]}
        return recipe | {"corpus": model.origin, "steps": ", ".join(model.vocabulary.steps) or "none"}

    columns = {name: pd.Series(settings(model), dtype=object) for name, model in models.items()}
    table = pd.DataFrame(columns).fillna("").astype(str)
    differs = table.nunique(axis=1) > 1
    differs["corpus"] = len({model.recipe.corpus if model.recipe else model.key for model in models.values()}) > 1
    return table[differs]
