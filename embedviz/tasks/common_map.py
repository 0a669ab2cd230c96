"""Several models seen as one: on a common map, or as the seeds of one recipe."""

from collections.abc import Sequence

import numpy as np

from embedviz.analysis.comparison import in_common_frame
from embedviz.analysis.model import Model
from embedviz.analysis.projection import Layout
from embedviz.analysis.space import Space, Vocabulary
from embedviz.jobs.scheduler import Task
from embedviz.tasks.comparison import other_seeds, variant_task
from embedviz.tasks.maps import map_task
from embedviz.training.recipe import digest

_MAPPED_WORDS = 3000


def joint_key(spaces: Sequence[Space]) -> str:
    return f"{spaces[0].key}-{digest([space.key for space in spaces])}"


def joint_space(spaces: Sequence[Space]) -> Space:
    """The commonest shared words, once for each space in turn, all rotated onto the first."""
    words, vectors = in_common_frame(spaces, _MAPPED_WORDS)
    return Space(Vocabulary(words * len(spaces)), vectors, joint_key(spaces))


def joint_map_task(joint: Space) -> Task[Layout]:
    return map_task(joint, np.arange(len(joint)))


def seed_tasks(model: Model) -> list[Task[Model]]:
    """The model under two more seeds."""
    return [variant_task(model, seed=seed) for seed in other_seeds([model], 2)]
