"""Sharing, and what one person can learn of another."""

import json

import pytest
from embedviz.api.common import jobs

import embedviz
from embedviz.errors import Notice, UserError
from embedviz.files.user_corpus import Reading
from embedviz.files.user_file import UserFile
from embedviz.paths import SAMPLE_DATA
from embedviz.store import items as store
from embedviz.store import lineage, names, uploads
from embedviz.store.models import corpus_of, model_task, training_text
from embedviz.tasks import corpora
from embedviz.tasks.cached import derived_task
from embedviz.tasks.comparison import variant_task
from embedviz.tasks.subsets import half, source_sample
from embedviz.tasks.uploads import import_task
from embedviz.training.recipe import make_recipe
from tests.people import as_person


def table(title, secret="zebrafish"):
    return [UserFile(title, ("who,text\n" + f"ann,the {secret} swims by\nbob,a {secret} sleeps here\n" * 30).encode())]


def upload(title, secret="zebrafish"):
    return jobs.run(corpora.files_task(table(title, secret), Reading(source_column="who"), title))


def training(corpus, **settings):
    return model_task(corpus, make_recipe(corpus.key, corpus.words, subsample=0, dim=16, epochs=1, **settings))


def train(corpus, name, **settings):
    return jobs.run(names.named_task(training(corpus, **settings), name))


def files_with(word, home):
    return [path for path in home.rglob("*") if path.is_file() and word.encode() in path.read_bytes()]


def as_first_released(home):
    """Takes out what records have gained since format 1 was released."""
    for path in list(home.rglob("*.json")):
        if path.stem == lineage.RESULT_RECORD:
            path.unlink()
        elif isinstance(record := json.loads(path.read_text()), dict) and "format" in record:
            store.write_json(path, {key: record[key] for key in record.keys() - {"uploads", "files", "preview"}})
    store.forget_loaded()


@pytest.fixture
def public(monkeypatch):
    """A small corpus that counts as the catalogue's."""
    corpus = upload("public.csv", "herring")
    monkeypatch.setattr(names, "catalogue_entry", lambda key: key == corpus.key)
    return corpus


def test_training_again_moves_no_sharing(public):
    private = upload("marks.csv")
    train(public, "hidden"), train(private, "handed out")
    assert names.shared_names() == {"hidden"}
    names.share("hidden", False), names.share("handed out", True)
    train(public, "hidden"), train(private, "handed out")
    assert train(public, "hidden", seed=2) == "hidden (2)"
    assert names.shared_names() == {"handed out"}


def test_a_displaced_model_keeps_its_sharing_and_another_upload_gets_none(public):
    train(public, "hidden"), train(upload("marks.csv"), "handed out")
    names.share("hidden", False), names.share("handed out", True)
    assert names.give_name("hidden", jobs.run(training(public, seed=2)).key) == "hidden (2)"
    with pytest.warns(Notice):
        embedviz.train(SAMPLE_DATA / "corpus.txt", "handed out", min_count=1, subsample=0)
    assert names.shared_names() == {"handed out (2)"}


@pytest.mark.parametrize("released", [False, True])
def test_the_same_bytes_keep_each_persons_file_name(home, released):
    for person in ("first", "second"):
        with as_person(person):
            train(corpus := upload(f"{person}.csv"), "whole")
            train(source_sample(corpus, "ann", 100), "part")
            vectors = import_task(UserFile(f"{person}.vec", b"owl 1 0\nfox 0 1\n"))
            jobs.run(names.named_task(vectors, "imported"))
    if released:
        as_first_released(home)
    with as_person("second"):
        expected = {"whole": "second.csv", "part": "Part of second.csv", "imported": "second.vec"}
        assert {row["name"]: row["corpus"] for row in names.model_records()} == expected
        assert {name: names.open_model(name).origin for name in expected} == expected
        assert corpus_of(names.open_model("whole")).title == "second.csv"
    with as_person("first"):
        assert names.open_model("part").origin == "ann, from first.csv"


def test_a_visitors_variant_of_a_shared_model_follows_the_owners_text(home):
    train(corpus := upload("marks.csv"), "handed out")
    names.share("handed out", True)
    with as_person("visitor"):
        jobs.run(names.named_task(variant_task(names.open_model("handed out"), seed=2), "variant"))
    for shared, seen in [(False, []), (True, ["variant", "handed out"])]:
        names.share("handed out", shared)
        with as_person("visitor"):
            assert list(names.model_keys()) == seen
    uploads.delete_corpus(corpus.key, ["handed out"])
    with as_person("visitor"):
        assert names.model_keys() == {}
    assert files_with("zebrafish", home) == []


@pytest.mark.parametrize("released", [False, True])
def test_deleting_a_corpus_erases_every_copy_and_nothing_else(home, released):
    train(other := upload("other.csv", "herring"), "other")
    corpus = upload("diary.csv")
    train(source_sample(corpus, "ann", 100), "part", steps=["stem"])
    unnamed = jobs.run(training(half(half(corpus, 0), 0)))
    jobs.run(derived_task("Words", "studies", [unnamed.key], lambda _job: {"words": unnamed.vocabulary.words}, dict))
    if released:
        as_first_released(home)
    with pytest.raises(UserError, match="these models use the corpus: part"):
        uploads.delete_corpus(corpus.key)
    assert training_text(names.open_model("part")).unit_text(0) == "the zebrafish swims by"
    uploads.delete_corpus(corpus.key, ["part"])
    assert files_with("zebrafish", home) == files_with("diary", home) == []
    assert (list(names.model_keys()), corpora.user_corpora()) == (["other"], [other])


def test_the_upload_form_keeps_its_latest_reading_and_those_trained_on(home):
    def read(**choices):
        return jobs.run(uploads.preview_task(table("diary.csv"), Reading(**choices), "diary.csv"))

    read()
    uploads.keep((kept := read(source_column="who")).key)
    read(language="fr")
    latest = read(language="de")
    assert {path.name for path in (home / "corpora").iterdir()} == {kept.key, latest.key}
    assert uploads.other_readings(latest.key) == ["diary.csv"]
    uploads.delete_corpus(kept.key)
    assert files_with("zebrafish", home) == []
