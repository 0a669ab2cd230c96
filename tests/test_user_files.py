import gzip
import io
import zipfile

import openpyxl
import pytest

from embedviz.data.files import UserFile, open_files
from embedviz.data.user_corpus import Reading, read_units
from embedviz.errors import UserError

TEXTS = ["The naïve owl, at the café", "null"]
CLEAN = 'who,text\nAnn,"The naïve owl, at the café"\nBob,null\n'


def read(name, data, **reading):
    (units,) = read_units([UserFile(name, data if isinstance(data, bytes) else data.encode())], Reading(**reading))
    return units


def spreadsheet():
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in [["Survey"], [], ["who", "text"], ["Ann", TEXTS[0]], ["Bob", TEXTS[1]]]:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.csv", CLEAN),
        ("A.CSV", "\ufeff" + CLEAN.replace("\n", "\r\n")),
        ("a.csv", CLEAN.encode("utf-16")),
        ("a.csv", CLEAN.encode("cp1252")),
        ("a.csv", "WHO; Text \n\nAnn;The naïve owl, at the café\n;\nBob;null"),
        ("a.csv", "Survey, 2026\n\n" + CLEAN),
        ("a.csv", "sep=|\nwho|text\nAnn|The naïve owl, at the café\nBob|null\n"),
        ("a.tsv", "who\ttext\nAnn\tThe naïve owl, at the café\nBob\tnull\n"),
        ("a.csv.gz", gzip.compress(CLEAN.encode(), mtime=0)),
        ("a.jsonl", '{"who": "Ann", "text": "The naïve owl, at the café"}\n\n{"text": "null", "who": "Bob"}'),
        ("a.xlsx", spreadsheet()),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 10 else "",
)
def test_a_table_however_saved(name, data):
    units = read(name, data, source_column="who")
    assert (units.texts, units.sources) == (TEXTS, ["Ann", "Bob"])


def test_a_table_without_a_header_keeps_its_first_row():
    assert read("a.csv", "0,the first line\n1,the second line\n").texts == ["the first line", "the second line"]


@pytest.mark.parametrize(
    ("text", "language", "encoding"), [("犬が走る。猫も走る。", "ja", "cp932"), ("Привет, это наш мир", "ru", "cp1251")]
)
def test_a_languages_own_encoding(text, language, encoding):
    assert read("a.txt", text.encode(encoding), language=language).texts == [text]


def test_a_folders_sources_are_its_top_entries(tmp_path):
    for name in ["ann/1.txt", "ann/2.txt", "bob.txt", ".hidden.txt", "photo.jpg"]:
        (tmp_path / "texts" / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / "texts" / name).write_text(f"line of {name}\n\n")
    with zipfile.ZipFile(tmp_path / "texts.zip", "w") as archive:
        for path in (tmp_path / "texts").rglob("*"):
            archive.write(path, path.relative_to(tmp_path))
    for path in (tmp_path / "texts", tmp_path / "texts.zip"):
        (units,) = read_units(open_files(path), Reading())
        assert units.sources == ["ann", "ann", "bob"]
        assert units.texts[2] == "line of bob.txt"


@pytest.mark.parametrize(
    ("name", "data", "reading", "message"),
    [
        ("a.csv", CLEAN, {"text_column": "body"}, "no column 'body'. Its columns are: who, text"),
        ("a.csv", "who,text\nAnn,one, two\n", {}, "3 cells under a header of 2"),
        ("a.csv", 'who,text\nAnn,"one\nBob,two\n', {}, "quotation mark"),
        ("a.txt", " \n\n", {}, "no text in a.txt"),
        ("a.txt", "%PDF-1.7", {}, "PDF"),
        ("a.txt", bytes(range(256)) * 9, {}, "not English text"),
        ("a.txt.gz", "plain", {}, "could not be unpacked"),
        ("a.xlsx", "plain", {}, "not a spreadsheet"),
        ("a.jsonl", '{"text": "a"}\n[1]', {}, "Line 2"),
        ("a.txt", "a", {"language": "xx"}, "no language 'xx'"),
    ],
    ids=lambda value: str(value)[:12] if isinstance(value, str) else "",
)
def test_bad_files_are_named(name, data, reading, message):
    with pytest.raises(UserError, match=message):
        read(name, data, **reading)


def test_an_archive_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("embedviz.data.files.MAX_TEXT_BYTES", 1000)
    with pytest.raises(UserError, match="limit"):
        read("a.txt.gz", gzip.compress(b"a " * 1000))
