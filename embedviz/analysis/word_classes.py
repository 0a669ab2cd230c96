"""Whether neighbours share a part of speech."""

import numpy as np

from embedviz.analysis.samples import Sample, mean_sample
from embedviz.analysis.space import Space


def class_agreement(space: Space, classes: dict[str, str]) -> Sample:
    """For each tagged word, the share of its ten nearest tagged words that have its part of speech."""
    rows = space.vocabulary.rows(classes)
    known = np.flatnonzero(rows >= 0)
    tags = np.array(list(classes.values()))[known]
    shares = np.full(len(rows), np.nan)
    if len(known) > 1:
        shares[known] = (tags[space.neighbors_among(rows[known], 10)] == tags[:, None]).mean(axis=1)
    return mean_sample(shares)
