"""The word n-grams of a Sent2Vec model, which take over some senses of their words."""

import numpy as np
import pandas as pd

from embedviz.analysis.model import Model
from embedviz.analysis.vectors import unit_rows
from embedviz.text.corpus import Corpus

_FEWEST_USES = 10


def ngrams_of(model: Model, corpus: Corpus, word: str, count: int = 6) -> pd.DataFrame:
    """The word's most telling n-grams, each with its uses and the words that its own vector is nearest to.

    They are ranked by uses × log(uses / the uses expected of independent words), which favours "new york" over "the new".
    """
    space, positions, found = model.space(), corpus.positions(word), []
    units, rates = corpus.units_at(positions), corpus.counts / len(corpus.tokens)
    for order in model.ngram_orders:
        starts = positions[:, None] - np.arange(order)
        inside = (starts >= corpus.offsets[units, None]) & (starts + order <= corpus.offsets[units + 1, None])
        runs = corpus.tokens[np.unique(starts[inside])[:, None] + np.arange(order)]
        runs, uses = np.unique(runs[(runs < len(space)).all(axis=1)], axis=0, return_counts=True)
        strength = uses * np.log(uses / (rates[runs].prod(axis=1) * len(corpus.tokens))) / (order - 1)
        found += [
            (each, run, used)
            for each, run, used in zip(strength, runs, uses, strict=True)
            if used >= _FEWEST_USES and each > 0
        ]
    rows = []
    for _, run, used in sorted(found, key=lambda entry: -entry[0])[:count]:
        nearest = space.ranking(space.unit @ unit_rows(model.ngram_vectors(run, len(run)))[0], 5, exclude=run)
        ngram = " ".join(corpus.words[token] for token in run)
        rows.append((ngram, used, used / len(positions), ", ".join(nearest["word"])))
    return pd.DataFrame(rows, columns=["ngram", "count", "share", "nearest"])
