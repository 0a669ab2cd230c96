import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import embedviz
from embedviz.analysis.projection import neighborhoods_kept, project
from embedviz.analysis.space import UnknownWord
from embedviz.analysis.vectors import top, unit_rows
from tests.planted import space_of


def test_neighbors_by_hand():
    table = space_of(owl=[2, 0], fox=[3, 4], void=[0, 0], eel=[-1, 0]).neighbors("Owl")
    assert list(table.word) == ["fox", "void", "eel"]
    assert list(table.similarity) == pytest.approx([0.6, 0, -1])


@given(st.integers(1, 3000), st.integers(1, 12), st.integers(0, 99))
def test_top_is_a_full_sort_cut_short(columns, count, seed):
    scores = np.random.default_rng(seed).integers(0, 500, (3, columns)).astype(np.float32)
    assert np.array_equal(np.take_along_axis(scores, top(scores, count), 1), -np.sort(-scores)[:, :count])


@pytest.mark.parametrize(
    ("query", "reason", "suggested"),
    [
        ("owk", "not in the corpus", ["owl"]),
        ("Heron", "too rare: its count in the corpus is 1", []),
        ("!", "filtered out", []),
        ("owl fox", "2 words", ["owl", "fox"]),
    ],
)
def test_an_unknown_word_is_no_dead_end(tmp_path, query, reason, suggested):
    (tmp_path / "a.txt").write_text("owl fox!\n" * 9 + "heron")
    with pytest.raises(UnknownWord, match=reason) as raised:
        embedviz.neighbors(embedviz.train(tmp_path / "a.txt", subsample=0), query)
    assert raised.value.suggestions == suggested


@pytest.mark.parametrize("method", ["umap", "pca", "tsne"])
@pytest.mark.parametrize("dimensions", [2, 3])
def test_maps_of_awkward_sizes(method, dimensions):
    for count in (1, 2, 3, 12):
        points = project(np.eye(count, 12), method, dimensions).points
        assert points.shape == (count, dimensions)
        assert len(np.unique(points.round(4), axis=0)) >= min(count, 3)
    assert np.ptp(project(np.ones((30, 2)), method, dimensions).points, axis=0).max() == 0


@pytest.mark.parametrize("method", ["umap", "pca", "tsne"])
def test_maps_keep_planted_clusters_and_twins(method):
    generator = np.random.default_rng(0)
    cluster = np.arange(300) % 3
    vectors = np.eye(20)[cluster] + 0.1 * generator.standard_normal((300, 20))
    vectors[3] = vectors[0]
    points = project(vectors, method).points
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    assert (cluster[distances.argsort()[:, :6]] == cluster[:, None]).mean() > 0.99
    assert distances[0, 3] == 0


def test_a_faithful_picture_keeps_all_and_a_shuffled_one_little():
    generator = np.random.default_rng(0)
    circle = unit_rows(generator.standard_normal((400, 2)))
    assert neighborhoods_kept(circle, circle) == 1
    assert neighborhoods_kept(circle, generator.permutation(circle)) < 0.06
