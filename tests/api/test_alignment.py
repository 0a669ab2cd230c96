import json

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

import embedviz
from embedviz.analysis.alignment import Aligning, align, usable_pairs
from embedviz.analysis.parallel import Documents, induce_pairs, transfer
from embedviz.analysis.space import Space
from embedviz.catalogue import bibles
from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.downloads import fetch
from embedviz.errors import UserError
from embedviz.files.dictionaries import read_dictionary
from embedviz.files.user_file import UserFile
from embedviz.files.vector_export import write_vectors
from embedviz.jobs.scheduler import Jobs
from embedviz.papers.crosslingual.study import bible
from embedviz.tasks.corpora import corpus_task
from tests.planted import corpus_of, planted_lines, random_space, space_of

PAIRS = [(f"w{n}", f"v{n}") for n in range(600)]


def rotated(space, dim, noise=0.0):
    generator = np.random.default_rng(9)
    turn = np.linalg.qr(generator.standard_normal((dim, dim)))[0][: space.vectors.shape[1]]
    vectors = space.vectors @ turn + noise * generator.standard_normal((len(space), dim))
    return Space(random_space(len(space), 2, prefix="v").vocabulary, vectors.astype(np.float32)), turn


@pytest.mark.parametrize("how", [Aligning(), Aligning("least-squares"), Aligning(retrieval="csls")])
def test_a_planted_rotation_is_recovered(how):
    target, turn = rotated(source := random_space(600, 20), 20)
    found = align(source, target, PAIRS, how)
    np.testing.assert_allclose(found.matrix, turn, atol=1e-5)
    assert (found.ranks.max(), len(found.tested), found.coverage) == (1, 150, 1)
    assert not set(found.tested) & {row for row, _ in found.training}
    assert found.translations(source, target, "W7").word.iloc[0] == "v7"


def test_random_spaces_score_at_chance():
    found = [
        align(random_space(600, 20, seed), random_space(600, 20, 99 - seed, "v"), PAIRS, Aligning())
        for seed in range(20)
    ]
    assert found[0].chance == pytest.approx(np.mean(1 / np.arange(1, 601)))
    assert np.mean([each.samples()["mrr"].score for each in found]) == pytest.approx(found[0].chance, abs=0.003)


def test_ten_pairs_score_near_chance_and_say_why():
    found = align(random_space(600, 50), random_space(600, 50, 1, "v"), PAIRS[:10], Aligning())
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
        align(source, target, PAIRS, Aligning(seed_pairs=13, self_learning=on)).samples()["p@1"].score
        for on in (False, True)
    )
    assert few < 0.8 and grown > 0.95


def test_csls_ranks_as_its_definition_does():
    target, _ = rotated(source := random_space(300, 8), 8, noise=0.8)
    found = align(source, target, PAIRS, Aligning(retrieval="csls"))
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
    wrong_first = [(f"w{row}", f"v{(row + 1) % 600}") for row in align(source, target, PAIRS, Aligning()).tested]
    assert align(source, target, wrong_first + PAIRS, Aligning()).ranks.max() == 1


def test_a_dictionary_is_induced_from_lines_in_step():
    english, french = (
        corpus_of(*["the owl", "the fox.", "an owl"] * 5),
        corpus_of(*["le hibou", "le renard.", "un hibou"] * 5),
    )
    assert sorted(induce_pairs(english, french)) == [("an", "un"), ("fox", "renard"), ("owl", "hibou"), ("the", "le")]
    with pytest.raises(UserError, match="15 and 1 lines"):
        induce_pairs(english, corpus_of("le hibou"))


def test_a_classifier_crosses_a_planted_rotation():
    target, _ = rotated(source := random_space(600, 20), 20)
    counts, labels = csr_array(np.eye(600)), np.where(source.vectors[:, 0] > 0.5, "high", "low")
    parts = [
        Documents(space.words, counts[rows], labels[rows])
        for space, rows in ((source, np.s_[:400]), (source, np.s_[400:]), (target, np.s_[400:]))
    ]
    found = {
        name: sample.score
        for name, sample in transfer(source, target, align(source, target, PAIRS, Aligning()), parts).items()
    }
    assert found["target"] == found["source"] > 0.9
    assert (found["majority"], found["target known"]) == ((labels[400:] == "low").mean(), 1)


@pytest.mark.parametrize("experiment", ["windows", "grid", "halves", "updates"])
def test_the_study_on_two_corpora_of_ones_own(tmp_path, experiment):
    text = "\n".join(line for line, _ in planted_lines(lines=1000, length=20))
    (tmp_path / "a.txt").write_text(text)
    (tmp_path / "b.txt").write_text(text.translate(str.maketrans("0123456789", "qwertyuiop")))
    result = embedviz.study(
        "crosslingual", tmp_path / "a.txt", target=tmp_path / "b.txt", language="other", experiment=experiment, epochs=2
    )
    assert result.summary[result.summary.metric == "mrr"].estimate.max() > 0.3  # chance is 0.035
    assert result.claims.estimate.notna().any()


@pytest.mark.parametrize("language", ["fr", "de", "ru", "ja"])
def test_the_bibles_verses_line_up(real_data, language):
    real_data(f"bible-{language}")
    lengths = pd.DataFrame(
        {side: Jobs().run(corpus_task(bible(code))).unit_word_counts for side, code in (("a", "en"), ("b", language))}
    )

    def shifted(chapter):
        straight = chapter.a.corr(chapter.b)
        return len(chapter) > 11 and any(
            chapter.a.corr(chapter.b.shift(by)) > max(0.7, straight + 0.3) for by in (-2, -1, 1, 2)
        )

    assert len(lengths) == 31_102
    suspects = lengths.groupby(bibles.chapters(fetch(dataset("bible-en")))).apply(shifted)
    assert set(suspects[suspects].index) <= {19005, 19017, 19108}  # three Psalms
