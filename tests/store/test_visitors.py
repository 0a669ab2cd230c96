import pytest

import embedviz
from embedviz.errors import UserError
from embedviz.paths import SAMPLE_DATA
from embedviz.store import names, uploads
from embedviz.store.corpora import has_corpus
from embedviz.store.models import has_model
from tests.people import session_of, workspace_of
from tests.store.diaries import train, upload


def listed(person):
    workspace = workspace_of(person)
    return list(names.model_keys(workspace)), [corpus.title for corpus in uploads.user_corpora(workspace)]


def test_each_person_sees_their_own_work_and_what_the_owner_shares(owner):
    train(upload("marks.csv", "herring"), "private")
    embedviz.train("wikipedia", "public", epochs=1, dim=16)
    train(upload("diary.csv", person="first"), "mine", "first")
    assert listed("first") == (["mine", "public"], ["diary.csv"])
    assert listed("second") == (["public"], [])
    with pytest.raises(UserError, match=r"no model named 'mine'\. The workspace has: public"):
        session_of("second").ask(embedviz.load, "mine")
    for forbidden in [(embedviz.delete, "public"), (embedviz.rename, "public", "x"), (embedviz.clean,)]:
        with pytest.raises(UserError, match="Only the person who runs this app"):
            session_of("second").ask(*forbidden)
    assert listed("owner") == (["public", "private"], ["marks.csv"])
    names.share(owner, "public", False)
    names.share(owner, "private", True)
    names.rename(owner, "private", "handed out")
    assert listed("second") == (["handed out"], [])


def test_deleting_ones_copy_of_the_same_text_spares_anothers():
    first, second = workspace_of("first"), workspace_of("second")
    train(corpus := upload("diary.csv", person="first"), "mine", "first")
    train(upload("diary.csv", person="second"), "ours", "second")
    assert (key := names.model_key(first, "mine")) == names.model_key(second, "ours")
    names.delete(first, "mine")
    uploads.delete_corpus(first, corpus.key)
    assert (listed("first"), listed("second")) == (([], []), (["ours"], ["diary.csv"]))
    assert has_model(second, key) and has_corpus(second, corpus.key)


def test_a_visitor_names_nothing_on_the_server_and_cannot_train_for_hours(tmp_path):
    visitor = session_of("visitor")
    model = train(upload("diary.csv", person="visitor"), "mine", "visitor")
    for call in [
        (embedviz.train, SAMPLE_DATA / "corpus.txt"),
        (embedviz.import_vectors, SAMPLE_DATA / "vectors.txt"),
        (embedviz.export, model, tmp_path / "m.txt"),
    ]:
        with pytest.raises(UserError, match="name a file"):
            visitor.ask(*call)
    with pytest.raises(UserError, match="a visitor's limit is 15"):
        visitor.ask(embedviz.train, "wikipedia", method="skipgram", epochs=1000, dim=2000)
