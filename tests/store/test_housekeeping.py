"""Cleaning and damage lose nothing that has a name."""

import errno
import os
import time
from dataclasses import dataclass
from pathlib import Path

import pytest

import embedviz
from embedviz.analysis.model import train_model
from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.downloads import local_path
from embedviz.errors import Notice, UserError
from embedviz.paths import SAMPLE_DATA
from embedviz.server import preparation
from embedviz.store import corpora, housekeeping, items, models, names, uploads
from embedviz.tasks.corpora import CorpusRef
from embedviz.tasks.downloads import Download
from embedviz.tasks.subsets import Half
from tests.fetch_data import MIRROR
from tests.people import session_of, workspace_of
from tests.planted import corpus_of
from tests.store.diaries import files_with, train, train_sample, training, upload


@dataclass(frozen=True)
class PublicText(CorpusRef):
    """It is stored as the catalogue's corpora are."""

    title, language, words = "A book", "en", 100

    def run(self, job):
        corpus = corpus_of(*["the owl flies at night"] * 20)
        corpora.save_corpus(job.workspace, self.key, corpus, self.title, "catalogue", ())
        return corpus


def truncate(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    items.forget_loaded()


def test_cleaning_keeps_the_model_of_a_truncated_name(home, owner):
    key = train_sample("mine").key
    (path,) = (home / "names").iterdir()
    train_sample("twin")
    truncate(path)
    embedviz.delete("twin")
    with pytest.warns(Notice, match=f"{path.name} cannot be read"):
        embedviz.clean("cache", "visitors")
    assert models.training_text(owner, models.load_model(owner, key))
    assert train_sample("mine").key == key and housekeeping.doubt(owner) is None


@pytest.mark.filterwarnings("ignore::embedviz.errors.Notice")
@pytest.mark.parametrize("failing", ["*/names/*.json", "*/model.json"])
def test_a_passing_error_is_not_damage(monkeypatch, owner, failing):
    def flaky(path, read=Path.read_bytes):
        if path.match(failing):
            raise OSError(errno.EIO, "Input/output error")
        return read(path)

    train(PublicText(), "mine")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", flaky)
        embedviz.clean()
    assert models.training_text(owner, names.open_model(owner, "mine")).word_count == 100


@pytest.mark.parametrize("visitor_came_first", [False, True])
def test_cleaning_visitors_spares_what_was_prepared(owner, visitor_came_first):
    if not visitor_came_first:
        session_of().result(training(PublicText()))
    train(PublicText(), "example", "visitor"), train(PublicText(), "their own", "visitor", seed=2)
    keys = names.model_keys(workspace_of("visitor"))
    preparation._PreparingSession(session_of(), "Start").result(training(PublicText()))
    embedviz.clean("visitors")
    assert {name: models.has_model(owner, key) for name, key in keys.items()} == {"example": True, "their own": False}
    assert models.training_text(owner, models.load_model(owner, keys["example"])).word_count == 100


def during_training(monkeypatch, act):
    def interrupted(*arguments):
        act()
        return train_model(*arguments)

    monkeypatch.setattr("embedviz.tasks.training.train_model", interrupted)


def test_cleaning_during_training_leaves_the_model_its_text(monkeypatch, owner):
    during_training(monkeypatch, embedviz.clean)
    train(Half(PublicText(), 0), "mine")
    assert models.training_text(owner, names.open_model(owner, "mine")).word_count == 100


def test_deleting_a_corpus_during_training_leaves_no_model_of_it(monkeypatch, home, owner):
    corpus = upload("diary.csv")
    during_training(monkeypatch, lambda: uploads.delete_corpus(owner, corpus.key))
    with pytest.raises(UserError, match="no longer in the workspace"):
        train(Half(corpus, 0), "mine")
    assert files_with("zebrafish", home) == [] and names.model_keys(owner) == {}


def test_cleaning_downloads_keeps_what_a_named_model_reads(monkeypatch, home, cli):
    (wordnet,) = dataset("wordnet").files
    if not (MIRROR / wordnet.path).exists():
        pytest.skip("no mirror has wordnet")
    with monkeypatch.context() as patch:
        patch.setenv("EMBEDVIZ_MIRROR", str(MIRROR))
        train(upload("diary.csv"), "lemmas", steps=["lemma"])
        truncate(local_path(wordnet))
        session_of().result(Download(dataset("wordnet")))
    assert local_path(wordnet).stat().st_size == wordnet.size
    (unused := local_path(wordnet).with_name("another.zip")).touch()
    embedviz.clean("downloads", "cache")
    assert not unused.exists()
    assert "zebrafish" in cli("neighbors", "lemmas", "swimming").stdout
    embedviz.delete("lemmas")
    embedviz.clean("downloads")
    assert not list((home / "downloads").iterdir())


def test_training_again_repairs_any_truncated_file(home, owner):
    def trained():
        model = embedviz.train(SAMPLE_DATA / "corpus.txt", "mine", min_count=2, subsample=0, epochs=1, steps="stem")
        text = models.training_text(owner, embedviz.load("mine"))
        rare = model.vocabulary.rare_counts()
        return model.vectors.tobytes(), rare, text.unit_text(0), text.tokens.tolist(), uploads.user_corpora(owner)

    whole = trained()
    paths = [path for path in home.rglob("*") if path.suffix in (".json", ".npy")]
    assert whole[1] and {path.parent.name for path in paths} > {"readings", "names", "uploads"}
    # Preprocessed tokens come first, since repairing their corpus drops them.
    for path in sorted(paths, key=lambda path: "steps" not in path.parts):
        truncate(path)
        assert trained() == whole, path


def test_cleaning_keeps_what_is_named_or_uploaded(owner):
    train(corpus := upload("diary.csv"), "kept")
    train(upload("theirs.csv", "herring", "visitor"), "theirs", "visitor")
    key, theirs = names.model_key(owner, "kept"), names.model_key(workspace_of("visitor"), "theirs")
    unnamed = train_sample(None).key
    before = embedviz.disk().set_index("part")["megabytes"]
    assert embedviz.clean() == pytest.approx(before["cache"])
    assert [models.has_model(owner, each) for each in (key, unnamed, theirs)] == [True, False, True]
    embedviz.clean("visitors")
    assert [models.has_model(owner, each) for each in (key, theirs)] == [True, False]
    after = embedviz.disk().set_index("part")["megabytes"].to_dict()
    assert after == dict.fromkeys(before.index, 0) | {"own": before["own"]}
    assert corpora.load_corpus(owner, corpus.key).word_count == 240


def test_the_cache_sheds_its_oldest_past_its_limit(home, owner, monkeypatch):
    monkeypatch.setattr(housekeeping, "trim_in_background", lambda _workspace: None)
    keys = [train_sample(None, seed=seed).key for seed in range(4)]
    names.give_name(owner, "oldest", keys[0])
    (draft := home / "models" / ".draft-killed").mkdir()
    for hours, folder in zip([9, 8, 7, 6], [*(home / "models" / key for key in keys[:3]), draft], strict=True):
        for path in [folder, *folder.iterdir()]:
            os.utime(path, (time.time() - 3600 * hours,) * 2)
    monkeypatch.setenv("EMBEDVIZ_CACHE_GB", str((housekeeping.disk_use(owner)["cache"] - 100) / 1e9))
    housekeeping.trim(owner)
    assert [models.has_model(owner, key) for key in keys] == [True, False, True, True]
    assert not draft.exists()
    monkeypatch.setenv("EMBEDVIZ_CACHE_GB", "0")
    housekeeping.trim(owner)
    assert [models.has_model(owner, key) for key in keys] == [True, False, False, True]


def test_training_goes_on_after_another_process_has_cleaned_the_cache(home, owner):
    """This process still has the corpus in memory then."""
    key = embedviz.train("wikipedia", dim=16, epochs=1).recipe.corpus
    corpora.load_corpus(owner, key)
    items.remove(home / "corpora" / key)
    assert embedviz.train("wikipedia", dim=16, epochs=1, seed=2).recipe.seed == 2
    assert corpora.has_corpus(owner, key)
