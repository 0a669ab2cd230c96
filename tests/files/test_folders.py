import io
import zipfile

import pytest

import embedviz
from embedviz.errors import Notice
from embedviz.files.user_corpus import Reading, read_units
from embedviz.files.user_file import UserFile, open_files


def test_text_is_read_whatever_its_name_ends_in(tmp_path):
    for name in ("train.en", "news.2019", "Mr. Smith", "dev.txt"):
        (tmp_path / name).write_text(f"a line of {name}")
    (units,) = read_units(open_files(tmp_path), Reading())
    assert units.sources == ["Mr. Smith", "dev", "news.2019", "train.en"]


def test_the_user_is_told_which_files_were_left_out(tmp_path):
    (folder := tmp_path / "texts").mkdir()
    files = {"a.txt": b"the owl " * 9, "b": b"the fox " * 9, "c.json": b'[{"text": "the eel"}]', "d.txt": b" \n"}
    files |= {"e.pdf": b"%PDF-1.7", "f.dat": b"\0\1\2", "g.json": b'{"size": 3}', "h.html": b"<p>owl</p>"}
    for name, data in files.items():
        (folder / name).write_bytes(data)
    with pytest.warns(Notice, match=r"Read 3 files; left out 5: d.txt \(empty\), e.pdf \(not plain text\), f.dat"):
        model = embedviz.train(folder, epochs=1, min_count=1)
    assert set(model.vocabulary.words) == {"the", "owl", "fox", "eel"}


@pytest.mark.parametrize(
    ("name", "encoding", "language"),
    [
        ("夏目漱石", "cp932", "ja"),
        ("夏目漱石", "cp932", "en"),
        ("Molière", "utf-8", "en"),
        ("Molière", "cp437", "en"),
        ("Molière", "cp850", "fr"),
        ("Толстой", "cp866", "ru"),
    ],
)
def test_a_zips_names_without_the_utf8_flag(name, encoding, language):
    raw, data = name.encode(encoding), io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("#" * len(raw) + "/a.txt", "the owl")
        archive.writestr("Hugo/a.txt", "the fox")
    (units,) = read_units([UserFile("a.zip", data.getvalue().replace(b"#" * len(raw), raw))], Reading(language))
    assert set(units.sources) == {name, "Hugo"}
