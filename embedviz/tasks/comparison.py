"""Setting two models side by side, against the noise between seeds where that can judge them."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import count, islice
from typing import Any, NamedTuple

import numpy as np

from embedviz.analysis.comparison import Comparison, Side, compare_sides
from embedviz.analysis.model import Model
from embedviz.analysis.space import Space
from embedviz.jobs.job import Job
from embedviz.store.workspace import Workspace
from embedviz.tasks.cached import Cached, Parts
from embedviz.tasks.corpora import CorpusRef, corpus_of
from embedviz.tasks.training import Training, training_of


class Chosen(NamedTuple):
    """A model, and the part of it to look at."""

    model: Model
    part: str | None = None

    @classmethod
    def of(cls, model: Model, part: str | None) -> "Chosen":
        """A model that has only one space gives it, whatever part is named."""
        return cls(model, (part or model.parts[-1]) if model.parts else None)

    @property
    def space(self) -> Space:
        return self.model.space(self.part)


@dataclass(frozen=True)
class NeighborComparison(Cached[Comparison]):
    first: Chosen
    second: Chosen
    twins: tuple[Training, ...]  # each model under another seed, or none if seeds cannot judge these models

    title = "Comparison"

    @classmethod
    def of(cls, workspace: Workspace, first: Chosen, second: Chosen) -> "NeighborComparison":
        models = first.model, second.model
        if no_verdict_reason(workspace, *models):
            return cls(first, second, ())
        seeded = zip(models, other_seeds(models, 2), strict=True)
        return cls(first, second, tuple(training_of(workspace, model).changed(seed=seed) for model, seed in seeded))

    def compute(self, job: Job[Any]) -> Parts:
        if not self.twins:
            return asdict(job.compute(compare_sides, {None: self.first.space}, {None: self.second.space}))
        twins = job.need_all(self.twins, "Training each again with another seed, to measure the noise")
        return asdict(job.compute(compare_sides, _side(self.first, twins[0]), _side(self.second, twins[1])))

    def build(self, parts: Parts) -> Comparison:
        return Comparison(**parts)


def other_seeds(models: Sequence[Model], number: int) -> list[int]:
    """The lowest seeds that none of the models has. Studies use the lowest too, and so share their models."""
    taken = {model.recipe.seed for model in models if model.recipe}
    return list(islice((seed for seed in count(1) if seed not in taken), number))


def no_verdict_reason(workspace: Workspace, first: Model, second: Model) -> str | None:
    """Why the noise between seeds cannot judge these models, if it cannot."""
    if not first.recipe or not second.recipe:
        return (
            "Imported vectors do not say what text they come from and cannot be trained again, "
            "so there is no telling a real difference from chance."
        )
    if not _same_text(workspace, corpus_of(workspace, first), corpus_of(workspace, second)):
        return (
            "These models were trained on different texts, and a change of seed is no yardstick for that: "
            "even random halves of one corpus differ by far more than two seeds do."
        )
    return None


def _same_text(workspace: Workspace, first: CorpusRef, second: CorpusRef) -> bool:
    """One text makes two corpora if it is read under another file name, or with other sources or units."""
    if first.key == second.key:
        return True
    if first.words != second.words:
        return False
    one, other = first.stored(workspace), second.stored(workspace)
    if one is None or other is None:
        return False
    return one.words == other.words and np.array_equal(one.tokens, other.tokens)


def _side(chosen: Chosen, twin: Model) -> Side:
    return {model.recipe.seed: model.space(chosen.part) for model in (chosen.model, twin) if model.recipe}
