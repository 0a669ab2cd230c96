import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors

import embedviz


def test_from_a_table_to_neighbours_a_map_and_a_file(cli, planted_file, tmp_path):
    assert cli("train", planted_file, "--name", "m", "--method", "cbow-sep", "--source-column", "voice").stdout == ""
    (listed,) = json.loads(cli("models", "--json").stdout)
    assert (listed["name"], listed["method"], listed["words"]) == ("m", "cbow-sep", 160)
    nearest = json.loads(cli("neighbors", "m", "OLD7", "--part", "style", "--top", 3, "--json").stdout)
    assert [row["source"] for row in nearest] == ["old"] * 3

    cli("export", "m", tmp_path / "m.vec", "--part", "style")
    oracle = KeyedVectors.load_word2vec_format(tmp_path / "m.vec")
    assert np.array_equal(oracle.vectors, embedviz.load("m").space("style").vectors)
    assert {row["word"]: row["similarity"] for row in nearest} == pytest.approx(
        dict(oracle.most_similar("old7", topn=3))
    )

    cli("map", "m", "--out", tmp_path / "m.csv", "--words", 50)
    table = pd.read_csv(tmp_path / "m.csv")
    assert list(table.word) == oracle.index_to_key[:50]
    assert table[["x", "y"]].to_numpy() == pytest.approx(embedviz.map_table("m", 50)[["x", "y"]].to_numpy())
    cli("map", "m", "--out", tmp_path / "m.html", "--words", 50)
    assert f'"{table.word[0]}"' in (tmp_path / "m.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["neighbors", "nothing", "owl"], "no model named 'nothing'"),
        (["train", "nowhere.txt", "--name", "m"], "not a file, a folder or a catalogue corpus"),
        (["train", "news", "--name", "m", "--steps", "magic"], "no preprocessing step 'magic'"),
        (["train", "news", "--name", "m", "--dim", "many"], "'--dim'"),
        (["train", "news"], "--name"),
        (["data", "get", "news"], "EMBEDVIZ_MIRROR"),
        (["map", "m", "--out", "m.png"], ".html"),
    ],
)
def test_a_mistake_is_one_line(cli, arguments, message):
    lines = [line for line in cli(*arguments, ok=False).stderr.splitlines() if not line.startswith("Downloading")]
    assert len(lines) == 1
    assert message in lines[0]


def test_the_catalogue_says_what_needs_a_download(cli):
    sizes = {row["name"]: row["download_mb"] for row in json.loads(cli("data", "list", "--json").stdout)}
    assert (sizes["wikipedia"], sizes["shakespeare"]) == (0, 2.062)


def test_importing_loads_nothing_heavy():
    code = "import sys, embedviz, embedviz.cli; print({'numpy', 'pandas', 'streamlit', 'numba'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
