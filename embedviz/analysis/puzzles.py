"""Questions to put to a space: analogies, the odd one out, and axes made of word pairs."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from embedviz.analysis.space import Space
from embedviz.analysis.vectors import unit_rows
from embedviz.errors import UserError, check_choice

ANALOGY_RULES = {"3cosadd": "3CosAdd", "3cosmul": "3CosMul"}


def analogy_terms(cosines: np.ndarray, rule: str) -> tuple[np.ndarray, np.ndarray]:
    """For "a is to b as c is to ?", a candidate scores towards(b) + towards(c) + away(a). 3CosMul's terms are logarithms."""
    check_choice("analogy rule", rule, ANALOGY_RULES)
    if rule == "3cosadd":
        return cosines, -cosines
    shifted = np.maximum((1 + cosines) / 2, 1e-12)
    return np.log(shifted), -np.log(shifted + 1e-6)


def analogy(space: Space, a: str, b: str, c: str, rule: str = "3cosadd", count: int = 10) -> pd.DataFrame:
    rows = [space.vocabulary.find(word) for word in (a, b, c)]
    first, second, third = space.unit_at(rows)
    towards, away = analogy_terms(space.cosines(space.unit_at(rows)), rule)
    scores = towards[1] + towards[2] + away[0]
    scores = scores / (np.linalg.norm(second + third - first) or 1) if rule == "3cosadd" else np.exp(scores)
    return space.ranking(scores, count, exclude=rows)


def odd_one_out(space: Space, words: Sequence[str]) -> pd.DataFrame:
    """Each word's mean cosine with the others, the odd one first."""
    rows = np.array(list(dict.fromkeys(space.vocabulary.find(word) for word in words)), np.int64)
    if len(rows) < 3:
        raise UserError(f"Give at least three different words, not {len(rows)}.")
    cosines = space.unit_at(rows) @ space.unit_at(rows).T
    means = (cosines.sum(axis=1) - cosines.diagonal()) / (len(rows) - 1)
    return space.describe(rows, similarity=means.astype(float)).sort_values("similarity")


def axis_positions(space: Space, words: Sequence[str], *axes: Sequence[tuple[str, str]]) -> pd.DataFrame:
    """Each word's cosine with each axis, as x and y. An axis runs from the first words of its pairs to the second."""
    find = space.vocabulary.find
    directions = np.array(
        [sum(np.subtract(*space.unit_at([find(end), find(start)])) for start, end in pairs) for pairs in axes]
    )
    rows = np.array(list(dict.fromkeys(map(find, words))), np.int64)
    return space.describe(rows, **dict(zip("xy", unit_rows(directions) @ space.unit_at(rows).T, strict=False)))
