import os
import time

import pytest
from embedviz.api.common import jobs

import embedviz
from embedviz.errors import UserError
from embedviz.files.user_corpus import Reading
from embedviz.files.user_file import UserFile
from embedviz.jobs.scheduler import MAX_JOBS_EACH, Jobs
from embedviz.papers.triplets.tasks import transformer_task
from embedviz.paths import SAMPLE_DATA
from embedviz.store import housekeeping, names, uploads
from embedviz.store.models import has_model, model_task
from embedviz.tasks import corpora
from embedviz.training.recipe import make_recipe
from tests.jobs.test_jobs import computing, until_file, wait_for
from tests.people import as_person


def upload_and_train(name, text="the owl flies at night\n", title="diary.txt"):
    corpus = jobs.run(corpora.files_task([UserFile(title, text.encode() * 20)], Reading(), title))
    jobs.run(names.named_task(model_task(corpus, make_recipe(corpus.key, corpus.words, subsample=0)), name))
    return corpus, names.model_key(name)


def listed():
    return list(names.model_keys()), [corpus.title for corpus in corpora.user_corpora()]


def test_each_person_sees_their_own_work_and_what_the_owner_shares():
    upload_and_train("private", "marks for the class\n", "marks.txt")
    embedviz.train("wikipedia", "public", epochs=1, dim=16)
    with as_person("first"):
        upload_and_train("mine")
        assert listed() == (["mine", "public"], ["diary.txt"])
    with as_person("second"):
        assert listed() == (["public"], [])
        with pytest.raises(UserError, match=r"no model named 'mine'\. The workspace has: public"):
            names.open_model("mine")
        for forbidden in (lambda: names.delete("public"), lambda: names.rename("public", "x"), embedviz.clean):
            with pytest.raises(UserError, match="Only the person who runs this app"):
                forbidden()
    assert listed() == (["public", "private"], ["marks.txt"])
    names.share("public", False)
    names.share("private", True)
    names.rename("private", "handed out")
    with as_person("second"):
        assert listed() == (["handed out"], [])


def test_deleting_ones_copy_of_the_same_text_spares_anothers():
    with as_person("first"):
        corpus, key = upload_and_train("mine")
    with as_person("second"):
        assert upload_and_train("ours")[1] == key
        assert listed() == (["ours"], ["diary.txt"])
    with as_person("first"):
        names.delete("mine")
        uploads.delete_corpus(corpus.key)
        assert listed() == ([], [])
    assert has_model(key) and corpora.has_corpus(corpus.key)


def test_a_visitor_names_nothing_on_the_server_and_cannot_train_for_hours():
    with as_person("visitor"):
        with pytest.raises(UserError, match="name a file"):
            corpora.named_corpus_task(SAMPLE_DATA / "corpus.txt", Reading())
        with pytest.raises(UserError, match="name another transformer"):
            transformer_task(str(SAMPLE_DATA))
        with pytest.raises(UserError, match="a visitor's limit is 15"):
            embedviz.train("wikipedia", method="skipgram", epochs=1000, dim=2000)


def test_people_take_turns_and_are_told_their_place(tmp_path):
    queue, started = Jobs(cores=1), {}
    for key, person, told in [
        ("a1", "a", "the file"),
        ("a2", "a", "a free"),
        ("a3", "a", "a free"),
        ("b1", "b", "a free"),
    ]:
        with as_person(person):
            started[key] = queue.start(computing(key, until_file, tmp_path / key))
        wait_for(started[key], f"Waiting for {told}")
    for number, key in enumerate(["b1", "a2", "a3"], 1):
        wait_for(started[key], f"Waiting for a free core, number {number}")
    for done, following in [("a1", "b1"), ("b1", "a2"), ("a2", "a3")]:
        (tmp_path / done).touch()
        wait_for(started[following], "Waiting for the file")
    queue.close()


def test_the_queue_refuses_a_visitor_past_the_limit_and_no_one_else(tmp_path):
    queue = Jobs(cores=1)
    with as_person("keen"):
        for number in range(MAX_JOBS_EACH):
            queue.start(computing(f"job {number}", until_file, tmp_path / "go"))
        with pytest.raises(UserError, match="which is the limit"):
            queue.start(computing("job too many", until_file, tmp_path))
    with as_person("other"):
        assert queue.listed("job") == []
        theirs = queue.start(computing("job theirs", until_file, tmp_path))
    (tmp_path / "go").touch()
    assert theirs.future.result(60)


def test_cleaning_keeps_what_is_named_or_uploaded():
    corpus, key = upload_and_train("kept")
    unnamed = embedviz.train(SAMPLE_DATA / "corpus.txt", min_count=1, subsample=0).key
    with as_person("visitor"):
        _, theirs = upload_and_train("theirs", "a fox runs by day\n")
    before = embedviz.disk().set_index("part")["megabytes"]
    assert embedviz.clean() == pytest.approx(before["cache"])
    assert [has_model(each) for each in (key, unnamed, theirs)] == [True, False, True]
    embedviz.clean("visitors")
    assert [has_model(each) for each in (key, theirs)] == [True, False]
    assert embedviz.disk().set_index("part")["megabytes"].to_dict() == dict.fromkeys(before.index, 0) | {
        "own": before["own"]
    }
    assert corpora.load_corpus(corpus.key).word_count == 100


def test_the_cache_sheds_its_oldest_past_its_limit(home, monkeypatch):
    monkeypatch.setattr(housekeeping, "trim_in_background", lambda: None)
    keys = [embedviz.train(SAMPLE_DATA / "corpus.txt", min_count=1, subsample=0, seed=seed).key for seed in range(4)]
    names.give_name("oldest", keys[0])
    (draft := home / "models" / ".draft-killed").mkdir()
    for hours, folder in zip([9, 8, 7, 6], [*(home / "models" / key for key in keys[:3]), draft], strict=True):
        for path in [folder, *folder.iterdir()]:
            os.utime(path, (time.time() - 3600 * hours,) * 2)
    monkeypatch.setenv("EMBEDVIZ_CACHE_GB", str((housekeeping.disk_use()["cache"] - 100) / 1e9))
    housekeeping.trim()
    assert [has_model(key) for key in keys] == [True, False, True, True]
    assert not draft.exists()
    monkeypatch.setenv("EMBEDVIZ_CACHE_GB", "0")
    housekeeping.trim()
    assert [has_model(key) for key in keys] == [True, False, False, True]
