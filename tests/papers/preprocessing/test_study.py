import subprocess
import sys

import pytest

import embedviz
from embedviz.errors import UserError
from embedviz.files.user_file import open_file
from embedviz.papers.preprocessing.corpora import LabelledTable
from embedviz.papers.preprocessing.paper import PREPROCESSING
from embedviz.papers.preprocessing.trials import BaselineTrial
from embedviz.papers.preprocessing.view import PreprocessingView
from embedviz.store import attachments
from embedviz.tasks.uploads import Attachment
from tests.papers.preprocessing.feelings import write_feelings
from tests.people import session_of


def test_the_study_on_a_users_own_corpus_and_table(tmp_path):
    corpus, labelled = write_feelings(tmp_path)
    (vectors := tmp_path / "other.vec").write_text("owl 1 0\nfox 0 1")
    embedviz.import_vectors(vectors, "other")
    settings = {"language": "other", "dim": 8, "epochs": 5, "pretrained": "other"}
    result = embedviz.study("preprocessing", corpus, tests=[labelled], **settings)
    f1 = result.summary.query("metric == 'feelings.csv: weighted F1'").set_index("condition")["estimate"]
    assert f1["Basic"] == f1["All steps"] == f1["Word counts (TF-IDF)"] == 1
    assert [f1["Commonest label"], f1["Pretrained: other"]] == pytest.approx([1 / 3] * 2, abs=0.01)
    assert f1["Shuffled labels"] == pytest.approx(0.5, abs=0.1)
    claims = result.claims.set_index("claim")
    assert claims.verdict["Preprocessing the corpus only is about as good as both."] == "supported"
    assert claims.note["Negation is the best single step."] == "Not tested: it needs English text."


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"tasks": "imdb,alm"}, "no task 'alm'"),
        ({"where": "between"}, "no place for the steps 'between'"),
        ({"methods": "glove"}, "no method for this study 'glove'"),
        ({"classifier": "gru"}, "no classifier 'gru'"),
        ({"corpus": "aozora"}, "different languages"),
        ({"words": 5}, "number of words is 5. Give a whole number from 1,000"),
        ({"texts": 5}, "number of texts is 5. Give a whole number from 20"),
        ({"tasks": "none"}, "Choose a task"),
        ({"methods": "none"}, "Choose at least one method"),
        ({"pretrained": "absent"}, "absent"),
        ({"steps": "stem"}, "does not take steps"),
        ({"network_width": 16}, "no network to size"),
        ({"methods": "bert", "dim": 16}, "BERT does not take dim"),
    ],
)
def test_mistakes_show_before_any_work(settings, message):
    with pytest.raises(UserError, match=message):
        embedviz.study("preprocessing", **settings)


@pytest.mark.parametrize("choice", [{"classifier": "lstm"}, {"methods": "bert"}])
def test_without_torch_a_choice_says_how_to_install_it(monkeypatch, choice):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(UserError, match=r'needs PyTorch.*pip install "\.\[neural\]"'):
        embedviz.study("preprocessing", **choice)


def test_only_the_networks_import_torch(tmp_path):
    corpus, labelled = write_feelings(tmp_path)
    script = f"""
import importlib, pkgutil, sys, embedviz
networks = ("bert", "lstm", "parser", "infersent", "skipthought", "network_encoder")
for module in pkgutil.walk_packages(embedviz.__path__, "embedviz."):
    if not module.name.startswith(("embedviz.neural.", "embedviz.__main__")) and not module.name.endswith(networks):
        importlib.import_module(module.name)
embedviz.study("preprocessing", {str(corpus)!r}, tests=[{str(labelled)!r}], language="other", dim=8, epochs=1)
assert "torch" not in sys.modules
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def stored_in(home):
    return {path for pattern in ("corpora/*", "models/*", "cache/derived/*/*") for path in home.glob(pattern)}


def attached(session, path):
    key = session.result(Attachment(open_file(path), "labelled", session.workspace.person))
    return attachments.load_attachment(session.workspace, key)


def test_deleting_a_table_deletes_its_corpora_models_and_scores(tmp_path, home):
    corpus, labelled = write_feelings(tmp_path)
    embedviz.train(corpus, language="other", dim=8, epochs=1)
    session, before = session_of(), stored_in(home)
    table = attached(session, labelled)
    embedviz.study("preprocessing", corpus, tests=[table], language="other", dim=8, epochs=1)
    assert {path.parent.name for path in stored_in(home) - before} >= {"corpora", "models", "ClassifierTrial"}
    attachments.delete_attachment(session.workspace, table.content_key)
    assert stored_in(home) == before


def test_a_table_that_is_deleted_during_a_trial_leaves_no_copy(tmp_path, home, monkeypatch):
    session, make = session_of(), LabelledTable.make
    table = attached(session, write_feelings(tmp_path)[1])

    def delete_and_make(task, job):
        attachments.delete_attachment(session.workspace, table.content_key)
        return make(task, job)

    monkeypatch.setattr(LabelledTable, "make", delete_and_make)
    with pytest.raises(UserError, match="was deleted while"):
        session.result(BaselineTrial(0, (LabelledTable(None, table, "other"),)))
    assert not stored_in(home)


def test_the_page_opens_on_the_study_that_the_command_runs():
    session = session_of()
    study, result = PREPROCESSING.default_run(session)
    assert (study, result) == (PREPROCESSING.planned(session, {})[1], None)
    assert study.claim(PREPROCESSING.headline).text == "Negation alone is about as good as all steps."


def test_a_table_takes_the_usual_tasks_place_until_tasks_are_chosen():
    views = PreprocessingView(), PreprocessingView(tests=("key",)), PreprocessingView(tests=("key",), tasks=("imdb",))
    assert [view.task_names for view in views] == [("imdb",), (), ("imdb",)]


def test_shrinkage_by_hand(tmp_path):
    (tmp_path / "owls.txt").write_text("The owl, the owls.\n")
    table = embedviz.shrinkage(tmp_path / "owls.txt", "stem,punctuation")
    assert table.values.tolist() == [["", 6, 5], ["punctuation", 4, 3], ["stem", 4, 2]]


def test_similarity_by_hand(tmp_path):
    (vectors := tmp_path / "compass.vec").write_text("east 2 0\nnorth 0 1\nbetween 3 4")
    model, nan = embedviz.import_vectors(vectors, "compass"), float("nan")
    table = embedviz.similarity(model, "east", ["north", "up", "between"])
    assert list(table["similarity"]) == pytest.approx([0, nan, 0.6], nan_ok=True)
    assert embedviz.similarity(model, "up", ["east"])["similarity"].isna().all()
