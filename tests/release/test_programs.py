"""The programs in the docs of the released commit still run. Change one only with an upgrade step in CHANGELOG.md."""

import json
import runpy
import shlex
import shutil
import sys
import warnings
from importlib.util import find_spec
from inspect import signature
from pathlib import Path

import pandas as pd
import pytest
from gensim.models import KeyedVectors

import embedviz
from tests.release.stored import EXPECTED, unpack

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
SAMPLES = Path(__file__).parents[2] / "sample_data"
METHODS = ["cbow", "skipgram", "cbow-all", "cbow-dist", "cbow-sep", "cbow-char", "sent2vec"]

# These run on the stored workspace and its files. Each table has at least these keys.
TABLES = {
    "models": "name method corpus words",
    "neighbors cbow-sep horses --part meaning": "word similarity count source",
    "neighbors cbow-sep horses --part style --top 3": "word similarity count source",
    "compare cbow skipgram": "verdict overlap seed_overlap differences changed_most",
    "evaluate cbow": "benchmark score coverage",
    "evaluate cbow wordsim353 pairs.csv --rule 3cosmul": "benchmark score coverage",
    "align cbow skipgram --dictionary dictionary.tsv": "metric value",
    "align cbow skipgram": "metric value",
    "data list": "name credit licence",
    "disk": "part",
    "prepare --dry-run": "page ready seconds",
    "prepare window --dry-run": "page ready seconds",
}
TRAINING = [
    "letters.csv --text-column body --source-column author",
    *(f"letters.csv --method {method}" for method in METHODS),
    *(f"diary.txt --unit {unit}" for unit in ("auto", "lines", "paragraphs", "sentences")),
    "diary.txt --language fr --encoding utf-8-lenient",
    "diary.txt --keep-case --phrases --in-order",
    "diary.txt --tokenized --steps none",
    "diary.txt --steps punctuation,pos,stem",
    "diary.txt --dim 8 --window 2 --fixed-window --epochs 2 --negatives 3 --min-count 2 --subsample 0.01",
    "diary.txt --method sent2vec --word-ngrams 2 --dropout 1 --learning-rate 0.1 --seed 2 --threads 1",
]
CALLS = {
    "models()": "name method corpus words",
    "datasets()": "name credit licence",
    "disk()": "part",
    'map_table("cbow", words=10)': "word x y",
    'evaluate("cbow", "pairs.csv", rule="3cosadd")': "benchmark score coverage",
    'align("cbow", "skipgram", dictionary="dictionary.tsv")': "metric value",
    'analogy("cbow", "owl", "fox", "horses")': "word",
    'odd_one_out("cbow", ["owl", "fox", "moon"])': "word",
    'say_it_like("cbow-sep", "kindly", "captain")': "word",
    'translate("cbow", "skipgram", "owl", dictionary="dictionary.tsv")': "word",
    'shared_contexts("cbow", "horses", "boats", window=3)': "context",
    'axes("compass", ["拙者"], x=[("west", "east")], y=[("south", "north")])': "word x y",
    'word_ngrams("sent2vec", "owl")': "ngram",
    'nearest_sentences("cbow", "the owl", ["the fox", "a sailor"])': "sentence similarity",
    'triplet_cosines("the owl", "the fox", "a sailor", corpus="diary.txt", transformer="")': "encoder",
    'common_map("compass", "compass")': "model word x y",
    'evaluate_together("cbow", "skipgram", benchmarks=["pairs.csv"])': "model benchmark score",
    'shrinkage("diary.txt", "punctuation,stem")': "tokens vocabulary",
}

# These are too long to run. Without a network, each must get as far as its download.
DOWNLOADS = [
    "train style-mix --name mix --method cbow-sep",
    "train news --name stems --steps punctuation,negation,stem",
    "data get men msr muse-fr",
    "data mirror mirror men",
    "align cbow french --dictionary muse",
    "study window",
    "study window --seeds 10",
    *(f"study window --experiment {name}" for name in ("fixed", "random")),
    "study style",
    *(f"study style --experiment {name}" for name in ("english", "japanese", "japanese-endings")),
    *(
        f"study crosslingual --experiment {name}"
        for name in ("windows", "grid", "languages", "halves", "domains", "updates", "transfer")
    ),
    "study crosslingual --experiment languages --dim 128 --retrieval csls --self-learning",
    "study crosslingual --target bible-de",
    "study crosslingual --target diary.txt --target-language fr --test dictionary.tsv",
    *(f"study ngrams --experiment {name}" for name in ("sent2vec", "all", "size", "training")),
    "study triplets",
    *(f"study triplets --experiment {name}" for name in ("sick", "msr-paraphrase")),
    "study triplets --test samples/sentences.tsv --model compass --transformer ''",
    "study preprocessing",
    *(f"study preprocessing --experiment {name}" for name in ("each", "all-but-one")),
    "study preprocessing --pretrained compass",
    "study preprocessing --experiment full --words 1000000 --texts 10000 --epochs 10 --pretrained compass",
    "study preprocessing --tasks imdb,rotten-tomatoes,vader-tweets,vader-films,vader-products,vader-editorials",
    "study preprocessing --tasks airline,semeval,isear,ssec,onion,iac --where both",
    "study preprocessing --test samples/labelled.csv --corpus film-reviews --where pre",
    "study preprocessing --methods cbow,skipgram --classifier linear --where post",
]
NEURAL_DOWNLOADS = [
    "study triplets --encoders skipthought,infersent",
    "study triplets --encoders skipthought --network-width 32 --network-words 10000",
    "study triplets --encoders infersent --pairs samples/entailment.csv",
    "study preprocessing --classifier lstm",
    "study preprocessing --methods bert --texts 10000",
    "study crosslingual --experiment parsing",
    "study crosslingual --experiment parsing --treebank samples/treebank.conllu --test-treebank samples/treebank.conllu",
]
# These would serve, reach other computers, need an encoder, or work for minutes even offline, so they are only parsed.
PARSED = [
    "",
    "app --port 8600 --host 0.0.0.0 --no-browser --classroom",
    "app --scheduler tcp://10.0.0.1:8786",
    "study window --seeds 10 --scheduler tcp://10.0.0.1:8786",
    "study triplets --test mine.csv --model glove --transformer ./my-encoder",
    "prepare",
    "prepare window",
    "data mirror mirror",
]


@pytest.fixture(autouse=True)
def folder(home, tmp_path, monkeypatch):
    unpack(tmp_path, monkeypatch)
    shutil.copytree(SAMPLES, "samples")
    Path("pairs.csv").write_text("word1,word2,rating\nowl,fox,8\nhorses,geese,6\nmoon,boats,1\ndawn,moon,5\n")
    words = EXPECTED["models"]["cbow"]["words"]
    Path("dictionary.tsv").write_text("".join(f"{word}\t{word}\n" for word in words), encoding="utf-8")


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs a command in this process, which is far quicker. Returns its output, or its error if it is to fail."""
    monkeypatch.setattr(warnings, "formatwarning", warnings.formatwarning)  # the command sets its own

    def command(line, ok=True):
        monkeypatch.setattr(sys, "argv", ["embedviz", *shlex.split(line)])
        with pytest.raises(SystemExit) as ended, warnings.catch_warnings(record=True):
            runpy.run_module("embedviz", run_name="__main__")
        out, err = capsys.readouterr()
        error = f"{err}{ended.value.code}"
        assert (not ended.value.code) == ok, error
        return out if ok else error

    return command


@pytest.mark.parametrize(("line", "keys"), TABLES.items())
def test_a_command_prints_its_table(run, line, keys):
    assert set(keys.split()) <= set(json.loads(run(f"{line} --json"))[0])
    assert keys.split()[0] in run(line)


@pytest.mark.parametrize("arguments", TRAINING)
def test_training(run, arguments):
    run(f"train {arguments} --name mine")
    assert "horses" not in list(embedviz.neighbors("mine", "horses", top=3)["word"])
    assert embedviz.models()["name"][0] == "mine"


@pytest.mark.parametrize(("call", "columns"), CALLS.items())
def test_a_function_returns_its_table(call, columns):
    table = eval(f"embedviz.{call}")
    assert set(columns.split()) <= set(table)
    assert len(table)


def test_maps(run):
    run("map cbow-sep --out map.csv --words 10 --part style")
    assert list(pd.read_csv("map.csv")[["word", "x", "y"]]["word"]) == EXPECTED["models"]["cbow-sep"]["words"][:10]
    run("map cbow --out map.html --words 10")
    assert "plotly" in Path("map.html").read_text(encoding="utf-8")
    assert sum(len(trace.x) for trace in embedviz.map("cbow", words=10).data) == 10


def test_export_and_import(run):
    style = embedviz.load("cbow-sep").space("style")
    for format, options in {"word2vec": "", "word2vec-binary": "", "projector": "--metadata out_metadata.tsv"}.items():
        run(f"export cbow-sep out.tsv --part style --format {format}")
        run(f"import out.tsv --name {format} {options}")
        assert embedviz.load(format).space().vectors.tolist() == style.vectors.tolist()
    run("export cbow-sep out.kv --format gensim")
    assert KeyedVectors.load("out.kv").index_to_key == embedviz.to_gensim("cbow-sep").index_to_key == style.words
    assert embedviz.import_vectors("samples/vectors.txt", "glove").space().words == ["owl", "fox", "oak"]


def test_names_and_cleaning(run):
    old = embedviz.load("cbow")
    embedviz.train("diary.txt", "cbow", keep_case=True, tokenized=True, phrases=True)
    embedviz.rename("cbow (2)", "old")
    embedviz.delete("cbow")
    for line in ("clean", "clean cache", "clean visitors downloads"):
        run(line)
    assert embedviz.load("old").key == old.key
    with pytest.raises(embedviz.UserError, match="cbow"):
        embedviz.load("cbow")
    assert list(embedviz.disk()["part"]) == ["own", "visitors", "cache", "downloads"]


def test_a_study_and_a_sweep_of_ones_own_files(run, real_data):
    real_data("english-syntax")
    found = json.loads(run("study style --corpus letters.csv --source-column author --test pairs.csv --dim 4 --json"))
    assert {"condition", "metric", "seed", "value"} <= set(found["rows"][0])
    result = embedviz.study("style", "letters.csv", source_column="author", tests=["pairs.csv"], dim=4)
    assert list(result.claims["verdict"]) == [claim["verdict"] for claim in found["claims"]]
    assert len(result.rows) == len(found["rows"])
    assert embedviz.sweep(embedviz.train("diary.txt", dim=4), "window", [1, 2]).summary["condition"].nunique() == 2


@pytest.mark.parametrize("line", [*DOWNLOADS, *NEURAL_DOWNLOADS])
def test_a_long_command_starts(run, line):
    if line in NEURAL_DOWNLOADS and not find_spec("torch"):
        pytest.skip("no PyTorch")
    if "french" in line:
        embedviz.train("diary.txt", "french", language="fr")
    assert "Could not download" in run(line, ok=False).splitlines()[-1]


@pytest.mark.parametrize("name", ["style", "window", "crosslingual", "ngrams", "triplets", "preprocessing"])
def test_a_wrong_value_does_not_get_as_far_as_the_download(run, name):
    assert "no-such-one" in run(f"study {name} --experiment no-such-one", ok=False).splitlines()[-1]


@pytest.mark.parametrize("line", PARSED)
def test_a_command_has_its_flags(run, line):
    assert "Usage" in run(f"{line} --help")
    assert "--no-such-flag" in run(f"{line} --no-such-flag --help", ok=False)


def test_the_long_functions():
    signature(embedviz.app).bind(port=8600, host="0.0.0.0", browser=False, classroom=True)
    signature(embedviz.prepare).bind()
    signature(embedviz.study).bind("window", scheduler="tcp://10.0.0.1:8786")
    for call in ('download("men")', 'mirror("mirror", "men")', 'example("example-style")', 'study("window").claims'):
        with pytest.raises(embedviz.UserError, match="Could not download"):
            eval(f"embedviz.{call}")
    pages = embedviz.prepare("window", dry_run=True)
    assert list(pages[["page", "ready", "seconds"]]["page"]) == ["start", "window"]


def test_the_catalogue_has_its_names():
    assert set(embedviz.datasets()["name"]) >= {
        *("style-mix", "general-english", "wikipedia", "shakespeare", "bible-kjv", "state-of-the-union", "news"),
        *("film-reviews", "aozora", "bible-en", "bible-fr", "bible-de", "bible-ru", "bible-ja", "multi30k-en"),
        *("multi30k-de", "multi30k-fr", "tanaka-en", "tanaka-ja", "wordsim353", "simlex999", "google", "men", "msr"),
        *("muse-fr", "ewt", "pud"),
    }


def test_the_python_examples(real_data):
    """Those of the reference and the tutorial, but for the model of `style-mix`."""
    real_data("wikipedia")
    wiki = embedviz.train("wikipedia", "wiki", window=5)
    assert len(embedviz.neighbors("wiki", "France", top=5)) == 5
    assert embedviz.evaluate(wiki, "wordsim353")["score"][0] > 0
    assert len(wiki.space().words) == len(wiki.space().vectors)
    assert len(embedviz.shared_contexts(wiki, "France", "Germany"))
    assert embedviz.odd_one_out(wiki, ["France", "Germany", "water", "Italy"])["word"][0] == "water"
    narrow = embedviz.retrain(wiki, window=1)
    assert narrow.key == embedviz.train("wikipedia", window=1).key
    verdict, overlap, seed_overlap = embedviz.compare(wiki, narrow)[["verdict", "overlap", "seed_overlap"]].iloc[0]
    assert verdict == "different"
    assert overlap < seed_overlap
    embedviz.export(embedviz.train("samples/corpus.csv", "mine", min_count=1), "mine.txt")
    assert "mainsail" in Path("mine.txt").read_text(encoding="utf-8")


def test_preprocessing(run, real_data):
    real_data("wordnet")
    assert run("""preprocess "I wasn't happy!" --steps negation,punctuation""") == "i was unhappy\n"
    assert embedviz.preprocess("The owls aren't here!", "spelling,punctuation,stopwords,lemma") == ["owl"]


def test_triplets(run, real_data):
    real_data("english-syntax", "wordnet")
    rows = json.loads(run('triplets "She saw him" --json'))
    assert [{key: row[key] for key in ("transformation", "sentence", "reason")} for row in rows] == (
        embedviz.triplets("She saw him")[["transformation", "sentence", "reason"]].to_dict("records")
    )
    variants = {row["transformation"]: row["sentence"] for row in rows}
    assert (variants["passive"], variants["argument-swap"]) == ("He was seen by her", "He saw her")
    assert {"not-negation", "quantifier-negation", "synonym", "embedded-clause", "inversion"} <= set(variants)
