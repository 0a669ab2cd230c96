import pandas as pd

from embedviz.figures.labels import label_sides, labelled_points
from embedviz.figures.word_map import map_figure


def test_labels_of_one_point_take_the_free_sides_and_the_rest_show_on_hover():
    table = pd.DataFrame({"word": list("abcde"), "x": 1, "y": 1})
    assert label_sides(table, (500, 300)) == ["top center", "bottom center", "middle right", "middle left", None]
    points = labelled_points(table)
    assert list(points.text) == ["a", "b", "c", "d", ""]
    assert list(points.hovertext) == list("abcde")
    assert label_sides(table.head(0), (500, 300)) == []


def test_a_label_does_not_cover_another_words_dot():
    table = pd.DataFrame({"word": ["low", "high"], "x": 0, "y": [0, 1]})
    assert label_sides(table, (500, 14)) == ["bottom center", "top center"]


def test_a_map_labels_the_commoner_of_two_close_words():
    table = pd.DataFrame({"word": ["common", "rare", "far"], "x": [0, 0.01, 1], "y": [0, 0.01, 1]})
    assert [label.text for label in map_figure(table).layout.annotations] == ["common", "far"]
