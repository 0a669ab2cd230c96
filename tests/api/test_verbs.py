import numpy as np
import pytest

import embedviz
from embedviz.catalogue.pretrained import local_pretrained


@pytest.fixture
def compass(tmp_path):
    (tmp_path / "compass.vec").write_text("east 1 0\nwest -1 0\nnorth 0 1\nsouth 0 -1\nup 3 4\n")
    return embedviz.import_vectors(tmp_path / "compass.vec")


def test_axes_and_sentences_by_hand(compass):
    table = embedviz.axes(compass, ["up"], x=[("west", "east")], y=[("north", "south")])
    assert table[["x", "y"]].values[0] == pytest.approx([0.6, -0.8])
    table = embedviz.nearest_sentences(compass, "east north", ["east", "north east"])
    assert list(table["sentence"]) == ["north east", "east"]
    assert list(table["similarity"]) == pytest.approx([1, np.sqrt(0.5)])


def test_retraining_is_training_with_the_changes(planted_file):
    model = embedviz.train(planted_file, epochs=1, dim=16)
    assert embedviz.retrain(model, seed=2).key == embedviz.train(planted_file, epochs=1, dim=16, seed=2).key
    with pytest.raises(embedviz.UserError, match="There is no setting 'sed'"):
        embedviz.retrain(model, sed=2)


def test_shrinkage_by_hand(tmp_path):
    (tmp_path / "owls.txt").write_text("The owl, the owls.\n")
    table = embedviz.shrinkage(tmp_path / "owls.txt", "stem,punctuation")
    assert table.values.tolist() == [["", 6, 5], ["punctuation", 4, 3], ["stem", 4, 2]]


def test_a_model_translates_into_itself(planted_file, tmp_path):
    model = embedviz.train(planted_file, epochs=1, dim=16)
    (tmp_path / "words.txt").write_text("".join(f"{word} {word}\n" for word in model.vocabulary.words))
    first = embedviz.translate(model, model, "old7", tmp_path / "words.txt").iloc[0]
    assert (first["word"], first["similarity"]) == ("old7", pytest.approx(1))


@pytest.mark.parametrize(
    ("verb", "arguments", "message"),
    [
        ("word_ngrams", ["up"], "has no word n-grams"),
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
