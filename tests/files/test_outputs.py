import codecs
import gzip

import pandas as pd
import pytest

import embedviz
from embedviz.errors import UserError
from embedviz.files.vector_export import FORMATS, csv_bytes

WORDS = ["été", "拙者", "owl", "fox"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder, in a workspace with the models a and b."""
    (folder := tmp_path / "work").mkdir()
    monkeypatch.chdir(folder)
    for name, words in (("a", WORDS), ("b", WORDS[::-1])):
        (tmp_path / name).write_text("".join(f"{word} 1 {n} {n * n}\n" for n, word in enumerate(words)), "utf-8")
        embedviz.import_vectors(tmp_path / name, name)
    return folder


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    ("name", "own"),
    [
        ("mine.txt", b"the owl met the fox\n"),
        ("mine.vec", b"2 2\nowl 1 0\nfox 0 1\n"),
        ("mine.tsv", b"1\t0\n0\t1\n"),
        ("mine.vec.gz", gzip.compress(b"1 2\nowl 1 0\n")),
    ],
    ids=["corpus", "vectors", "table", "packed"],
)
def test_a_users_file_is_replaced_only_by_force(folder, format, name, own):
    (folder / name).write_bytes(own)
    with pytest.raises(UserError, match=f"{name} exists.*force=True"):
        embedviz.export("a", name, format=format)
    assert contents(folder) == {name: own}
    embedviz.export("a", name, format=format, force=True)
    assert contents(folder)[name] != own


@pytest.mark.parametrize("format", FORMATS)
def test_a_script_runs_again_even_after_a_clean_but_an_edit_is_kept(folder, format):
    embedviz.export("a", "out", format=format)
    first = contents(folder)
    embedviz.clean()
    embedviz.export("b", "out", format=format)
    assert contents(folder) != first
    (folder / "out").write_bytes(contents(folder)["out"] + b"my note\n")
    with pytest.raises(UserError, match="out exists"):
        embedviz.export("b", "out", format=format)


def test_the_projectors_two_files_are_written_together_or_not_at_all(folder):
    embedviz.export("a", "out.tsv", format="projector")
    (folder / "out_metadata.tsv").write_text("my\nown\nfour\nlabels\n")
    before = contents(folder)
    with pytest.raises(UserError, match=r"out_metadata\.tsv exists"):
        embedviz.export("b", "out.tsv", format="projector")
    assert contents(folder) == before


def test_an_empty_file_or_the_same_bytes_are_not_in_the_way(folder, monkeypatch, tmp_path):
    (folder / "out").touch()
    embedviz.export(model := embedviz.load("a"), "out")
    monkeypatch.setenv("EMBEDVIZ_HOME", str(tmp_path / "another"))
    embedviz.export(model, "out")
    assert contents(folder)["out"].startswith("4 3\nété 1 0 0\n".encode())


@pytest.mark.parametrize("format", ["word2vec", "projector"])
def test_a_folder_is_never_replaced(folder, format):
    with pytest.raises(UserError, match="is a folder"):
        embedviz.export("a", ".", format=format, force=True)


@pytest.mark.parametrize(("name", "own"), [("map.csv", b"word,x,y\nowl,1,2\n"), ("map.html", b"<html>mine</html>")])
def test_a_map_replaces_only_a_map(folder, cli, name, own):
    draw = ["--out", name, "--projection", "pca"]
    (folder / name).write_bytes(own)
    assert "--force" in cli("map", "a", *draw, ok=False).stderr
    assert contents(folder) == {name: own}
    cli("map", "a", *draw, "--force")
    first = contents(folder)
    cli("map", "b", *draw)
    assert contents(folder) != first
    with pytest.raises(UserError, match="not an export of vectors"):
        embedviz.export("a", name)


@pytest.mark.filterwarnings("ignore::embedviz.errors.Notice")  # that the header is no vector
def test_a_saved_map_has_the_mark_that_excel_needs_and_can_be_imported(folder, cli):
    cli("map", "a", "--out", "map.csv", "--projection", "pca")
    assert contents(folder)["map.csv"].startswith(codecs.BOM_UTF8 + b"word,")
    assert list(pd.read_csv("map.csv")["word"]) == WORDS
    assert embedviz.import_vectors("map.csv").space().words == WORDS


def test_our_readers_read_our_csv(folder):
    def saved(**columns):
        (folder / "saved.csv").write_bytes(csv_bytes(pd.DataFrame(columns)))
        return "saved.csv"

    pairs = saved(word1=["été"] * 3, word2=WORDS[1:], score=[9.0, 5.0, 1.0])
    assert embedviz.evaluate("a", pairs).loc[0, ["score", "coverage"]].tolist() == pytest.approx([1, 1])
    corpus = saved(body=["été owl fox"] * 50, author=["Zoé", "Ann"] * 25)
    model = embedviz.train(corpus, text_column="body", source_column="author", dim=4, epochs=1, subsample=0)
    assert sorted(model.space().words) == ["fox", "owl", "été"]
