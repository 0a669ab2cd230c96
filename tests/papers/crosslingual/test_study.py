import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

import embedviz
from embedviz.analysis.alignment import AlignmentSettings, align
from embedviz.api.code import script
from embedviz.api.session import Call
from embedviz.catalogue import bibles
from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.downloads import fetch
from embedviz.errors import Notice, UserError
from embedviz.papers.crosslingual.figures import result_figure
from embedviz.papers.crosslingual.options import EXPERIMENTS, bible
from embedviz.papers.crosslingual.paper import CROSSLINGUAL
from embedviz.papers.crosslingual.transfer import Documents, Splits, transfer
from embedviz.papers.crosslingual.view import CrosslingualView
from embedviz.paths import SAMPLE_DATA
from embedviz.studies.glossary import GLOSSARY
from embedviz.studies.study import StudyRun
from embedviz.tasks.alignment import DictionaryTask
from embedviz.tasks.training import Training
from tests.api.test_alignment import PAIRS, rotated
from tests.people import session_of, workspace_of
from tests.planted import planted_lines, random_space

TREEBANK = SAMPLE_DATA / "treebank.conllu"


def planned(**keywords):
    return CROSSLINGUAL.planned(session_of().stored_only(), keywords)[1]


def dictionaries_of(study):
    return {task.title for task in StudyRun(study).inputs(DictionaryTask)}


def test_a_classifier_crosses_a_planted_rotation():
    target, _ = rotated(source := random_space(600, 20), 20)
    counts, labels = csr_array(np.eye(600)), np.where(source.vectors[:, 0] > 0.5, "high", "low")
    parts = [
        Documents(space.words, counts[rows], labels[rows])
        for space, rows in ((source, np.s_[:400]), (source, np.s_[400:]), (target, np.s_[400:]))
    ]
    found = {
        name: sample.score
        for name, sample in transfer(
            source, target, align(source, target, PAIRS, AlignmentSettings()), Splits(*parts)
        ).items()
    }
    assert found["target"] == found["source"] > 0.9
    assert (found["majority"], found["target known"]) == ((labels[400:] == "low").mean(), 1)


@pytest.mark.parametrize("experiment", ["windows", "grid", "halves", "updates"])
def test_the_study_on_two_corpora_of_ones_own(tmp_path, experiment):
    text = "\n".join(line for line, _ in planted_lines(lines=1000, length=20))
    (tmp_path / "a.txt").write_text(text)
    (tmp_path / "b.txt").write_text(text.translate(str.maketrans("0123456789", "qwertyuiop")))
    result = embedviz.study(
        "crosslingual", tmp_path / "a.txt", target=tmp_path / "b.txt", language="other", experiment=experiment, epochs=2
    )
    assert result.summary[result.summary.metric == "mrr"].estimate.max() > 0.3  # chance is 0.035
    assert result.claims.estimate.notna().any()


@pytest.mark.parametrize("language", ["fr", "de", "ru", "ja"])
def test_the_bibles_verses_line_up(real_data, language):
    real_data(f"bible-{language}")
    lengths = pd.DataFrame(
        {side: session_of().result(bible(code)).unit_word_counts for side, code in (("a", "en"), ("b", language))}
    )

    def shifted(chapter):
        straight = chapter.a.corr(chapter.b)
        return len(chapter) > 11 and any(
            chapter.a.corr(chapter.b.shift(by)) > max(0.7, straight + 0.3) for by in (-2, -1, 1, 2)
        )

    assert len(lengths) == 31_102
    suspects = lengths.groupby(bibles.chapters(fetch(dataset("bible-en")))).apply(shifted)
    assert set(suspects[suspects].index) <= {19005, 19017, 19108}  # three Psalms


@pytest.mark.parametrize("experiment", [name for name in EXPERIMENTS if name != "parsing"])
def test_claims_have_ids_of_their_own_and_the_two_sides_seeds_of_their_own(experiment):
    study = planned(experiment=experiment)
    assert len({claim.id for claim in study.claims}) == len(study.claims)
    for trial in study.trials:
        assert [training.recipe.seed for training in trial.inputs(Training)] == [trial.seed, trial.seed + 100]


def test_equal_updates_gives_a_small_window_more_passes():
    trials = planned(experiment="updates", epochs=3).trials[:8]
    assert [trial.pairing.target.recipe.epochs for trial in trials] == [3, 3, 3, 3, 30, 15, 6, 3]


def test_the_grid_is_drawn_as_a_heat_map():
    study = planned(experiment="grid")
    summary = pd.DataFrame({"condition": list(study.conditions), "estimate": range(16)})
    assert np.array(result_figure(study, summary).data[0].z).tolist() == np.arange(16).reshape(4, 4).T.tolist()


def test_the_dictionary_follows_from_the_options_and_its_default_is_announced(real_data):
    muse, induced = {"MUSE English–French"}, {"a dictionary induced from lines in step"}
    assert dictionaries_of(planned()) == induced
    assert dictionaries_of(planned(dictionary="muse")) == dictionaries_of(planned(data="muse-fr")) == muse
    real_data("muse-fr")
    with pytest.warns(Notice, match="This uses MUSE English–French"):
        assert dictionaries_of(CROSSLINGUAL.planned(session_of(), {})[1]) == muse
    assert dictionaries_of(planned(dictionary="induced")) == dictionaries_of(planned(data=[])) == induced


def test_transfer_needs_a_labelled_set_only_for_other_corpora_than_the_bibles():
    def tasks(**keywords):
        return [task.title for task in planned(experiment="transfer", **keywords).trials[0].tasks]

    assert tasks() == ["Bible divisions"]
    assert tasks(corpus="news") == ["SIB-200 topics"]
    assert tasks(data="all") == ["Bible divisions", "SIB-200 topics", "Sentiment in four languages"]
    assert tasks(data="all", target="bible-ru") == ["Bible divisions", "SIB-200 topics"]


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"treebank": TREEBANK}, "for the experiment “parsing”"),
        ({"network_width": 8}, "for the experiment “parsing”"),
        ({"experiment": "parsing", "corpus": "bible-fr"}, "Choose an English source"),
        ({"experiment": "domains", "corpus": "bible-fr"}, "the source must be English"),
        ({"experiment": "transfer", "corpus": "bible-fr"}, "only from English"),
        ({"experiment": "transfer", "retrieval": "csls"}, "ranks no translations"),
        ({"experiment": "languages", "target": "bible-de"}, "runs on the catalogue's Bibles"),
        ({"tests": [SAMPLE_DATA / "dictionary.tsv"] * 2}, "takes one dictionary"),
        ({"tests": [SAMPLE_DATA / "dictionary.tsv"], "dictionary": "muse"}, "takes one dictionary"),
        ({"target_language": "de"}, "for a target of your own"),
        ({"window": 3}, "does not take window"),
        ({"seed_pairs": 0}, "Give 1 or more"),
    ],
)
def test_mistakes_show_before_any_work(keywords, message):
    with pytest.raises(UserError, match=message):
        embedviz.study("crosslingual", **keywords)


def test_the_code_for_a_view_asks_for_its_study_and_names_the_dictionary(monkeypatch):
    session = session_of().stored_only()
    keywords = CrosslingualView(into="de", retrieval="csls", seed_pairs=50).study_options(session)
    options, study = CROSSLINGUAL.planned(session, keywords)
    code = script(workspace_of(), [Call(embedviz.study, ("crosslingual",), keywords | options.settled())])
    assert "dictionary='induced'" in code
    monkeypatch.setattr(embedviz, "study", lambda _name, **given: planned(**given))
    exec(code.partition("print(")[0], names := {})
    assert StudyRun(names["result"]).key == StudyRun(study).key
    assert {(trial.pairing.target.corpus, trial.pairing.settings) for trial in study.trials} == {
        (bible("de"), AlignmentSettings(retrieval="csls", seed_pairs=50))
    }


def test_the_lesson_names_a_claim_of_its_study_and_terms_of_the_glossary():
    study, result = CROSSLINGUAL.default_run(session_of())
    assert (study.claim(CROSSLINGUAL.headline).text, result) == ("Larger windows align better.", None)
    assert set(CROSSLINGUAL.lesson.terms) <= set(GLOSSARY)
    assert CROSSLINGUAL.lesson.expected in CROSSLINGUAL.lesson.choices
