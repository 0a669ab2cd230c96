"""The neural choices from end to end, at tiny sizes."""

import json

import pytest

import embedviz
from embedviz.errors import UserError
from embedviz.papers.crosslingual.treebanks import read_treebank
from embedviz.papers.triplets.sentences import own_sentences
from embedviz.paths import SAMPLE_DATA
from tests.papers.preprocessing.feelings import write_feelings

pytest.importorskip("torch")
TINY = {"network_width": 8, "network_words": 1000, "dim": 16, "epochs": 2, "min_count": 1}


@pytest.fixture
def english(tmp_path):
    (path := tmp_path / "english.txt").write_text("\n".join(own_sentences().paraphrases))
    return path


def test_the_command_judges_skipthought_and_infersent(cli, english, tmp_path):
    (own := tmp_path / "own.csv").write_text(
        "test,sentence,similar,different\nFixed-point reorder,the dog saw a girl,The dog saw a girl!,a girl saw the dog\n"
    )
    tiny = [part for name, value in TINY.items() for part in (f"--{name.replace('_', '-')}", value)]
    choices = ["--encoders", "SkipThought,infersent", "--pairs", SAMPLE_DATA / "entailment.csv", "--transformer", ""]
    printed = json.loads(cli("study", "triplets", "--corpus", english, "--test", own, *choices, *tiny, "--json").stdout)
    claims = {claim["claim"]: claim["estimate"] for claim in printed["claims"]}
    assert claims["SkipThought beats averaging at fixed-point reorder."] == 1
    assert claims["InferSent beats averaging at fixed-point reorder."] == 1
    held_out = [(row["seed"], row["items"]) for row in printed["rows"] if row["metric"] == "Held-out accuracy"]
    assert held_out[3:] == [(1, 5), (2, 5), (3, 5)]


def test_an_lstm_reads_cbows_vectors_and_berts(tmp_path):
    corpus, labelled = write_feelings(tmp_path)
    choices = TINY | {"network_words": 6000, "network_width": 16, "classifier": "lstm", "methods": "cbow,bert"}
    result = embedviz.study("preprocessing", corpus, tests=[labelled], language="other", **choices)
    scores = result.summary.set_index(["metric", "condition"])["estimate"]
    f1 = scores["feelings.csv: weighted F1"]
    assert min(f1["Basic · cbow"], f1["Basic · bert"]) > 0.9 > 0.65 > f1["Shuffled labels"]
    gain = scores["Unigram loss", "Basic · bert"] - scores["BERT's loss", "Basic · bert"]
    assert result.claims.estimate.iloc[-1] == pytest.approx(gain)


def test_the_parser_on_a_users_treebanks(real_data, english, tmp_path, monkeypatch):
    real_data("pud")
    monkeypatch.setattr("embedviz.papers.crosslingual.parsing.read_treebank", lambda *given: read_treebank(*given)[:20])
    (test := tmp_path / "test.conllu").write_text(
        "1\tIt\t_\t_\t_\t_\t2\tnsubj\t_\t_\n2\trains\t_\t_\t_\t_\t0\troot\t_\t_\n"
    )
    choices = TINY | {"experiment": "parsing", "target": english, "target_language": "other", "test_treebank": test}
    result = embedviz.study("crosslingual", english, treebank=SAMPLE_DATA / "treebank.conllu", **choices)
    scores = result.summary.set_index(["metric", "condition"])["estimate"]
    assert scores["UAS, the target", "Attach to the next word"] == 1
    assert scores["UAS, the target", "Attach to the previous word"] == 0
    at_home = scores["LAS, English"]
    assert result.claims.estimate[0] in [pytest.approx(at_home.iloc[0] - other) for other in at_home.iloc[1:]]
    with pytest.raises(UserError, match="is in the test too"):
        embedviz.study("crosslingual", english, treebank=test, **choices | {"target_language": "en"})


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("triplets", {"encoders": "elmo", "transformer": ""}, "no neural encoder 'elmo'"),
        ("triplets", {"pairs": SAMPLE_DATA / "entailment.csv", "transformer": ""}, "are for training InferSent"),
        ("crosslingual", {"treebank": SAMPLE_DATA / "treebank.conllu"}, "for the experiment “parsing”"),
        ("crosslingual", {"experiment": "parsing", "corpus": "bible-fr"}, "Choose an English source"),
    ],
)
def test_mistakes_show_before_any_work(name, settings, message):
    with pytest.raises(UserError, match=message):
        embedviz.study(name, **settings)
