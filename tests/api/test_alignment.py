import json
import warnings

import numpy as np
import pytest

import embedviz
from embedviz.analysis.alignment import AlignmentSettings, align, usable_pairs
from embedviz.analysis.parallel import induce_pairs
from embedviz.analysis.space import Space
from embedviz.api.alignment import default_dictionary
from embedviz.errors import Notice, UserError
from embedviz.files.dictionaries import read_dictionary
from embedviz.files.user_file import UserFile
from embedviz.files.vector_export import write_vectors
from tests.planted import corpus_of, random_space, space_of

PAIRS = [(f"w{n}", f"v{n}") for n in range(600)]


def rotated(space, dim, noise=0.0):
    generator = np.random.default_rng(9)
    turn = np.linalg.qr(generator.standard_normal((dim, dim)))[0][: space.vectors.shape[1]]
    vectors = space.vectors @ turn + noise * generator.standard_normal((len(space), dim))
    return Space(random_space(len(space), 2, prefix="v").vocabulary, vectors.astype(np.float32)), turn


@pytest.mark.parametrize(
    "how", [AlignmentSettings(), AlignmentSettings("least-squares"), AlignmentSettings(retrieval="csls")]
)
def test_a_planted_rotation_is_recovered(how):
    target, turn = rotated(source := random_space(600, 20), 20)
    found = align(source, target, PAIRS, how)
    np.testing.assert_allclose(found.matrix, turn, atol=1e-5)
    assert (found.ranks.max(), len(found.tested), found.coverage) == (1, 150, 1)
    assert not set(found.tested) & {row for row, _ in found.training}
    assert found.translations(source, target, "W7").word.iloc[0] == "v7"


def test_random_spaces_score_at_chance():
    found = [
        align(random_space(600, 20, seed), random_space(600, 20, 99 - seed, "v"), PAIRS, AlignmentSettings())
        for seed in range(20)
    ]
    assert found[0].chance == pytest.approx(np.mean(1 / np.arange(1, 601)))
    assert np.mean([each.samples()["mrr"].score for each in found]) == pytest.approx(found[0].chance, abs=0.003)


def test_ten_pairs_score_near_chance_and_say_why():
    found = align(random_space(600, 50), random_space(600, 50, 1, "v"), PAIRS[:10], AlignmentSettings())
    assert found.samples()["p@10"].score == 0
    assert "7 training pairs cannot pin down a map in 50 dimensions" in found.notes()[0]


def test_fifty_dimensions_align_with_a_hundred(cli, tmp_path):
    target, _ = rotated(source := random_space(600, 50), 100)
    for name, space in (("small", source), ("large", target)):
        write_vectors(tmp_path / name, space.words, space.vectors)
        embedviz.import_vectors(tmp_path / name, name)
    (tmp_path / "words.txt").write_text("".join(f"{a} {b}\n" for a, b in PAIRS) + "one lone line\n")
    done = cli("align", "small", "large", "--dictionary", tmp_path / "words.txt", "--json")
    assert {row["metric"]: row["value"] for row in json.loads(done.stdout)}["mrr"] == 1
    assert "padded with zeros" in done.stderr and "1 in all: 'one lone line'" in done.stderr
    assert "other way round" in cli("align", "large", "small", "--dictionary", tmp_path / "words.txt", ok=False).stderr


def test_self_learning_grows_a_few_pairs():
    target, _ = rotated(source := random_space(600, 20), 20, noise=0.2)
    few, grown = (
        align(source, target, PAIRS, AlignmentSettings(seed_pairs=13, self_learning=on)).samples()["p@1"].score
        for on in (False, True)
    )
    assert few < 0.8 and grown > 0.95


def test_csls_ranks_as_its_definition_does():
    target, _ = rotated(source := random_space(300, 8), 8, noise=0.8)
    found = align(source, target, PAIRS, AlignmentSettings(retrieval="csls"))
    cosines = found.mapped(source) @ target.centred.T
    csls = 2 * cosines - np.sort(cosines, 0)[-10:].mean(0) - np.sort(cosines, 1)[:, -10:].mean(1, keepdims=True)
    assert list(found.ranks) == [(csls[row] >= csls[row, row]).sum() for row in found.tested]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_awkward_dictionary(encoding):
    text = "Owl Eule\r\n\r\nhot dog\tWürstchen\r\nowl Kauz\r\nnull NaN\r\nthree word line\r\nalone"
    dictionary = read_dictionary(UserFile("words.txt", text.encode(encoding)), "de")
    assert dictionary.pairs == [("Owl", "Eule"), ("hot dog", "Würstchen"), ("owl", "Kauz"), ("null", "NaN")]
    assert dictionary.unusable == ["three word line", "alone"]
    source, target = space_of(owl=[1, 0], null=[0, 1]), space_of(eule=[1, 0], kauz=[1, 1], nan=[0, 1])
    assert usable_pairs(source, target, dictionary.pairs) == {0: [0, 1], 1: [2]}


def test_any_listed_translation_counts():
    target, _ = rotated(source := random_space(600, 20), 20)
    wrong_first = [
        (f"w{row}", f"v{(row + 1) % 600}") for row in align(source, target, PAIRS, AlignmentSettings()).tested
    ]
    assert align(source, target, wrong_first + PAIRS, AlignmentSettings()).ranks.max() == 1


def test_a_dictionary_is_induced_from_lines_in_step():
    english, french = (
        corpus_of(*["the owl", "the fox.", "an owl"] * 5),
        corpus_of(*["le hibou", "le renard.", "un hibou"] * 5),
    )
    assert sorted(induce_pairs(english, french)) == [("an", "un"), ("fox", "renard"), ("owl", "hibou"), ("the", "le")]
    with pytest.raises(UserError, match="15 and 1 lines"):
        induce_pairs(english, corpus_of("le hibou"))


def test_words_that_seed_pairs_leaves_out_are_still_listed():
    target, _ = rotated(source := random_space(600, 20), 20)
    found = align(source, target, PAIRS[:-1], AlignmentSettings(seed_pairs=50))
    assert len(found.training) == 50
    assert [found.listed(row) for row in range(600)] == [*([row] for row in range(599)), []]


@pytest.fixture
def model(planted_file):
    return embedviz.train(planted_file, epochs=1, dim=16)


def test_a_model_translates_into_itself(model, tmp_path):
    (tmp_path / "words.txt").write_text("".join(f"{word} {word}\n" for word in model.vocabulary.words))
    first = embedviz.translate(model, model, "old7", tmp_path / "words.txt").iloc[0]
    assert (first["word"], first["similarity"]) == ("old7", pytest.approx(1))


def test_the_default_dictionary_is_announced_and_can_be_named(model):
    with pytest.warns(Notice, match="This uses a dictionary induced"):
        default = embedviz.align(model, model)
    with warnings.catch_warnings(action="error"):
        assert embedviz.align(model, model, "induced").equals(default)
    with pytest.raises(UserError, match="MUSE goes only from English to these languages: French"):
        embedviz.align(model, model, "muse")
    with pytest.raises(TypeError, match="retreival"):
        embedviz.align(model, model, retreival="csls")


def test_muse_is_the_default_only_where_it_needs_no_download(planted_file, model, real_data):
    french = embedviz.train(planted_file, language="fr", epochs=1, dim=16)
    assert default_dictionary(model, french) == "induced"
    real_data("muse-fr")
    assert (default_dictionary(model, french), default_dictionary(french, model)) == ("muse", "induced")
