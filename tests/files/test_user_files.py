import gzip
import io
import zipfile
from itertools import product

import openpyxl
import pytest

from embedviz.errors import UserError
from embedviz.files.benchmarks import read_user_benchmark
from embedviz.files.dictionaries import read_dictionary
from embedviz.files.labelled import read_user_labelled
from embedviz.files.user_corpus import Reading, read_units
from embedviz.files.user_file import Choices, UserFile, open_files, single
from embedviz.files.vector_import import read_vectors
from embedviz.papers.triplets.sentences import read_user_sentences
from embedviz.paths import SAMPLE_DATA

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
        ("a.json", '[{"who": "Ann", "text": "The naïve owl, at the café"},\n{"text": "null", "who": "Bob"}]'),
        ("a.csv", f"```csv\n{CLEAN}```"),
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


@pytest.mark.parametrize("text", ["the owl watched the field until the moon had set 旦纯寄稻", "0.5,−0.25,1.5 café"])
def test_valid_utf8_is_never_taken_for_another_encoding(text):
    assert read("a.txt", text).texts == [text]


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
        ("a.txt", "the owl".encode("utf-16-le"), {}, "full of NUL characters.*utf-16-le"),
        ("a.txt", "a", {"encoding": "rot13"}, "no encoding 'rot13'"),
        ("a.csv", "who\nAnn\n", {"source_column": "who"}, "both the text and its source"),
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


def test_a_stray_nul_and_a_terminals_colours_are_not_text():
    assert read("a.txt", "the\0owl\0\n\x1b[32mthe fox\x1b[0m\n" + "\0" * 99).texts == ["the owl", "the fox"]


def test_damaged_utf8_is_not_taken_for_another_encoding():
    data = "naïve café\ndéjà vu\n".encode() + b"cut \xc3\n"
    with pytest.raises(UserError, match=r"a\.txt is not English text in a usual encoding.*utf-8-lenient"):
        read("a.txt", data)
    with pytest.raises(UserError, match=r"Line 3 of a\.txt cannot be read as UTF-8.*utf-8-lenient"):
        read("a.txt", data, encoding="utf_8")
    assert read("a.txt", data, encoding="utf-8-lenient").texts == ["naïve café", "déjà vu", "cut \ufffd"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", 'who,text\nNA,null\nNaN,NaN\nnull,NA\n"""",""""\n'),
        ("a.tsv", 'who\ttext\nNA\tnull\nNaN\tNaN\nnull\tNA\n"\t"\n'),
        ("a.tsv", 'who\ttext\nNA\tnull\nNaN\tNaN\nnull\tNA\n""""\t""""\n'),
    ],
)
def test_cells_that_look_missing_stay_words(name, text):
    units = read(name, text, source_column="who")
    assert (units.texts, units.sources) == (["null", "NaN", "NA", '"'], ["NA", "NaN", "null", '"'])


def test_stray_quotation_marks_do_not_swallow_rows():
    assert read("a.tsv", 'n\ttext\n1\t"Go on\n2\tand on"\n').texts == ['"Go on', 'and on"']


def test_one_source_however_it_is_typed():
    table = "who,text\nNews,a\nnews.,b\nｎｅｗｓ,c\n,d\n"
    assert read("a.csv", table, source_column="who").sources == ["News", "News", "News", "(none)"]


@pytest.mark.parametrize(
    ("name", "text", "unusable"),
    [
        ("a.txt", "Animal names\nowl\thibou\nfox\trenard\neel\tanguille", ["Animal names"]),
        ("a.txt", "Animal names\n\nowl hibou\nfox renard\neel anguille", ["Animal names"]),
        ("a.tsv", "Animal names\t\n\t\nowl\thibou\nfox\trenard\neel\tanguille", ["Animal names"]),
        ("a.txt", "My dictionary\nowl hibou\nfox renard\neel anguille", ["My dictionary"]),
        ("a.txt", "English French\nowl hibou\nfox renard\neel anguille", []),
        ("a.txt", "owl hibou\n\nfox renard\n\neel anguille\n", []),
        ("a.csv", "Animal names\nFrench;English\nhibou;owl\nrenard;fox\nanguille;eel", ["Animal names"]),
        ("a.csv", "id,en,fr\n1,owl,hibou\n2,fox,renard\n3,eel,anguille", []),
        ("a.csv", "```csv\nowl,hibou,a bird\nfox,renard,red\neel,anguille,\n```", []),
        ("a.tsv", '"owl"\t"hibou"\n"fox"\t"renard"\n"eel"\t"anguille"', []),
    ],
)
def test_a_dictionary_however_saved(name, text, unusable):
    pairs = [("owl", "hibou"), ("fox", "renard"), ("eel", "anguille")]
    assert read_dictionary(UserFile(name, text.encode()), "fr") == (name, pairs, unusable)


@pytest.mark.parametrize("gap", [" ", "\t"])
def test_a_dictionarys_words_stay_words(gap):
    pairs = [("it", "es"), ('"', "null"), ("NA", "NaN"), ("quote", '"')]
    assert read_dictionary(UserFile("a.txt", "\n".join(map(gap.join, pairs)).encode()), "de").pairs == pairs


@pytest.mark.parametrize(
    "text", ["score,a,b\n６.5,owl,fox\n2,eel,oak", "n,a,b,kind,score\n1,owl,fox,N,6.5\n2,eel,oak,N,2"]
)
def test_a_rating_in_any_column(text):
    assert read_user_benchmark(UserFile("a.csv", text.encode()))[0][1:] == ([("owl", "fox"), ("eel", "oak")], [6.5, 2])


def test_a_labelled_table_with_chosen_columns():
    table = "label;post;mood\n" + 'x;"so; good";joy\nx;so bad;Anger.\nx;worse;anger\n' * 5
    choices = Choices(columns=(("text", "post"), ("label", "mood")))
    chosen = single(UserFile("a.txt.gz", gzip.compress(table.encode("utf-16")), choices))
    assert read_user_labelled(chosen)[:3] == [("so; good", ("joy",)), ("so bad", ("Anger.",)), ("worse", ("Anger.",))]


READERS = {
    "corpus.txt": lambda file: [(each.texts, each.sources) for each in read_units([file], Reading())],
    "corpus.csv": lambda file: list(read_units([file], Reading(source_column="speaker"))),
    "labelled.csv": lambda file: read_user_labelled(single(file)),
    "dictionary.tsv": lambda file: read_dictionary(single(file)),
    "triplets.csv": lambda file: read_user_sentences(single(file)),
    "word_pairs.csv": lambda file: read_user_benchmark(single(file)),
    "vectors.txt": lambda file: ((found := read_vectors(file)).words, found.vectors.tolist(), found.notices),
}


@pytest.mark.parametrize("name", READERS)
def test_every_kind_of_file_however_saved(name):
    text = (SAMPLE_DATA / name).read_text(encoding="utf-8")
    expected = READERS[name](UserFile(name, text.encode()))
    for ending, encoding in product(["\n", "\r\n", "\r", " \n\n"], ["utf-8", "utf-8-sig", "utf-16"]):
        data = text.replace("\n", ending if '"' not in text else ending.lstrip(" ")).encode(encoding)
        assert READERS[name](UserFile(name, data)) == expected, (ending, encoding)
        assert READERS[name](UserFile(f"{name}.gz", gzip.compress(data))) == expected
