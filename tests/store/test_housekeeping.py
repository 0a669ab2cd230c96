"""Cleaning and damage lose nothing that has a name."""

import errno
from pathlib import Path

import pytest
from embedviz.api.common import jobs

import embedviz
from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.downloads import local_path
from embedviz.errors import Notice, UserError
from embedviz.files.units import Units
from embedviz.paths import SAMPLE_DATA
from embedviz.progress import silent
from embedviz.server import preparation as preparing
from embedviz.store import housekeeping, models, names, uploads
from embedviz.store import items as store
from embedviz.tasks import corpora
from embedviz.tasks.subsets import half
from embedviz.text.corpus import build_corpus
from tests.conftest import MIRROR
from tests.people import as_person
from tests.store.test_privacy import files_with, train, training, upload
from tests.store.test_store import small


def public_text():
    def make(_job):
        return build_corpus(Units(["the owl flies at night"] * 20, ["book"] * 20))

    return corpora.CorpusRef("0" * 20, "A book", "en", 100, "catalogue", make)


def truncate(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    store.forget_loaded()


def test_cleaning_keeps_the_model_of_a_truncated_name(home):
    key = small("mine").key
    (path,) = (home / "names").iterdir()
    small("twin")
    truncate(path)
    embedviz.delete("twin")
    with pytest.warns(Notice, match=f"{path.name} cannot be read"):
        embedviz.clean("cache", "visitors")
    assert models.training_text(models.load_model(key))
    assert small("mine").key == key and housekeeping.doubt() is None


@pytest.mark.filterwarnings("ignore::embedviz.errors.Notice")
@pytest.mark.parametrize("failing", ["*/names/*.json", "*/model.json"])
def test_a_passing_error_is_not_damage(monkeypatch, failing):
    def flaky(path, read=Path.read_bytes):
        if path.match(failing):
            raise OSError(errno.EIO, "Input/output error")
        return read(path)

    train(public_text(), "mine")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", flaky)
        embedviz.clean()
    assert models.training_text(names.open_model("mine")).word_count == 100


@pytest.mark.parametrize("visitor_came_first", [False, True])
def test_cleaning_visitors_spares_what_was_prepared(visitor_came_first):
    if not visitor_came_first:
        jobs.run(training(public_text()))
    with as_person("visitor"):
        train(public_text(), "example"), train(public_text(), "their own", seed=2)
        keys = names.model_keys()
    preparing._prepared(training(public_text()), silent)
    embedviz.clean("visitors")
    assert {name: models.has_model(key) for name, key in keys.items()} == {"example": True, "their own": False}
    assert models.training_text(models.load_model(keys["example"])).word_count == 100


def during_training(monkeypatch, act):
    def interrupted(*arguments, train_model=models.train_model):
        act()
        return train_model(*arguments)

    monkeypatch.setattr(models, "train_model", interrupted)


def test_cleaning_during_training_leaves_the_model_its_text(monkeypatch):
    during_training(monkeypatch, embedviz.clean)
    train(half(public_text(), 0), "mine")
    assert models.training_text(names.open_model("mine")).word_count == 100


def test_deleting_a_corpus_during_training_leaves_no_model_of_it(monkeypatch, home):
    corpus = upload("diary.csv")
    during_training(monkeypatch, lambda: uploads.delete_corpus(corpus.key))
    with pytest.raises(UserError, match="no longer in the workspace"):
        train(half(corpus, 0), "mine")
    assert files_with("zebrafish", home) == [] and names.model_keys() == {}


def test_cleaning_downloads_keeps_what_a_named_model_reads(monkeypatch, home, cli):
    (wordnet,) = dataset("wordnet").files
    if not (MIRROR / wordnet.path).exists():
        pytest.skip("no mirror has wordnet")
    with monkeypatch.context() as patch:
        patch.setenv("EMBEDVIZ_MIRROR", str(MIRROR))
        train(upload("diary.csv"), "lemmas", steps=["lemma"])
        truncate(local_path(wordnet))
        jobs.run(corpora.download_task(dataset("wordnet")))
    assert local_path(wordnet).stat().st_size == wordnet.size
    (unused := local_path(wordnet).with_name("another.zip")).touch()
    embedviz.clean("downloads", "cache")
    assert not unused.exists()
    assert "zebrafish" in cli("neighbors", "lemmas", "swimming").stdout
    embedviz.delete("lemmas")
    embedviz.clean("downloads")
    assert not list((home / "downloads").iterdir())


def test_training_again_repairs_any_truncated_file(home):
    def trained():
        model = embedviz.train(SAMPLE_DATA / "corpus.txt", "mine", min_count=2, subsample=0, epochs=1, steps="stem")
        text = models.training_text(embedviz.load("mine"))
        rare = model.vocabulary.rare_counts()
        return model.vectors.tobytes(), rare, text.unit_text(0), text.tokens.tolist(), corpora.user_corpora()

    whole = trained()
    paths = [path for path in home.rglob("*") if path.suffix in (".json", ".npy")]
    assert whole[1] and {path.parent.name for path in paths} > {"readings", "names", "uploads"}
    # Preprocessed tokens come first, since repairing their corpus drops them.
    for path in sorted(paths, key=lambda path: "steps" not in path.parts):
        truncate(path)
        assert trained() == whole, path
