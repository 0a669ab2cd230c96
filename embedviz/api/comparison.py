"""Verbs that set models side by side."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from embedviz.analysis.comparison import recipe_differences
from embedviz.analysis.model import Model
from embedviz.api.inputs import model_named, spaces_named
from embedviz.api.session import Session
from embedviz.api.verb import verb
from embedviz.errors import UserError
from embedviz.tasks.common_map import CommonMap
from embedviz.tasks.comparison import Chosen, NeighborComparison, no_verdict_reason


@verb
def compare(
    session: Session,
    first: str | Model,
    second: str | Model,
    part: str | None = None,
    *,
    parts: Sequence[str | None] = (),
) -> pd.DataFrame:
    """Whether two models' neighbours differ by more than two seeds' do. It trains each recipe once more to find out.

    Seeds cannot judge models of different texts, or imported vectors. For those the verdict is "noise unknown", no
    words are listed, and `reason` and a notice say why.

    Args:
        first: A model, or its name.
        second: Another.
        part: "style" or "meaning" (the default), for each model that has both.
        parts: In place of `part`, one for each model, such as `["style", "meaning"]`.

    Returns:
        One row of `verdict`, `overlap`, `seed_overlap`, `margin`, `words`, `differences`, `changed_most` and `reason`.

    Example:
        >>> change = embedviz.compare(embedviz.train("wikipedia", window=8), embedviz.train("wikipedia", window=1))
        >>> change["verdict"][0], change["differences"][0]
        ('different', 'window: 8 → 1')
    """
    if parts and (part or len(parts) != 2):
        raise UserError("Give either one part for both models, or two parts, one for each.")
    one, other = model_named(session, first), model_named(session, second)
    if not one.parts and not other.parts:
        one.space(part)  # this refuses a part that neither model has
    sides = map(Chosen.of, (one, other), parts or (part, part))
    found = session.result(NeighborComparison.of(session.workspace, *sides))
    if reason := no_verdict_reason(session.workspace, one, other):
        session.notice(f"No verdict. {reason}")
    differences = recipe_differences({"first": one, "second": other})
    row = {
        "verdict": found.verdict,
        "overlap": found.overlap,
        "seed_overlap": found.noise_overlap,
        "margin": found.margin,
        "words": len(found.words),
        "differences": "; ".join(f"{name}: {a} → {b}" for name, a, b in differences.itertuples()),
        "changed_most": found.changed_words(10) if found.verdict == "different" else [],
        "reason": reason,
    }
    return pd.DataFrame([row])


@verb
def common_map(session: Session, *models: str | Model, parts: Sequence[str | None] = ()) -> pd.DataFrame:
    """Lays the commonest shared words of several models out together, after rotating each model onto the first.

    Args:
        *models: Two or more models, or their names.
        parts: For each model, "style", "meaning" or None.

    Returns:
        A table of `model`, which counts the models from 1, `word`, `x` and `y`.

    Example:
        >>> models = [embedviz.train("wikipedia", window=window, min_count=200) for window in (1, 5)]
        >>> table = embedviz.common_map(*models)
        >>> list(table[table["word"] == "the"]["model"])
        [1, 2]
    """
    task = CommonMap(tuple(spaces_named(session, models, parts)))
    (x, y), words = session.result(task).points.T, task.words
    numbers = np.repeat(np.arange(len(models)) + 1, len(words))
    return pd.DataFrame({"model": numbers, "word": words * len(models), "x": x, "y": y})
