"""Maps: vectors laid out in two or three dimensions."""

import warnings
from typing import NamedTuple

import numpy as np

from embedviz.analysis.vectors import blocks, nearest, top, unit_rows
from embedviz.errors import UserError, check_choice
from embedviz.progress import Progress, Update, silent

PROJECTIONS = {"umap": "UMAP", "pca": "PCA", "tsne": "t-SNE"}
MAX_MAP_WORDS = 50_000
NEIGHBORHOOD = 10
_FEWEST_POINTS = 12  # below this, a neighbour graph says less than PCA does
_UMAP_NEIGHBORS = 15
_PROBES = 500


class Layout(NamedTuple):
    points: np.ndarray
    kept: float  # the share of words' true nearest neighbours that are also their nearest in the picture


def check_map(method: str, dimensions: int, words: int) -> None:
    check_choice("projection", method, PROJECTIONS)
    if dimensions not in (2, 3):
        raise UserError(f"A map has 2 or 3 dimensions, not {dimensions}.")
    if not 1 <= words <= MAX_MAP_WORDS:
        raise UserError(f"A map holds from 1 to {MAX_MAP_WORDS:,} words, not {words:,}.")


def project(vectors: np.ndarray, method: str = "umap", dimensions: int = 2, progress: Progress = silent) -> Layout:
    """Lay vectors out by their cosines. Identical directions land on one point."""
    unit = unit_rows(vectors)
    points = _pca(unit, dimensions)
    if method != "pca":
        _, firsts, copies = np.unique(unit, axis=0, return_index=True, return_inverse=True)
        if len(firsts) >= _FEWEST_POINTS:
            start = points[firsts] / np.abs(points).max()
            laid_out = (_umap if method == "umap" else _tsne)(unit[firsts], start, progress)
            if not np.isfinite(laid_out).all():
                raise UserError(f"{PROJECTIONS[method]} found no layout for these words. Choose PCA instead.")
            points = laid_out[copies.ravel()].astype(np.float32)
    return Layout(points, neighborhoods_kept(unit, points))


def neighborhoods_kept(unit: np.ndarray, points: np.ndarray) -> float:
    """The share of a word's nearest neighbours on the map that are also its nearest by cosine.

    It is measured on evenly spaced words. A neighbour that ties with the last true one counts as true.
    """
    if (count := min(NEIGHBORHOOD, (len(unit) - 1) // 2)) < 1:
        return 1.0
    probes = np.unique(np.linspace(0, len(unit) - 1, _PROBES).astype(int))
    _, cosines = nearest(unit[probes], unit, count, exclude=probes)
    points, shown = points.astype(np.float64), []
    for block in blocks(len(probes), len(points)):
        closeness = 2 * points[probes[block]] @ points.T - (points**2).sum(axis=1)
        closeness[np.arange(len(closeness)), probes[block]] = -np.inf
        shown.append(top(closeness, count))
    shown_cosines = np.einsum("pd,pkd->pk", unit[probes], unit[np.vstack(shown)])
    return float((shown_cosines >= cosines[:, -1:] - 1e-6).mean())


def place(unit: np.ndarray, mapped: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Where words that are not on a map belong: the median position of their nearest mapped words."""
    return np.median(points[nearest(unit, mapped, 4)[0]], axis=1)


def _pca(unit: np.ndarray, dimensions: int) -> np.ndarray:
    # By hand, since this is the first picture and importing scikit-learn alone takes a second.
    centred = unit - unit.mean(axis=0, dtype=np.float64).astype(np.float32)
    axes = np.linalg.eigh((centred.T @ centred).astype(np.float64))[1][:, ::-1][:, :dimensions]
    axes *= np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])])
    return np.pad(centred @ axes.astype(np.float32), ((0, 0), (0, dimensions - axes.shape[1])))


def _umap(unit: np.ndarray, start: np.ndarray, progress: Progress) -> np.ndarray:
    progress(Update("Starting UMAP. The first time on a computer, it compiles for a minute or two"))
    from umap import UMAP

    count, itself = min(_UMAP_NEIGHBORS, len(unit) - 1), np.arange(len(unit))
    rows, cosines = nearest(unit, unit, count - 1, exclude=itself)
    distances = np.pad(np.maximum(1 - cosines, 0), ((0, 0), (1, 0)))
    mapper = UMAP(
        n_neighbors=count,
        n_components=start.shape[1],
        metric="cosine",
        precomputed_knn=(np.column_stack([itself, rows]).astype(np.int32), distances),
        force_approximation_algorithm=True,  # otherwise it sets our neighbours aside for small inputs
        init=10 * start,
        n_epochs=300,
        negative_sample_rate=10,
        random_state=0,
        compatibility_layout=False,
    )
    with warnings.catch_warnings(action="ignore"):
        return mapper.fit_transform(unit)


def _tsne(unit: np.ndarray, start: np.ndarray, progress: Progress) -> np.ndarray:
    progress(Update(f"Running t-SNE on {len(unit):,} words, which is slower than UMAP"))
    from sklearn.manifold import TSNE

    perplexity = min(30, (len(unit) - 1) / 3)
    mapper = TSNE(start.shape[1], perplexity=perplexity, init=1e-3 * start, max_iter=500, random_state=0)
    return mapper.fit_transform(unit)
