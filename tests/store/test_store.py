import errno
import json

import numpy as np
import pytest

import embedviz
from embedviz.errors import Notice, UserError
from embedviz.paths import SAMPLE_DATA
from embedviz.store import items
from tests.store.diaries import train_sample


def test_a_recipe_is_trained_once_and_kept_while_it_has_a_name(monkeypatch, home):
    first = train_sample("one")
    monkeypatch.setattr("embedviz.tasks.training.train_model", None)
    assert train_sample("two").key == first.key
    embedviz.delete("one")
    assert np.array_equal(embedviz.load("two").vectors, first.vectors)
    embedviz.delete("two")
    assert not list((home / "models").iterdir())


def test_the_same_text_saved_differently_is_the_same_corpus(tmp_path):
    (tmp_path / "corpus.txt").write_text((SAMPLE_DATA / "corpus.txt").read_text().replace("\n", "\r\n\r\n"), "utf-16")
    assert train_sample("one").key == train_sample("two", tmp_path / "corpus.txt").key


def test_taking_a_name_keeps_the_model_that_had_it():
    old = train_sample("mine")
    with pytest.warns(Notice, match=r"kept as 'mine \(2\)'"):
        new = train_sample("mine", seed=2)
    assert (embedviz.load("mine").key, embedviz.load("mine (2)").key) == (new.key, old.key)
    with pytest.raises(UserError, match="already a model"):
        embedviz.rename("mine", "mine (2)")


def test_a_name_is_never_a_path(home):
    train_sample("../../<b>x</b>")
    embedviz.rename("../../<b>x</b>", "con")
    assert list(embedviz.models()["name"]) == ["con"]
    assert [path.name for path in home.parent.iterdir()] == ["home"]


def test_only_json_and_plain_arrays_are_stored(home):
    train_sample("one")
    assert {path.suffix for path in home.rglob("*") if path.is_file()} <= {".json", ".npy", ".lock"}


def test_a_damaged_model_spares_the_others_and_can_be_trained_again(home):
    broken, _ = train_sample("broken"), train_sample("whole", seed=2)
    (home / "models" / broken.key / "model.json").write_text("{")
    items.forget_loaded()
    assert dict(embedviz.models()[["name", "method"]].values) == {"broken": "damaged", "whole": "cbow"}
    with pytest.raises(UserError, match="damaged"):
        embedviz.load("broken")
    assert np.array_equal(train_sample("broken").vectors, broken.vectors)


def test_a_newer_format_is_refused_and_left_alone(home):
    record = home / "models" / train_sample("one").key / "model.json"
    record.write_text(json.dumps({"format": 99}))
    items.forget_loaded()
    with pytest.raises(UserError, match="newer embedviz"):
        train_sample("one")
    assert json.loads(record.read_text()) == {"format": 99}


def test_a_full_disk_leaves_no_half_model(home, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    kept = train_sample("one")
    with monkeypatch.context() as patch, pytest.raises(UserError, match="disk is full"):
        patch.setattr(np, "save", full)
        train_sample("two", seed=2)
    assert [path.name for path in (home / "models").iterdir()] == [kept.key]
    assert train_sample("two", seed=2).recipe.seed == 2
