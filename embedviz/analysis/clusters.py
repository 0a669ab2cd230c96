"""Groups of words, named after their central members."""

import warnings

import numpy as np

from embedviz.analysis.vectors import centred_unit_rows
from embedviz.progress import Progress, Update, silent


def cluster_labels(words: list[str], vectors: np.ndarray, progress: Progress = silent) -> list[str]:
    """For each word, the name of its k-means cluster. Words come most frequent first."""
    progress(Update("Finding clusters"))
    from sklearn.cluster import KMeans

    unit = centred_unit_rows(vectors)
    with warnings.catch_warnings(action="ignore"):  # It warns when there are fewer distinct points than clusters.
        means = KMeans(int(np.clip(np.sqrt(len(words) / 6), 1, 16)), n_init=1, random_state=0).fit(unit)
    names = {}
    for cluster in np.unique(means.labels_):
        members = np.flatnonzero(means.labels_ == cluster)
        familiar = members[: max(len(members) // 4, 10)]  # a rare word makes a poor name
        central = familiar[np.argsort(-unit[familiar] @ means.cluster_centers_[cluster])[:3]]
        names[cluster] = ", ".join(words[row] for row in central)
    return [names[cluster] for cluster in means.labels_]
