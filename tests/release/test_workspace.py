"""A workspace that the released commit wrote opens whole. tests/browser/test_release.py has its visitor's side."""

import hashlib
import json

import pandas as pd
import pytest

import embedviz
from tests.release.stored import EXPECTED, unpack

MODELS = EXPECTED["models"]


@pytest.fixture(autouse=True)
def stored(home, tmp_path, monkeypatch):
    unpack(tmp_path, monkeypatch)


def assert_table(found, columns):
    """A table may have gained columns."""
    pd.testing.assert_frame_equal(found[list(columns)], pd.DataFrame(columns), check_dtype=False, atol=1e-5)


def assert_whole(name):
    model, recorded = embedviz.load(name), MODELS[name]
    assert model.space().words == recorded["words"]
    for part, checksum in recorded["vectors"].items():
        assert hashlib.sha256(model.space(part).vectors.tobytes()).hexdigest() == checksum
        assert_table(embedviz.neighbors(name, recorded["word"], part, 3), recorded["neighbors"][part])
    if "contexts" in recorded:  # these are counted in the corpus's text
        assert_table(embedviz.shared_contexts(name, "horses", "boats"), recorded["contexts"])


def test_the_owners_models_are_listed_as_before():
    listed = embedviz.models()[list(EXPECTED["listed"][0])]
    assert json.loads(listed.to_json(orient="records")) == EXPECTED["listed"]


@pytest.mark.parametrize("name", MODELS)
def test_a_model_has_its_vectors_neighbours_and_text(name):
    assert_whole(name)


def test_ngram_vectors_are_kept():
    assert_table(embedviz.neighbors("cbow-char", "horsey", top=3), EXPECTED["unseen"])
    assert_table(embedviz.word_ngrams("sent2vec", "owl"), EXPECTED["ngrams"])


@pytest.mark.parametrize("name", ["cbow", "stems", "cased", "shared diary", "one source"])
def test_a_model_is_retrained_without_its_original_file(name, tmp_path):
    for file in ("letters.csv", "diary.txt"):
        (tmp_path / file).unlink()
    assert embedviz.retrain(name).key == MODELS[name]["key"]
    wider = embedviz.retrain(name, dim=6).space()
    assert (wider.words, wider.vectors.shape[1]) == (MODELS[name]["words"], 6)


@pytest.mark.parametrize("name", [name for name in MODELS if MODELS[name]["training"]])
def test_the_same_file_and_settings_find_the_stored_model(name):
    embedviz.clean()  # so that the file is read again
    model = embedviz.train(**MODELS[name]["training"])
    assert (model.key, model.seconds) == (MODELS[name]["key"], MODELS[name]["seconds"])


def test_the_same_vectors_find_the_imported_model():
    assert embedviz.import_vectors("compass.vec").key == MODELS["compass"]["key"]


@pytest.mark.parametrize("part", ["cache", "downloads", "visitors"])
def test_cleaning_loses_nothing_of_the_owners(part):
    embedviz.clean(part)
    assert list(embedviz.models()["name"]) == list(MODELS)
    for name in MODELS:
        assert_whole(name)
