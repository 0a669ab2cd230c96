import gzip
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

import embedviz
from embedviz.errors import Notice, UserError
from embedviz.files.plain_text import line_batches, lines_of
from embedviz.files.preview import preview
from embedviz.files.prose import layout_of, sentences
from embedviz.files.user_corpus import Reading, read_units
from embedviz.files.user_file import UserFile
from embedviz.store.models import training_text
from tests.files.book import BOOK, PARAGRAPHS, SENTENCES
from tests.people import workspace_of
from tests.planted import planted_lines


def units(text, name="book.txt", **reading):
    data = text if isinstance(text, bytes) else text.encode()
    return [unit for batch in read_units([UserFile(name, data)], Reading(**reading)) for unit in batch.texts]


@pytest.mark.parametrize("unit", ["auto", "paragraphs"])
@pytest.mark.parametrize(
    "book", [BOOK, BOOK.replace("\n", "\r\n"), textwrap.indent(BOOK, "    "), "\n".join(PARAGRAPHS)]
)
def test_a_book_is_read_in_paragraphs(book, unit):
    assert units(book, unit=unit) == PARAGRAPHS


def test_the_user_is_told_when_lines_are_joined(tmp_path):
    (tmp_path / "book.txt").write_text(BOOK, encoding="utf-8")
    with pytest.warns(Notice, match="joined into paragraphs"):
        assert len(training_text(workspace_of(), embedviz.train(tmp_path / "book.txt", epochs=1))) == len(PARAGRAPHS)


def test_without_blank_lines_a_short_line_ends_a_paragraph():
    assert units((textwrap.fill(PARAGRAPHS[0], 70) + "\n") * 3) == PARAGRAPHS[:1] * 3


def test_words_broken_by_a_hyphen_are_mended():
    assert units(BOOK.replace("the\nmoon", "the mo-\non")) == PARAGRAPHS


def test_wrapped_japanese_gets_no_spaces():
    paragraph = "犬が野原を走っていた。猫はそれを屋根の上から静かに見ていた。" * 9
    assert units((textwrap.fill(paragraph, 41) + "\n\n") * 2, language="ja") == [paragraph] * 2


def test_lines_and_sentences_when_asked_for():
    assert units(BOOK, unit="lines") == [line for line in BOOK.splitlines() if line]
    assert units(BOOK, unit="sentences")[:6] == [*SENTENCES, SENTENCES[1]]
    assert units("Ann: hello\nBob: hi\n\nAnn: bye\n", unit="paragraphs") == ["Ann: hello Bob: hi", "Ann: bye"]


def test_a_tables_cell_is_a_unit_unless_smaller_ones_are_asked_for():
    table = 'text\n"One. Two.\n\nThree."\n'
    assert [len(units(table, "a.csv", unit=unit)) for unit in ("auto", "paragraphs", "sentences")] == [1, 2, 3]


@pytest.mark.parametrize(
    "lines",
    [
        [line for line, _ in planted_lines(200, 10)],  # of like length, with no full stops
        [SENTENCES[0], SENTENCES[1], SENTENCES[3]] * 20,
        [SENTENCES[0], SENTENCES[1], SENTENCES[3], ""] * 20,
        ["ok. see you", "where? I was at the gate for an hour and you never came by at all", "sorry. really", "no"]
        * 20,
    ],
)
def test_a_unit_a_line_is_not_taken_for_wrapping(lines):
    assert layout_of("\n".join(lines)).width == 0


@pytest.mark.parametrize(
    "parts",
    [
        ["Dr. J. Owl paid $3.50, e.g. in St. Ives.", "So did I.", "“Why?”", "Who knows…"],
        ["it was late .", "she didn't .", "why ?"],
        ["「走れ！」と言った。", "犬が走る。"],
    ],
)
def test_sentences_by_hand(parts):
    assert sentences(" ".join(parts)) == parts


@given(st.lists(st.text("a \r\n", max_size=5), max_size=6))
def test_lines_do_not_depend_on_where_blocks_end(pieces):
    assert [line for lines in line_batches(pieces) for line in lines] == lines_of("".join(pieces))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_file_of_many_blocks(monkeypatch, encoding):
    for module in ("user_file", "user_corpus"):
        monkeypatch.setattr(f"embedviz.files.{module}.BLOCK_BYTES", 1001)
    lines = [f"line {n}" for n in range(300)] + [f"a naïve café {n}" for n in range(1500)]
    assert units(gzip.compress("\r\n".join(lines).encode(encoding)), "a.txt.gz") == lines
    table = "n,text\n" + "".join(f'1,"{line}"\n' for line in lines)
    assert units(table.encode(encoding), "a.csv") == lines


def test_one_endless_line_is_cut_between_words(monkeypatch):
    monkeypatch.setattr("embedviz.files.user_file.BLOCK_BYTES", 100)
    monkeypatch.setattr("embedviz.files.plain_text._LONGEST_LINE", 150)
    found = units(text := " ".join(f"word{n}" for n in range(200)))
    assert (" ".join(found), max(map(len, found)) < 250) == (text, True)


def test_the_preview_says_how_a_file_was_read():
    table = preview([UserFile("a.csv", "Survey\n\nwho;text\nAnn;a naïve café\n".encode("cp1252"))], Reading())
    assert table.facts == [
        "Windows-1252",
        "separated by semicolons",
        "with a header",
        "1 title line skipped",
        "text from “text”",
    ]
    assert (table.table.header, table.table.rows) == (["who", "text"], [["Ann", "a naïve café"]])
    book = preview([UserFile("a.txt.gz", gzip.compress(BOOK.encode("utf-16")))], Reading())
    assert book.facts == ["UTF-16", "hard-wrapped at about 70 characters, so lines are joined into paragraphs"]
    assert book.units == PARAGRAPHS
    with pytest.raises(UserError, match="no unit 'pages'"):
        Reading(unit="pages")
