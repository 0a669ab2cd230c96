import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import embedviz
from embedviz.analysis.space import Space, Vocabulary
from embedviz.analysis.transformer import Transformer
from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.downloads import fetch
from embedviz.catalogue.pretrained import DEFAULT_TRANSFORMER, fetch_pretrained, local_pretrained
from embedviz.errors import Notice, UserError
from embedviz.files.user_file import UserFile, open_file
from embedviz.papers.triplets.encoders import Mean, PowerMeans, Sif
from embedviz.papers.triplets.families import BIGRAMS, ORDER_BLIND, TRANSFORMER
from embedviz.papers.triplets.figures import triangle_corners
from embedviz.papers.triplets.paper import TRIPLETS
from embedviz.papers.triplets.sentence_sets import read_sentence_pairs
from embedviz.papers.triplets.sentences import Sentences, Triplet, own_sentences, read_user_sentences
from embedviz.papers.triplets.transformations import RESOURCES
from embedviz.papers.triplets.triplet_tests import REORDER, VARIANTS, make_triplets, margins, similarities, word_effects
from embedviz.papers.triplets.view import TripletView
from embedviz.paths import SAMPLE_DATA
from tests.lookup_transformer import VECTORS, WORDS, write_lookup_transformer
from tests.people import session_of

SPACE = Space(Vocabulary(WORDS, np.array([900, 50, 10, 30, 10])), VECTORS)


def test_means_by_hand():
    assert Mean(SPACE).encode(["The dog zzz"]).tolist() == [[1.5, 0.5, 0]]
    expected = [1, -2, 0, 2**0.5, 8**0.5, 0, 4 ** (1 / 3), -(32 ** (1 / 3)), 0]
    assert PowerMeans(SPACE).encode(["not dog"])[0] == pytest.approx(expected)


def test_sif_discounts_frequent_words_and_removes_the_shared_direction():
    sif = Sif(SPACE)
    the, hound, both = sif.encode(["the", "hound", "the hound"])
    assert both == pytest.approx((the + hound) / 2)
    assert np.linalg.norm(the) < np.linalg.norm(hound) / 20
    assert np.linalg.matrix_rank(sif.encode(WORDS), tol=1e-9) == 2


@given(st.permutations(range(12)), st.sampled_from([Mean, Sif, PowerMeans]))
def test_a_bag_of_words_ties_with_any_order_of_them(order, pooling):
    words = list("abcdefghijkl")
    encoder = pooling(Space(Vocabulary(words), np.random.default_rng(0).normal(size=(12, 50)).astype(np.float32)))
    triplet = Triplet(REORDER, " ".join(words), " ".join(reversed(words)), " ".join(words[n] for n in order))
    assert margins([REORDER], similarities(encoder, [triplet])).tolist() == [0]


@pytest.mark.parametrize(
    ("test", "cosines", "margin"),
    [
        (REORDER, [0.9, 0.7, 0.99], 0.2),
        (REORDER, [0.9 + 2e-7, 0.9, 0.5], 0),
        (VARIANTS, [0.9, 0.7, 0.8], -0.1),
        (VARIANTS, [0.6, 0.7, 0.8], 0.1),
        (VARIANTS, [0.6, 0.8, 0.8 + 2e-7], 0),
    ],
)
def test_each_test_has_its_rule(test, cosines, margin):
    assert margins([test], np.array(cosines))[0] == pytest.approx(margin, abs=1e-12)


def test_a_sentence_with_no_known_word_has_no_winner():
    assert np.isnan(similarities(Mean(SPACE), [Triplet("", "the dog", "the hound", "Zzz qqq.")])).all()
    assert Mean(SPACE).unknown_words("Zzz the qqq.") == ["zzz", "qqq"]


def test_the_word_that_drove_a_result():
    effects = word_effects(Mean(SPACE), Triplet("", "the dog", "the hound", "not the dog"))
    assert list(effects) == sorted(effects, key=lambda word: -abs(effects[word]))
    assert effects["not"] == pytest.approx(1 - 6 / 180**0.5)  # without it, S* is S


def test_a_triangles_sides_are_the_distances():
    s, similar, different = triangle_corners([0.82, 0.68, 0.5])  # chords of 0.6, 0.8 and 1
    sides = [s - similar, s - different, similar - different]
    assert np.linalg.norm(sides, axis=1) == pytest.approx([0.6, 0.8, 1])
    assert triangle_corners([1, 1, 1]).tolist() == [[0, 0]] * 3


@pytest.mark.parametrize(
    ("name", "text", "paraphrases"),
    [
        ("a.txt", "\ufeffOwls hunt, I think.\r\n\r\nnull\r\n", {"Owls hunt, I think.": "", "null": ""}),
        (
            "a.csv",
            "Mine\n\nSentence;Paraphrase\nOwls hunt.;Owls prey.\nHi.;\n",
            {"Owls hunt.": "Owls prey.", "Hi.": ""},
        ),
        ("a.txt", "sentence\tparaphrase\nOwls hunt.\tOwls prey.\n", {"Owls hunt.": "Owls prey."}),
    ],
)
def test_files_of_sentences(name, text, paraphrases):
    assert read_user_sentences(UserFile(name, text.encode())).paraphrases == paraphrases


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sentence,similar\na,b\n", "no column “different”"),
        ("sentence,similar,different\na,,c\n", "nothing under “similar”"),
        ("Owls hunt.,Owls prey.,Owls sleep.\n", "head three columns"),
        ("sentence\n", "holds no sentences"),
    ],
)
def test_mistakes_in_a_file(text, message):
    with pytest.raises(UserError, match=message):
        read_user_sentences(UserFile("a.csv", text.encode()))


def test_given_triplets_need_no_parser_and_may_name_one_of_the_five_tests():
    example = make_triplets(read_user_sentences(open_file(SAMPLE_DATA / "triplets.csv")))
    assert example[0] == ("Opposites", "The soup is hot.", "The soup is very warm.", "The soup is cold.")
    given = Sentences("mine", {}, (Triplet("negation_variants", *"abc"), Triplet("", *"abc")))
    assert [triplet.test for triplet in make_triplets(given)] == [VARIANTS, "mine"]


@pytest.mark.parametrize(("name", "sentences"), [("sick", 6076), ("msr-paraphrase", 10944)])
def test_the_catalogues_sentences(real_data, name, sentences):
    real_data(name)
    paraphrases = read_sentence_pairs(dataset(name), fetch(dataset(name))).paraphrases
    assert len(paraphrases) == sentences
    assert 500 < sum(map(bool, paraphrases.values())) < sentences / 2


@pytest.fixture
def lookup_folder(tmp_path):
    return write_lookup_transformer(tmp_path)


def test_a_transformer_from_a_folder_averages_its_tokens(lookup_folder):
    encoder = Transformer(fetch_pretrained(str(lookup_folder)))
    assert encoder.encode(["the dog", "not", ""]).tolist() == [[1.5, 0.5, 0], [0, -4, 0], [0, 0, 0]]


def test_what_is_no_transformer(lookup_folder):
    (lookup_folder / "model.onnx").write_text("<html>")
    with pytest.raises(UserError, match="cannot be run as a sentence encoder"):
        Transformer(fetch_pretrained(str(lookup_folder)))
    (lookup_folder / "model.onnx").rename(lookup_folder / "pytorch_model.bin")
    with pytest.raises(UserError, match="holds no sentence encoder"):
        fetch_pretrained(str(lookup_folder))
    with pytest.raises(UserError, match="neither a folder nor a Hugging Face name"):
        fetch_pretrained("../no/such")


def test_the_study_with_and_without_a_transformer(real_data, lookup_folder):
    real_data(*RESOURCES)
    corpus = lookup_folder / "corpus.txt"
    corpus.write_text("\n".join(text for pair in own_sentences().paraphrases.items() for text in pair))
    settings = {"dim": 16, "epochs": 2, "min_count": 1}
    with pytest.warns(Notice, match="Could not download Xenova/all-MiniLM-L6-v2.*The other encoders run"):
        result = embedviz.study("triplets", corpus, **settings)
    reorder = result.rows[result.rows.metric == REORDER].groupby("condition").value.agg(list)
    assert set(reorder.index) == {*ORDER_BLIND, BIGRAMS}
    assert all(reorder[name] == [0, 0, 0] for name in ORDER_BLIND)
    assert list(result.claims.verdict[-2:]) == ["inconclusive", "supported"]
    assert "needs SkipThought and InferSent" in result.claims.note.iloc[-2]

    own = lookup_folder / "own.csv"
    own.write_text("sentence,similar,different\nthe dog,the hound,not the dog\ndog,not,hound\ndog,hound,not\n")
    rows = embedviz.study("triplets", corpus, tests=[own], transformer=lookup_folder, **settings).rows
    scores = rows[rows.condition == TRANSFORMER].set_index("metric").value
    assert scores["own.csv"] == pytest.approx(2 / 3)
    assert scores["own.csv: cos(S, S+)"] == pytest.approx((10 / 110**0.5 + 0 + 2 / 5**0.5) / 3)


def test_a_transformers_version_follows_its_content_and_not_its_place(tmp_path):
    versions = []
    for name, weights in (("first", "a"), ("copy", "a"), ("other", "b")):
        (folder := tmp_path / name).mkdir()
        (folder / "tokenizer.json").write_text("{}")
        (folder / "model.onnx").write_text(weights)
        versions.append(local_pretrained(str(folder)).version)
    assert versions[0] == versions[1] != versions[2]


def test_a_mirrors_transformer_is_copied_into_the_workspace(lookup_folder, tmp_path_factory, monkeypatch):
    mirror = tmp_path_factory.mktemp("mirror")
    shutil.copytree(lookup_folder, mirror / "huggingface" / DEFAULT_TRANSFORMER)
    monkeypatch.setenv("EMBEDVIZ_MIRROR", str(mirror))
    _, study = TRIPLETS.planned(session_of(), {})
    monkeypatch.delenv("EMBEDVIZ_MIRROR")
    assert TRANSFORMER in study.conditions
    assert TRIPLETS.default_run(session_of())[0] == study


def test_only_the_owner_names_a_transformer_and_no_link_does(lookup_folder):
    with pytest.raises(UserError, match="name another transformer"):
        session_of("ann").ask(embedviz.triplet_cosines, "a", "b", "c", transformer=lookup_folder)
    assert TripletView(transformer="owl/encoder").query() == {}
    assert TripletView.from_query({"transformer": ["owl/encoder"]})[0].transformer == DEFAULT_TRANSFORMER


def test_an_edit_belongs_to_its_sentence_and_its_transformation():
    edits = TripletView(sentence="A").edits_with("passive", "B. c")
    view = TripletView(sentence="A", edits=TripletView(sentence="A", edits=edits).edits_with("synonym", ""))
    view, _ = TripletView.from_query(view.query())
    assert [view.edit(kind) for kind in ("passive", "synonym", "inversion")] == ["B. c", "", None]
    assert TripletView(sentence="Other", edits=edits).edit("passive") is None


def test_nearest_sentences_and_cosines_by_hand(tmp_path, planted_file):
    (tmp_path / "compass.vec").write_text("east 1 0\nwest -1 0\nnorth 0 1\nsouth 0 -1\nup 3 4\n")
    compass = embedviz.import_vectors(tmp_path / "compass.vec")
    table = embedviz.nearest_sentences(compass, "east north", ["east", "north east"])
    assert list(table["sentence"]) == ["north east", "east"]
    assert list(table["similarity"]) == pytest.approx([1, np.sqrt(0.5)])
    options = {"corpus": planted_file, "model": compass, "transformer": "", "epochs": 1, "dim": 8}
    table = embedviz.triplet_cosines("east", "up", "north", **options).set_index("encoder")
    assert list(table.loc["Mean of words"]) == pytest.approx([0.6, 0, 0.8])
    with pytest.raises(UserError, match="does not take seeds"):
        embedviz.triplet_cosines("east", "up", "north", seeds=5, **options)
    with pytest.raises(UserError, match="which your model replaces"):
        embedviz.triplet_cosines("east", "up", "north", window=3, **options)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"encoders": "elmo"}, "no neural encoder 'elmo'"),
        ({"pairs": SAMPLE_DATA / "entailment.csv"}, "are for training InferSent"),
        ({"network_width": 16}, "Choose one among the encoders"),
        ({"experiment": "sick", "tests": [SAMPLE_DATA / "triplets.csv"]}, "replace the sentences of sick"),
        ({"word_ngrams": 2}, "does not take word_ngrams"),
    ],
)
def test_mistakes_show_before_any_work(options, message):
    with pytest.raises(UserError, match=message):
        embedviz.study("triplets", transformer="", **options)
