import pytest

import embedviz
from embedviz.catalogue.pretrained import local_pretrained


@pytest.fixture
def compass(tmp_path):
    (tmp_path / "compass.vec").write_text("east 1 0\nwest -1 0\nnorth 0 1\nsouth 0 -1\nup 3 4\n")
    return embedviz.import_vectors(tmp_path / "compass.vec")


def test_axes_by_hand(compass):
    table = embedviz.axes(compass, ["up"], x=[("west", "east")], y=[("north", "south")])
    assert table[["x", "y"]].values[0] == pytest.approx([0.6, -0.8])


def test_retraining_is_training_with_the_changes(planted_file):
    model = embedviz.train(planted_file, epochs=1, dim=16)
    assert embedviz.retrain(model, seed=2).key == embedviz.train(planted_file, epochs=1, dim=16, seed=2).key
    with pytest.raises(embedviz.UserError, match="There is no setting 'sed'"):
        embedviz.retrain(model, sed=2)


@pytest.mark.parametrize(
    ("verb", "arguments", "message"),
    [
        ("shared_contexts", ["up", "east"], "no corpus behind them"),
        ("sweep", ["window", [1, 2]], "no corpus behind them"),
        ("common_map", [], "two models or more"),
        ("axes", [["up"], [("east",)], []], "each axis as pairs"),
    ],
)
def test_mistakes(compass, verb, arguments, message):
    with pytest.raises(embedviz.UserError, match=message):
        getattr(embedviz, verb)(compass, *arguments)


def test_a_transformers_version_follows_its_content_and_not_its_place(tmp_path):
    versions = []
    for name, weights in (("first", "a"), ("copy", "a"), ("other", "b")):
        (folder := tmp_path / name).mkdir()
        (folder / "tokenizer.json").write_text("{}")
        (folder / "model.onnx").write_text(weights)
        versions.append(local_pretrained(str(folder)).version)
    assert versions[0] == versions[1] != versions[2]
