"""One rule finds the header and the columns for every reader, says what it chose, and can be overruled."""

import json
import subprocess
import sys

import numpy as np
import pytest
from typer.testing import CliRunner

import embedviz
from embedviz.analysis.alignment import AlignmentSettings, align
from embedviz.analysis.parallel import induce_pairs
from embedviz.errors import Notice, UserError
from embedviz.files.benchmarks import read_user_benchmark
from embedviz.files.dictionaries import read_dictionary
from embedviz.files.labelled import read_user_labelled
from embedviz.files.user_corpus import Reading, read_units
from embedviz.files.user_file import Choices, UserFile
from embedviz.files.vector_import import read_vectors
from embedviz.papers.triplets.entailment import read_user_pairs
from embedviz.papers.triplets.sentences import read_user_sentences
from embedviz.store.models import training_text
from tests.api.test_alignment import PAIRS, random_space, rotated
from tests.people import workspace_of


def file(text, name="a.csv", header=None, **columns):
    return UserFile(name, text.encode(), Choices(header, tuple(columns.items())))


def texts(text, name="a.csv", **reading):
    return [unit for batch in read_units([file(text, name)], Reading(**reading)) for unit in batch.texts]


@pytest.mark.parametrize(
    "text",
    [
        "category,word1,word2,rating\nadj,old,new,1.58\nnoun,owl,fox,6",
        "word1,word2,n_raters,rating\nold,new,13,1.58\nowl,fox,16,6",
        "Word 2;SD;Word 1;Human (mean)\nnew;0,5;old;1,58\nfox;0,2;owl;6",
        "word1\tword2\tPOS\tSimLex999\tconc(w1)\nold\tnew\tA\t1.58\t2.7\nowl\tfox\tN\t6\t4.9",
        ",0,1,2\n0,old,new,1.58\n1,owl,fox,6",
        "adj,old,new,1.58\nadj,owl,fox,6",
        "p1,old,new,1.58\np2,owl,fox,6",
        "old new 1,58\nowl fox 6,0",
    ],
)
def test_word_pairs(text):
    assert read_user_benchmark(file(text))[0][1:] == ([("old", "new"), ("owl", "fox")], [1.58, 6])


@pytest.mark.parametrize(
    "text",
    [
        "a,b,c,d\nman,king,woman,queen\nbig,bigger,old,older",
        "category,word1,word2,word3,word4\nrank,man,king,woman,queen\nsize,big,bigger,old,older",
        ",0,1,2,3\n0,man,king,woman,queen\n1,big,bigger,old,older",
        ": all\nman king woman queen\nbig bigger old older",
    ],
)
def test_analogies(text):
    expected = [["man", "king", "woman", "queen"], ["big", "bigger", "old", "older"]]
    assert read_user_benchmark(file(text))[0].questions == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("category,word2,rating\nadj,new,1.58", "is not a benchmark"),
        ("word1,word2,rating\n,new,1.58\nowl,fox,6", "not two words and a rating: 'new 1.58'"),
        (": all\nman king woman\nbig bigger old older\ngo went see saw", "not four words: 'man king woman'"),
    ],
)
def test_a_benchmark_with_something_missing_is_refused(text, message):
    with pytest.raises(UserError, match=message):
        read_user_benchmark(file(text))


LINES = ["It was cold; we stayed at home.", "We ate, then we slept.", "The dog barked."]
ONE_COLUMN = 'It was cold; we stayed at home.\n"We ate, then we slept."\nThe dog barked.'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "speaker,type,message\nann,text,See you at the station\nbob,voice note,I am late",
            ["See you at the station", "I am late"],
        ),
        (
            "Timestamp,Author,What did you think of your last flight?\n2026/01/05 10:00,ann,It was late\n"
            "2026/01/06 11:30,bob,Good food",
            ["It was late", "Good food"],
        ),
        ("great film,ann\ndull plot,bob", ["great film", "dull plot"]),
        (ONE_COLUMN, LINES),
        ("Text\n\nwho,text\nann,an owl\nbob,a fox", ["an owl", "a fox"]),
        ("we had a good time,ann\nthe plot was dull,bob", ["we had a good time", "the plot was dull"]),
        ("text\n" + ONE_COLUMN, LINES),
        ("Diary\n" + ONE_COLUMN, LINES),
        ("text\nWe ate, then slept\nWe woke, then ate", ["We ate, then slept", "We woke, then ate"]),
        ("We ate, then slept\nWe woke, then ate", ["We ate, then slept", "We woke, then ate"]),
        (
            "Author,Body,\nann,See you at noon,\nbob,I am late,check\ncy,So am I,",
            ["See you at noon", "I am late", "So am I"],
        ),
        ("url,post\nhttp://example.org/a/very/long/address,an owl", ["an owl"]),
        ('"who","text"\n"1","ann","an owl"\n"2","bob","a fox"', ["an owl", "a fox"]),
    ],
)
def test_a_corpus(text, expected):
    assert texts(text) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('{"tokens": ["the", "owl"]}', "the owl"),
        ('{"messages": [{"role": "user", "content": "an owl"}]}', "an owl"),
        ('{"messages": [{"role": "user", "content": [{"type": "text", "text": "an owl"}]}]}', "an owl"),
        ('{"id": 7, "post": {"by": "ann", "body": "an owl"}}', "an owl"),
    ],
)
def test_json_gives_its_words(line, expected):
    assert texts(line, "a.jsonl") == [expected]


def test_a_json_list_of_labels_is_several_labels():
    lines = '{"words": ["so", "good"], "moods": ["joy", "awe"]}\n{"words": ["so", "bad"], "moods": ["joy"]}\n' * 5
    assert read_user_labelled(file(lines, "a.jsonl"))[0] == ("so good", ("awe", "joy"))


@pytest.mark.parametrize(
    "text",
    [
        "owl, 0.9, 0.1, 0.3\nfox, 0.5, 0.25, 1",
        "word,0,1,2\nowl, 0.9, 0.1, 0.3\nfox, 0.5, 0.25, 1",
        ",word,0,1,2\n0,owl,0.9,0.1,0.3\n1,fox,0.5,0.25,1",
        "\tword\t0\t1\t2\n0\towl\t0.9\t0.1\t0.3\n1\tfox\t0.5\t0.25\t1",
        "owl,0.9,0.1,0.3,\nfox,0.5,0.25,1,",
        "word,x,y,z\nowl,0.9,0.1,0.3\nfox,0.5,0.25,1\nTotal,1.4,0.35,1.3",
        "word,1,2,3\nowl,0.9,0.1,0.3\nfox,0.5,0.25,1",
        "word,count,x,y,z\nowl,17,0.9,0.1,0.3\nfox,12,0.5,0.25,1",
        "x,y,z,word\n0.9,0.1,0.3,owl\n0.5,0.25,1,fox",
    ],
)
@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_vectors(text, name):
    found = read_vectors(file(text, name))
    assert found.words == ["owl", "fox"]
    assert np.array_equal(found.vectors, np.float32([[0.9, 0.1, 0.3], [0.5, 0.25, 1]]))


@pytest.mark.parametrize("text", [",0,1\n0,owl,hibou", "0,1\nowl,hibou", "translation,word\nhibou,owl", "owl, hibou"])
def test_a_dictionary(text):
    assert read_dictionary(file(text), "fr")[1:] == ([("owl", "hibou")], [])


def test_a_dictionary_the_other_way_round_is_noticed_even_if_some_words_fit():
    target, _ = rotated(source := random_space(600, 20), 20)
    turned = [(second, first) for first, second in PAIRS[20:]] + PAIRS[:20]
    with pytest.raises(UserError, match="other way round: the models know 20 of its words"):
        align(source, target, turned, AlignmentSettings())


@pytest.mark.parametrize("header", ["sentence,positive,negative", "anchor,positive,negative"])
@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_triplets(header, name):
    found = read_user_sentences(file(f"{header}\nOwls hunt.,Owls prey.,Owls sleep.", name))
    assert found.triplets == (("", "Owls hunt.", "Owls prey.", "Owls sleep."),)


def test_every_reader_obeys_the_user():
    assert texts("note,note\nan owl,a fox", text_column="note (2)") == ["a fox"]
    assert texts("text\nan owl", header=False) == ["text", "an owl"]
    assert texts("great film,ann\ndull plot,bob", header=True) == ["dull plot"]
    assert texts("great film,ann\ndull plot,bob", text_column="2") == ["ann", "bob"]
    assert read_user_benchmark(file("a,b,score,mine\nowl,fox,1,7", rating="mine"))[0].ratings == [7]
    assert read_dictionary(file("hibou,owl", word="2", translation="1")).pairs == [("owl", "hibou")]
    assert read_dictionary(file("source,target", header=False)).pairs == [("source", "target")]
    assert read_vectors(file("owl,hibou,1,0\nfox,renard,0,1", word="2")).words == ["hibou", "renard"]
    triplets = read_user_sentences(file("Owls sleep.,Owls hunt.,Owls prey.", sentence="2", similar="3", different="1"))
    assert triplets.triplets == (("", "Owls hunt.", "Owls prey.", "Owls sleep."),)
    rows = "".join(f"{n % 2},An owl {n}.,A bird {n}.\n" for n in range(20))
    assert read_user_pairs(file(rows, premise="2", hypothesis="3"))[0][:3] == ("An owl 0.", "A bird 0.", "0")
    with pytest.raises(UserError, match=r"no column for 'score'\. It is read for: word, translation"):
        read_dictionary(file("owl,hibou", score="1"))


def test_python_and_the_command_line_say_what_was_chosen_and_take_other_choices(tmp_path):
    from embedviz.cli import program

    (tmp_path / "a.vec").write_text("owl 1 0\nfox 1 0.1\neel 1 1\noak 0 1")
    (pairs := tmp_path / "pairs.csv").write_text("kind,a,b,rating,far\nx,owl,fox,9,2\nx,owl,eel,5,4\nx,owl,oak,1,6")
    model = embedviz.import_vectors(tmp_path / "a.vec", "tiny")
    with pytest.warns(Notice, match="with a header, word1 from “a”, word2 from “b”, rating from “rating”"):
        assert embedviz.evaluate(model, pairs).score[0] == pytest.approx(1)
    with pytest.warns(Notice, match="rating from “far”"):
        assert embedviz.evaluate(model, pairs, columns={"rating": 5}).score[0] == pytest.approx(-1)
        done = CliRunner().invoke(
            program, ["evaluate", "tiny", str(pairs), "--header", "--column", "rating=far", "--json"]
        )
    assert json.loads(done.stdout)[0]["score"] == pytest.approx(-1)


def test_lines_stay_in_step_after_an_empty_one(tmp_path):
    corpora = []
    for letter, empty in ("w", 3), ("v", 70):
        lines = ["" if n == empty else f"{letter}{n % 8} {letter}{n % 8}" for n in range(80)]
        (tmp_path / letter).write_text("\n".join(lines))
        corpora.append(training_text(workspace_of(), embedviz.train(tmp_path / letter, epochs=1, subsample=0)))
    assert sorted(induce_pairs(*corpora)) == [(f"w{n}", f"v{n}") for n in range(8)]


def test_a_cell_may_be_a_book_but_importing_sets_no_limit():
    assert texts("text\n" + (book := '"' + "owl " * 50_000 + 'fox"')) == [book.strip('"')]
    check = "import csv, embedviz.files.tables; print(csv.field_size_limit())"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "131072"
