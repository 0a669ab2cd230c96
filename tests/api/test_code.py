"""The code that a page shows must ask for the very task that the page asked for."""

import pytest

import embedviz
from embedviz.api.code import script, training_options
from embedviz.api.session import BlockingSession, Call, serving
from embedviz.papers.registry import PAPERS
from embedviz.studies.study import StudyRun
from embedviz.tasks.corpora import catalogue_corpus
from embedviz.tasks.training import Training
from tests.people import session_of, workspace_of


class Asked(Exception):
    pass


def first_work_of(call, monkeypatch):
    """The key of the model or study that the call's code would wait for."""
    result = BlockingSession.result

    def stop(session, task):
        if isinstance(task, Training | StudyRun):
            raise Asked(task.key)
        return result(session, task)

    with monkeypatch.context() as patch, pytest.raises(Asked) as asked:
        patch.setattr(BlockingSession, "result", stop)
        exec(script(workspace_of(), [call]), {})
    return str(asked.value)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"method": "skipgram", "window": 1, "fixed_window": True, "seed": 101, "steps": ()},
        {"method": "sent2vec", "word_ngrams": 3, "dropout": 0, "subsample": 5e-5},
        {"method": "cbow-sep", "in_order": True, "steps": ("negation", "stem"), "epochs": 1},
    ],
)
def test_the_code_for_a_recipe_asks_for_that_recipe(settings, monkeypatch):
    training = Training.of(catalogue_corpus("shakespeare"), **settings)
    call = Call(embedviz.train, (training.corpus,), training_options(training))
    assert first_work_of(call, monkeypatch) == training.key


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("style", {"corpus": catalogue_corpus("news"), "seeds": 4, "window": 2}),
        ("window", {"experiment": "random", "data": ("men",)}),
        ("ngrams", {"seeds": 5, "experiment": "training"}),
        (
            "triplets",
            {"corpus": catalogue_corpus("wikipedia"), "experiment": "sick", "encoders": (), "transformer": ""},
        ),
        ("crosslingual", {"target": catalogue_corpus("bible-de"), "retrieval": "csls", "seed_pairs": 50}),
        ("preprocessing", {"tasks": ("onion",), "where": "pre", "pretrained": ()}),
    ],
)
def test_the_code_for_a_study_asks_for_that_study(name, options, monkeypatch):
    _, study = PAPERS[name].planned(session_of().stored_only(), options)
    assert first_work_of(Call(embedviz.study, (name,), options), monkeypatch) == StudyRun(study).key


def test_only_the_outermost_verbs_are_shown_and_a_second_model_is_a_change_to_the_first(planted_file):
    session = session_of()
    first = embedviz.train(planted_file, "mine", epochs=1, dim=16)
    session.ask(embedviz.map, first, words=5, projection="pca", dimensions=2)
    session.ask(embedviz.neighbors, embedviz.retrain(first, window=2), "old7", top=10)
    assert script(session.workspace, session.take_calls()).splitlines() == [
        "import embedviz",
        "",
        "model_1 = embedviz.load('mine')",
        "model_2 = embedviz.retrain(model_1, window=2)",
        "print(embedviz.map(model_1, words=5, projection='pca'))",
        "print(embedviz.neighbors(model_2, 'old7'))",
    ]
    assert session.take_calls() == []
    session.ask(embedviz.neighbors, embedviz.retrain(first, window=2), "old7")
    assert "model = embedviz.retrain('mine', window=2)" in script(session.workspace, session.take_calls())


def test_in_the_apps_process_a_verb_needs_a_session():
    session = session_of("ann")
    serving.set()
    try:
        with pytest.raises(RuntimeError, match="would act as the owner"):
            embedviz.models()
        assert session.ask(embedviz.models).empty
    finally:
        serving.clear()


def test_a_notice_points_at_the_line_that_called_the_verb():
    with pytest.warns(embedviz.Notice) as notices:
        embedviz.prepare("window", dry_run=True)
    assert notices[0].filename == __file__
