"""Say it like…: words that keep a word's meaning and take on another style."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from embedviz.analysis.model import Model
from embedviz.analysis.style import PROBE_SHARE
from embedviz.analysis.vectors import unit_rows
from embedviz.errors import UserError

# Style counts only up to a point, or the most stylish words would win whatever they mean. Rare words' vectors are noisy.
_STYLE_WEIGHT, _STYLE_ENOUGH, _FREQUENCY_WEIGHT, _FREQUENT_ENOUGH = 0.6, 0.5, 0.05, 1000
_TYPICAL_WORDS = 200


def say_it_like(model: Model, word: str, like: str | Sequence[str], count: int = 10) -> pd.DataFrame:
    """`like` is a source's name, or example words. The columns meaning and style are cosines, and similarity is meaning."""
    style, meaning, vocabulary = model.space("style"), model.space("meaning"), model.vocabulary
    row = vocabulary.find(word)
    styled = style.centred @ unit_rows(style.centred[_examples(model, like)].mean(axis=0, keepdims=True))[0]
    meant = meaning.centred @ meaning.centred[row]
    assert vocabulary.counts is not None
    familiar = np.log(np.minimum(vocabulary.counts, _FREQUENT_ENOUGH))
    table = meaning.ranking(
        meant + _STYLE_WEIGHT * np.minimum(styled, _STYLE_ENOUGH) + _FREQUENCY_WEIGHT * familiar, count, [row]
    )
    cosines = {"meaning": meant[table.index].astype(float), "style": styled[table.index].astype(float)}
    return table.assign(similarity=cosines["meaning"], **cosines)


def _examples(model: Model, like: str | Sequence[str]) -> np.ndarray:
    sources = model.vocabulary.sources
    if isinstance(like, str) and sources and like in sources.names:
        own = np.flatnonzero(sources.top == sources.names.index(like))
        if not len(own):
            raise UserError(f"No word is typical of {like}. Give a few example words instead.")
        return own[
            np.argsort(sources.share[own] < min(PROBE_SHARE, np.median(sources.share[own])), kind="stable")[
                :_TYPICAL_WORDS
            ]
        ]
    words = like.replace(",", " ").replace("、", " ").split() if isinstance(like, str) else like
    if not words:
        raise UserError("Give a source, or a few example words.")
    return np.array([model.vocabulary.find(word) for word in words])
