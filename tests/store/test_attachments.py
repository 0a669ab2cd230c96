"""Test files that people upload on a page."""

import gzip
import time
from dataclasses import dataclass, replace

import pytest

import embedviz
from embedviz.analysis.model import train_model
from embedviz.errors import UserError
from embedviz.files.user_file import Choices, UserFile
from embedviz.store import attachments, items
from embedviz.tasks import limits
from embedviz.tasks.corpora import DerivedCorpus
from tests.people import session_of, workspace_of
from tests.planted import corpus_of
from tests.store.diaries import Quotation, attach, diary, files_with, training

PAIRS = UserFile("pairs.csv", b"zebrafish,owl,3\n" * 100)


@dataclass(frozen=True)
class FileText(DerivedCorpus):
    file: UserFile

    title, language, words = "A file's text", "en", 300

    def make(self, job):
        return corpus_of(*self.file.data.decode().splitlines())


def test_a_file_is_kept_unpacked_with_its_reading_and_outlasts_a_clean():
    key, owner = attach(UserFile("pairs.csv.gz", gzip.compress(PAIRS.data))), workspace_of()
    choices = Choices(False, (("rating", "3"),), "utf-8")
    attachments.choose_reading(owner, key, choices)
    embedviz.clean("cache", "downloads", "visitors")
    assert attachments.load_attachment(owner, key).key == replace(PAIRS, choices=choices).key
    assert attachments.attachment_names(owner, "benchmark") == {key: "pairs.csv"}
    assert attachments.attachment_names(owner, "dictionary") == {}


def test_one_file_can_serve_two_purposes():
    key = attach(PAIRS, purpose="benchmark")
    attach(PAIRS, purpose="dictionary")
    for purpose in ("benchmark", "dictionary"):
        assert attachments.attachment_names(workspace_of(), purpose) == {key: "pairs.csv"}


@pytest.mark.parametrize(("person", "other"), [("ann", "bob"), ("ann", "owner"), ("owner", "ann")])
def test_nobody_else_lists_opens_or_deletes_it(person, other):
    key = attach(PAIRS, person)
    assert attachments.attachment_names(workspace_of(other), "benchmark") == {}
    with pytest.raises(UserError, match="that you do not have here"):
        attachments.load_attachment(workspace_of(other), key)
    attachments.delete_attachment(workspace_of(other), key)
    assert attachments.load_attachment(workspace_of(person), key).key == PAIRS.key


def test_a_key_is_never_a_path():
    key = attach(PAIRS)
    with pytest.raises(UserError, match="not a key"):
        attachments.load_attachment(workspace_of("ann"), f"../../../attachments/{key}")


def test_a_damaged_file_says_so_and_is_mended_by_uploading_it_again(home):
    key = attach(PAIRS)
    (home / "attachments" / key / "content.npy").write_bytes(b"")
    items.forget_loaded()
    with pytest.raises(UserError, match=r"damaged .* Upload it again"):
        attachments.load_attachment(workspace_of(), key)
    assert attachments.load_attachment(workspace_of(), attach(PAIRS)).key == PAIRS.key


def test_it_counts_in_a_visitors_disk_until_it_is_deleted(monkeypatch):
    key, later = attach(PAIRS, "ann"), time.time() + 3700
    monkeypatch.setattr(time, "time", lambda: later)
    assert PAIRS.size < limits.disk_used(workspace_of("ann")) < PAIRS.size + 500
    assert limits.disk_used(workspace_of("bob")) == 0
    monkeypatch.setattr(limits, "VISITOR", limits.VISITOR._replace(disk=3.5 * PAIRS.size))
    with pytest.raises(UserError, match="With this you would store"):
        attach(replace(PAIRS, name="more.csv"), "ann")
    attachments.delete_attachment(workspace_of("ann"), key)
    assert limits.disk_used(workspace_of("ann")) == 0
    attach(replace(PAIRS, name="more.csv"), "ann")


@pytest.mark.parametrize("way", ["delete", "clean"])
def test_all_that_was_made_from_it_goes_with_its_last_copy(home, way):
    key, session, other = attach(PAIRS, "ann"), session_of("ann"), Quotation(diary("other.csv", "herring"))
    attach(PAIRS, "bob")
    model = session.result(training(FileText(PAIRS)))
    made = [Quotation(PAIRS), Quotation(replace(PAIRS, choices=Choices(True))), Quotation(model)]
    for task in [*made, other]:
        session.result(task)
    attachments.delete_attachment(workspace_of("ann"), key)
    assert all(task.is_stored(workspace_of()) for task in made)
    if way == "delete":
        attachments.delete_attachment(workspace_of("bob"), key)
    else:
        embedviz.clean("visitors")
    assert files_with("zebrafish", home) == files_with("pairs.csv", home) == []
    assert other.is_stored(workspace_of())


def test_work_that_starts_after_a_deletion_stores_nothing(home, owner):
    """A study that is under way still holds the file, and goes on to its next trial."""
    file = attachments.load_attachment(owner, key := attach(PAIRS))
    attachments.delete_attachment(owner, key)
    for task in (Quotation(file), FileText(file), training(FileText(file))):
        with pytest.raises(UserError, match="was deleted"):
            session_of().result(task)
    assert files_with("zebrafish", home) == []


def test_a_training_does_not_bring_a_deleted_file_back(home, owner, monkeypatch):
    def interrupted(*arguments):
        attachments.delete_attachment(owner, key)
        return train_model(*arguments)

    file = attachments.load_attachment(owner, key := attach(PAIRS))
    monkeypatch.setattr("embedviz.tasks.training.train_model", interrupted)
    with pytest.raises(UserError, match="was deleted"):
        session_of().result(training(FileText(file)))
    assert files_with("zebrafish", home) == []
