import gzip
import pickle
import zipfile

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from gensim.models.fasttext import load_facebook_vectors
from gensim.test.utils import datapath
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import embedviz
from embedviz.errors import Notice, UserError
from embedviz.files.user_file import UserFile, open_file
from embedviz.files.vector_export import csv_bytes, metadata_path, write_vectors
from embedviz.files.vector_import import read_vectors
from tests.conftest import NAMED_MIRROR

PLAIN = b"owl 1 0\nfox 0 1"


def read(data, name="words.vec", metadata=None):
    return read_vectors(UserFile(name, data), metadata and UserFile("meta.tsv", metadata))


@pytest.mark.parametrize(
    ("data", "words", "notice"),
    [
        (PLAIN, ["owl", "fox"], None),
        (b"owl 1 0\nhot dog 0 1", ["owl", "hot dog"], None),
        (b"1990 1 0\nroute 66 0 1", ["1990", "route 66"], None),
        (b"\xef\xbb\xbf2 2\r\nowl 1 0 \r\n\r\nfox  0 1e0\r\n", ["owl", "fox"], None),
        ("2 2\nowl\t1,0\t0\nfox\t0\t1\n".encode("utf-16"), ["owl", "fox"], None),
        (b'null 1 0\n" 0 1', ["null", '"'], None),
        (b"NaN 1 0\nNA 0 1", ["NaN", "NA"], None),
        (b'word,x,y\nowl,1,0\n"hot, dog",0,1', ["owl", "hot, dog"], "with a header"),
        (b"owl;1,0;0\r\nfox;0;1,0", ["owl", "fox"], None),
        (b'"owl"\t"1"\t"0"\n"fox"\t"0"\t"1"', ["owl", "fox"], None),
        ("owl １ −0\nfox 0 1".encode(), ["owl", "fox"], None),
        (b"owl\t1\t0\nfox\t0\t1\neel\tabout 1\t0", ["owl", "fox"], "line 3"),
        (b"2 2\n1.5 1 0\n.5 0 1", ["1.5", ".5"], None),
        (b"3 2\n" + PLAIN, ["owl", "fox"], "promises 3 words, but the file has 2"),
        (b"999999999999 2\n" + PLAIN, ["owl", "fox"], "promises 999,999,999,999"),
        (b"2 2\nna\xc3 1 0\nfox 0 1", ["na\ufffd", "fox"], "line 2"),
        (PLAIN + b"\neel 0.", ["owl", "fox"], "line 3"),
        (PLAIN + b"\nowl 5 5", ["owl", "fox"], "more than once"),
        (b"eel nan 1\n" + PLAIN, ["owl", "fox"], "not finite: eel"),
    ],
)
def test_awkward_vector_files(data, words, notice):
    imported = read(data)
    assert (imported.words, imported.vectors.tolist()) == (words, [[1, 0], [0, 1]])
    assert [notice in each for each in imported.notices] == [True] * bool(notice)


@pytest.mark.parametrize("separator", [",", "\t", " "])
@pytest.mark.parametrize("title", [None, "word"])
def test_the_numbered_columns_of_a_data_frame_are_no_vector(separator, title):
    frame = pd.DataFrame(np.eye(2, 3), index=["owl", "fox"])
    imported = read(frame.to_csv(sep=separator, index_label=title).encode())
    assert (imported.words, imported.vectors.tolist()) == (["owl", "fox"], np.eye(2, 3).tolist())


def test_compressed_files(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("glove.txt", PLAIN)
    assert read(gzip.compress(PLAIN), "a.txt.gz").words == read(tmp_path / "a.zip", "a.zip").words == ["owl", "fox"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\n<!DOCTYPE html><p>404", "a web page"),
        (pickle.dumps({"owl": 1}), "a pickled model"),
        (b"the owl and the fox\nmet at dawn", "not a vector file"),
        (b"", "is empty"),
        (b"0.1\t0.2\n0.3\t0.4", "metadata"),
    ],
)
def test_other_files_are_refused_by_name(data, message):
    with pytest.raises(UserError, match=message):
        read(data)


def test_projector_metadata_has_a_header_only_with_several_columns():
    vectors = b"1.0\t0\n0\t1.0\n"
    assert read(vectors, metadata=b"word\nfox\n").words == ["word", "fox"]
    several = read(vectors, metadata=b"kind\tWord\r\nbird\towl\r\nbeast\tfox\r\n")
    assert (several.words, several.columns) == (["owl", "fox"], {"kind": ["bird", "beast"]})
    with pytest.raises(UserError, match="3 lines for 2 vectors"):
        read(vectors, metadata=b"word\nowl\nfox")


@pytest.mark.parametrize(
    ("name", "oracle"),
    [
        ("test_glove.txt", lambda path: KeyedVectors.load_word2vec_format(path, no_header=True)),
        ("lee_fasttext.vec", KeyedVectors.load_word2vec_format),
        ("euclidean_vectors.bin", lambda path: KeyedVectors.load_word2vec_format(path, binary=True)),
        ("lee_fasttext.bin", load_facebook_vectors),
    ],
)
def test_gensims_sample_files(name, oracle):
    model, expected = embedviz.import_vectors(datapath(name), "imported"), oracle(datapath(name))
    assert model.vocabulary.words == expected.index_to_key
    assert np.array_equal(model.vectors, expected.vectors)


def test_a_real_projector_export():
    if not NAMED_MIRROR or not (folder := NAMED_MIRROR / "vectors" / "projector").exists():
        pytest.skip("no mirror has the Projector export")
    model = embedviz.import_vectors(folder / "vecs.tsv", metadata=folder / "meta.tsv")
    assert model.vocabulary.words == (folder / "meta.tsv").read_bytes().decode().split("\n")[:-1]
    assert np.array_equal(model.vectors, np.loadtxt(folder / "vecs.tsv", np.float32))


@pytest.mark.parametrize("format", ["word2vec", "word2vec-binary", "projector"])
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text(st.characters(codec="utf-8"), min_size=1, max_size=6), max_size=6, unique=True))
def test_export_then_import_any_words(tmp_path, format, words):
    words = list(dict.fromkeys(["owl", *words]))
    vectors = np.random.default_rng(len(words)).standard_normal((len(words), 5)).astype(np.float32)
    left_out = write_vectors(path := tmp_path / "out", words, vectors, format)
    imported = read_vectors(UserFile("out", path), open_file(metadata_path(path)) if format == "projector" else None)
    assert imported.words == [word for word in words if word not in left_out]
    assert np.array_equal(imported.vectors, vectors[[word not in left_out for word in words]])


def test_gensim_reads_what_we_write(tmp_path):
    (tmp_path / "in.txt").write_text('null 1 0.5\nhot dog 0 1\n" 1e-9 3')
    model = embedviz.import_vectors(tmp_path / "in.txt")
    for format in ("word2vec", "word2vec-binary"):
        with pytest.warns(Notice, match="'hot dog'"):
            embedviz.export(model, tmp_path / "out.gz", format=format)
        loaded = KeyedVectors.load_word2vec_format(tmp_path / "out.gz", binary=format != "word2vec")
        assert loaded.index_to_key == ["null", '"']
        assert np.array_equal(loaded.vectors, model.vectors[[0, 2]])
    embedviz.export(model, tmp_path / "out.kv", format="gensim")
    assert (
        list(KeyedVectors.load(str(tmp_path / "out.kv"))["hot dog"])
        == list(embedviz.to_gensim(model)["hot dog"])
        == [0, 1]
    )


def test_a_spreadsheet_finds_no_formula():
    assert (
        csv_bytes(pd.DataFrame({"word": ["=1+1", "null", "-"], "x": [-1.5, 0, 1]}))
        == b"\xef\xbb\xbfword,x\n'=1+1,-1.5\nnull,0.0\n-,1.0\n"
    )


@pytest.mark.parametrize("format", ["word2vec", "word2vec-binary", "projector"])
def test_words_that_look_missing_survive_export_and_import(tmp_path, format):
    words = ["null", "NaN", "NA", '"']
    path = tmp_path / "out"
    assert write_vectors(path, words, np.eye(4, dtype=np.float32), format) == []
    imported = read_vectors(UserFile("out", path), open_file(metadata_path(path)) if format == "projector" else None)
    assert (imported.words, imported.vectors.tolist()) == (words, np.eye(4).tolist())
