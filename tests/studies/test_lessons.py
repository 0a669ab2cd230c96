import re

import pytest
from embedviz.api.common import jobs
from embedviz.lessons import lesson_for, preparing

import embedviz
from embedviz.analysis.alignment import Aligning
from embedviz.api.code import script, study_code, training_call
from embedviz.catalogue.datasets import dataset
from embedviz.errors import Notice
from embedviz.files.user_corpus import Reading
from embedviz.papers.crosslingual import study as crosslingual
from embedviz.papers.ngrams import study as ngrams
from embedviz.papers.preprocessing import study as preprocessing
from embedviz.papers.style import study as style
from embedviz.papers.triplets import study as triplets
from embedviz.papers.window import study as window
from embedviz.store.models import model_task
from embedviz.studies import STUDIES
from embedviz.studies.glossary import GLOSSARY
from embedviz.studies.lesson import Lab, listed_corpus, nearest, ordinal
from embedviz.studies.study import Options
from embedviz.tasks.corpora import download_task, named_corpus_task
from embedviz.training.recipe import make_recipe


@pytest.mark.parametrize("name", STUDIES)
def test_a_lesson_names_a_claim_of_its_study_and_terms_of_the_glossary(name):
    lesson, lab = lesson_for(name), Lab(preparing.stored)
    assert lesson.claim in [claim.text for claim in lesson.study(lab).claims]
    assert set(lesson.terms) <= set(GLOSSARY)
    assert lesson.expected in lesson.choices
    assert lesson.claims(lab) is None


@pytest.mark.parametrize("seed", [1, 7, 8])  # those of test_training.py; benchmarks/lessons.py has every lesson
def test_the_style_lesson_holds_on_real_text(real_data, seed):
    real_data("style-mix")
    example = lesson_for("style").example(Lab(jobs.run, seed=seed))
    assert example.answer == "The meaning list"
    place = list(embedviz.neighbors(embedviz.train("style-mix", method="cbow-sep", seed=seed), "thy").word).index(
        "your"
    )
    assert f"**{nearest(place + 1)}** to *thy* in meaning" in example.seen


def lab_on(path):
    return Lab(jobs.run, lambda _name: jobs.run(named_corpus_task(path, Reading("other"))))


def test_a_lesson_says_so_when_its_text_goes_the_other_way(planted_file, tmp_path):
    """Two words of different voices and different slots, which neither list can join."""
    text = re.sub(r"\bposh25\b", "your", re.sub(r"\bold7\b", "thy", planted_file.read_text()))
    (tmp_path / "apart.csv").write_text(text)
    example = lesson_for("style").example(lab_on(tmp_path / "apart.csv"))
    assert example.answer == "Neither"
    assert not any(each.table["marked"].any() for each in example.lists)
    with pytest.raises(embedviz.UserError, match="lacks the words that this lesson is about"):
        lesson_for("style").example(lab_on(planted_file))


def test_ordinals():
    assert " ".join(map(ordinal, [1, 2, 3, 4, 11, 12, 21, 113, 1002])) == "1st 2nd 3rd 4th 11th 12th 21st 113th 1,002nd"


class Asked(Exception):
    pass


def first_work_of(code, monkeypatch):
    """The key of the model or study that the code would wait for."""
    run = jobs.run

    def stop(task, *progress):
        if task.key.startswith(("model ", "derived ")):
            raise Asked(task.key)
        return run(task, *progress)

    with monkeypatch.context() as patch, pytest.raises(Asked) as asked:
        patch.setattr(jobs, "run", stop)
        exec(code, {})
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
    corpus = listed_corpus("shakespeare")
    recipe = make_recipe(corpus.key, corpus.words, **settings)
    code = f"{script({})}\n{training_call(corpus, recipe)}"
    assert first_work_of(code, monkeypatch) == model_task(corpus, recipe).key


@pytest.mark.parametrize(
    ("study", "options"),
    [
        (style, Options(listed_corpus("news"), 4, "english", {"window": 2})),
        (window, Options(experiment="random")),
        (ngrams, Options(None, 5, "training")),
        (triplets, Options(listed_corpus("wikipedia"), experiment="sick", settings={"encoders": []})),
        (crosslingual, Options(target=listed_corpus("bible-de"), aligning=Aligning(retrieval="csls", seed_pairs=50))),
        (preprocessing, Options(settings={"tasks": ["onion"], "where": "pre", "pretrained": []})),
    ],
)
def test_the_code_for_a_study_asks_for_that_study(study, options, monkeypatch):
    code = study_code(study.__name__.rpartition(".")[2], options)
    assert first_work_of(code, monkeypatch) == study.plan(options).task.key


def test_prepare_says_how_long_and_a_dry_run_stores_nothing(cli, home):
    done = cli("prepare", "window", "--dry-run")
    assert re.search(r"takes about \d+ min on \d+ cores?, after a download of about \d\d MB", done.stderr)
    assert [line.split()[:2] for line in done.stdout.splitlines()[1:]] == [["start", "False"], ["window", "False"]]
    assert not home.exists()
    with pytest.raises(embedviz.UserError, match="There is no lesson 'windows'"):
        embedviz.prepare("windows")


def test_prepare_goes_on_past_a_page_that_fails_and_a_copy_is_ready(home, tmp_path, monkeypatch, planted_file):
    corpus = jobs.run(named_corpus_task(planted_file, Reading("other")))
    task = model_task(corpus, make_recipe(corpus.key, corpus.words, epochs=1))
    pages = [
        preparing.Page("offline", lambda lab: lab.get(download_task(dataset("men"))), 1),
        preparing.Page("planted", lambda lab: lab.get(task), 70),
    ]
    monkeypatch.setattr(preparing, "pages", lambda _lesson: pages)
    monkeypatch.setattr("embedviz.server.preparation.optional_data", lambda: [dataset("men")])
    with pytest.warns(Notice) as notices, pytest.raises(embedviz.UserError, match=r"not ready: offline\. Could not"):
        embedviz.prepare()
    assert "about 2 min" in str(notices[0].message)
    assert "run without them: men" in str(notices[1].message)
    monkeypatch.setenv("EMBEDVIZ_HOME", str(home.rename(tmp_path / "moved")))
    with pytest.warns(Notice):
        assert list(embedviz.prepare(dry_run=True)["ready"]) == [False, True]
