"""Say it like…: words that keep a word's meaning and take on another style."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pandas as pd

from embedviz.analysis.model import Model
from embedviz.analysis.space import Space
from embedviz.analysis.vectors import hubness, unit_rows
from embedviz.errors import UserError
from embedviz.papers.style.measures import PROBE_SHARE

_PLAIN_WEIGHT = 0.3  # plain CBOW is a second opinion on meaning
_STYLE_CAP = 0.6  # The style score is capped here, or the most stylish words would win whatever they mean.
_FREQUENCY_WEIGHT, _COUNT_CAP = 0.06, 1000  # rare words' vectors are noisy
_TYPICAL_WORDS, _COMMON_WORDS = 200, 3000


def restyled(model: Model, plain: Space, word: str, like: str | Sequence[str], count: int = 10) -> pd.DataFrame:
    """`plain` is CBOW on the same words, and `like` a source's name or example words. Meaning and style are cosines."""
    style, meaning, vocabulary = model.space("style"), model.space("meaning"), model.vocabulary
    row = vocabulary.find(word)
    style_cosines = style.centred @ unit_rows(style.centred[_examples(model, like)].mean(axis=0, keepdims=True))[0]
    meaning_cosines = meaning.centred @ meaning.centred[row]
    assert vocabulary.counts is not None
    scores = meaning_cosines - _hubness(meaning) + _PLAIN_WEIGHT * (plain.centred @ plain.centred[row])
    familiarity = np.log(np.minimum(vocabulary.counts, _COUNT_CAP))
    scores += np.minimum(style_cosines, _STYLE_CAP) + _FREQUENCY_WEIGHT * familiarity
    table = meaning.ranking(scores, count, [row])
    return table.assign(
        similarity=meaning_cosines[table.index].astype(float), style=style_cosines[table.index].astype(float)
    )


@lru_cache(maxsize=4)
def _hubness(space: Space) -> np.ndarray:
    return hubness(space.centred, space.centred[:_COMMON_WORDS])


def _examples(model: Model, like: str | Sequence[str]) -> np.ndarray:
    sources = model.vocabulary.sources
    if isinstance(like, str) and sources and like in sources.names:
        own = np.flatnonzero(sources.top == sources.names.index(like))
        if not len(own):
            raise UserError(f"No word is typical of {like}. Give a few example words instead.")
        is_weak = sources.share[own] < min(PROBE_SHARE, np.median(sources.share[own]))
        return own[np.argsort(is_weak, kind="stable")[:_TYPICAL_WORDS]]
    words = like.replace(",", " ").replace("、", " ").split() if isinstance(like, str) else like
    if not words:
        raise UserError("Give a source, or a few example words.")
    return np.array([model.vocabulary.find(word) for word in words])
