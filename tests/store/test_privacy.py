"""Sharing, and what one person can learn of another."""

import json

import pytest

from embedviz.errors import Notice, UserError
from embedviz.files.user_corpus import Reading
from embedviz.files.user_file import UserFile
from embedviz.store import items, lineage, names, uploads
from embedviz.store.models import training_text
from embedviz.tasks.corpora import corpus_of
from embedviz.tasks.subsets import Half, RandomSample
from embedviz.tasks.training import Naming, training_of
from embedviz.tasks.uploads import CorpusUpload, VectorImport
from tests.people import session_of, workspace_of
from tests.store.diaries import Quotation, diary, files_with, train, train_sample, training, upload


def as_first_released(home):
    """Takes out what records have gained since format 1 was released."""
    for path in list(home.rglob("*.json")):
        if path.stem == lineage.RESULT_RECORD:
            path.unlink()
        elif isinstance(record := json.loads(path.read_text()), dict) and "format" in record:
            kept = record.keys() - {"uploads", "files", "preview", "reading"}
            items.write_json(path, {key: record[key] for key in kept})
    items.forget_loaded()


@pytest.fixture
def public(monkeypatch):
    """A small corpus that counts as the catalogue's."""
    corpus = upload("public.csv", "herring")
    monkeypatch.setattr(names, "corpus_entry", lambda key: key == corpus.key)
    return corpus


def test_training_again_moves_no_sharing(public, owner):
    private = upload("marks.csv")
    train(public, "hidden"), train(private, "handed out")
    assert names.shared_names(owner) == {"hidden"}
    names.share(owner, "hidden", False), names.share(owner, "handed out", True)
    train(public, "hidden"), train(private, "handed out")
    assert train(public, "hidden", seed=2) == "hidden (2)"
    assert names.shared_names(owner) == {"handed out"}


def test_a_displaced_model_keeps_its_sharing_and_another_upload_gets_none(public, owner):
    train(public, "hidden"), train(upload("marks.csv"), "handed out")
    names.share(owner, "hidden", False), names.share(owner, "handed out", True)
    assert names.give_name(owner, "hidden", session_of().result(training(public, seed=2)).key) == "hidden (2)"
    with pytest.warns(Notice):
        train_sample("handed out")
    assert names.shared_names(owner) == {"handed out (2)"}


@pytest.mark.parametrize("released", [False, True])
def test_the_same_bytes_keep_each_persons_file_name(home, released):
    for person in ("first", "second"):
        train(corpus := upload(f"{person}.csv", person=person), "whole", person)
        train(RandomSample(corpus, 100, "ann"), "part", person)
        vectors = VectorImport(UserFile(f"{person}.vec", b"owl 1 0\nfox 0 1\n"), None, "en", person)
        session_of(person).result(Naming(vectors, "imported", person))
    if released:
        as_first_released(home)
    second = workspace_of("second")
    expected = {"whole": "second.csv", "part": "Part of second.csv", "imported": "second.vec"}
    assert {row["name"]: row["corpus"] for row in names.model_records(second)} == expected
    assert {name: names.open_model(second, name).origin for name in expected} == expected
    assert corpus_of(second, names.open_model(second, "whole")).title == "second.csv"
    assert names.open_model(workspace_of("first"), "part").origin == "ann, from first.csv"


def test_a_visitors_variant_of_a_shared_model_follows_the_owners_text(home, owner):
    train(corpus := upload("marks.csv"), "handed out")
    names.share(owner, "handed out", True)
    visitor = workspace_of("visitor")
    variant = training_of(visitor, names.open_model(visitor, "handed out")).changed(seed=2)
    session_of("visitor").result(Naming(variant, "variant", "visitor"))
    for shared, seen in [(False, []), (True, ["variant", "handed out"])]:
        names.share(owner, "handed out", shared)
        assert list(names.model_keys(visitor)) == seen
    uploads.delete_corpus(owner, corpus.key, ["handed out"])
    assert names.model_keys(visitor) == {}
    assert files_with("zebrafish", home) == []


@pytest.mark.parametrize("released", [False, True])
def test_deleting_a_corpus_erases_every_copy_and_nothing_else(home, owner, released):
    train(other := upload("other.csv", "herring"), "other")
    corpus = upload("diary.csv")
    train(RandomSample(corpus, 100, "ann"), "part", steps=["stem"])
    unnamed = session_of().result(training(Half(Half(corpus, 0), 0)))
    assert "zebrafish" in session_of().result(Quotation(unnamed))
    if released:
        as_first_released(home)
    with pytest.raises(UserError, match="these models use the corpus: part"):
        uploads.delete_corpus(owner, corpus.key)
    assert training_text(owner, names.open_model(owner, "part")).unit_text(0) == "the zebrafish swims by"
    uploads.delete_corpus(owner, corpus.key, ["part"])
    assert files_with("zebrafish", home) == files_with("diary", home) == []
    assert list(names.model_keys(owner)) == ["other"]
    assert [(record.key, record.title) for record in uploads.user_corpora(owner)] == [(other.key, "other.csv")]


def test_the_upload_form_keeps_its_latest_reading_and_those_trained_on(home, owner):
    def read(**choices):
        return session_of().result(CorpusUpload((diary("diary.csv"),), Reading(**choices), "diary.csv", "owner", True))

    read()
    uploads.keep_upload(owner, (kept := read(source_column="who")).key)
    read(language="fr")
    latest = read(language="de")
    assert {path.name for path in (home / "corpora").iterdir()} == {kept.key, latest.key}
    assert uploads.other_readings(owner, latest.key) == ["diary.csv"]
    uploads.delete_corpus(owner, kept.key)
    assert files_with("zebrafish", home) == []


def test_a_model_that_is_still_in_memory_leaves_no_result_once_its_text_is_deleted(owner, home):
    corpus = upload("marks.csv", "kipper")
    model = names.open_model(owner, train(corpus, "marks"))
    uploads.delete_corpus(owner, corpus.key, ["marks"])
    assert "kipper" in session_of().result(Quotation(model))
    assert not files_with("kipper", home)
