import json
import shutil

import numpy as np
import pytest

import embedviz
from embedviz.analysis.comparison import compare_sides, in_common_frame
from embedviz.analysis.space import Space
from embedviz.api.inputs import corpus_named
from embedviz.errors import Notice
from embedviz.files.user_corpus import Reading
from embedviz.store.lineage import cached_results
from embedviz.tasks.common_map import CommonMap
from embedviz.tasks.subsets import RandomSample, source_sizes
from tests.people import session_of, workspace_of
from tests.planted import planted_lines, random_space


def test_seeds_are_no_different_and_windows_are(real_data, cli):
    real_data("wikipedia")
    embedviz.train("wikipedia", "narrow", window=1, epochs=10)
    embedviz.train("wikipedia", "wide", window=10, epochs=10)
    assert (
        embedviz.compare("wide", embedviz.train("wikipedia", window=10, epochs=10, seed=9)).verdict[0] == "no different"
    )
    (row,) = json.loads(cli("compare", "narrow", "wide", "--json").stdout)
    assert (row["verdict"], row["differences"]) == ("different", "window: 1 → 10")
    assert row["overlap"] < row["seed_overlap"]


def test_random_halves_of_one_text_get_no_verdict_and_no_words(cli, tmp_path, home):
    lines = [line for line, _ in planted_lines(600)]
    for name, half in (("odd", lines[::2]), ("even", lines[1::2])):
        (tmp_path / f"{name}.txt").write_text("\n".join(half))
        embedviz.train(tmp_path / f"{name}.txt", name, dim=16, epochs=3)
    done = cli("compare", "odd", "even", "--json")
    (row,) = json.loads(done.stdout)
    assert (row["verdict"], row["changed_most"]) == ("noise unknown", [])
    assert (row["seed_overlap"], row["margin"]) == (None, None)
    assert "trained on different texts" in row["reason"]
    assert row["reason"] in done.stderr
    kept = [
        len(set(embedviz.neighbors("odd", word).word) & set(embedviz.neighbors("even", word).word))
        for word in embedviz.load("odd").space().words
    ]
    assert row["overlap"] == pytest.approx(np.mean(kept) / 10)
    assert len(list((home / "models").iterdir())) == 2  # no other seed was trained


@pytest.mark.parametrize("pair", [("trained", "imported"), ("imported", "trained"), ("imported", "other")])
def test_imported_vectors_get_no_verdict_and_no_words(planted_file, tmp_path, pair):
    trained = embedviz.train(planted_file, "trained", dim=16, epochs=1)
    for name, window in (("imported", 1), ("other", 3)):
        embedviz.export(embedviz.retrain(trained, window=window), tmp_path / name)
        embedviz.import_vectors(tmp_path / name, name)
    with pytest.warns(Notice, match="No verdict. Imported vectors"):
        row = embedviz.compare(*pair).iloc[0]
    assert (row["verdict"], row["changed_most"]) == ("noise unknown", [])


def test_one_text_keeps_its_verdict_under_another_name_but_not_in_another_order(planted_file, tmp_path):
    first = embedviz.train(planted_file, dim=16, epochs=2)
    copy = embedviz.train(shutil.copy(planted_file, tmp_path / "copy.csv"), source_column="voice", dim=16, epochs=2)
    assert first.recipe.corpus != copy.recipe.corpus
    assert embedviz.compare(first, copy).loc[0, ["verdict", "reason"]].tolist() == ["no different", None]
    (tmp_path / "back.txt").write_text("\n".join(" ".join(line.split()[::-1]) for line, _ in planted_lines()))
    with pytest.warns(Notice, match="different texts"):
        embedviz.compare(first, embedviz.train(tmp_path / "back.txt", dim=16, epochs=2))


def test_planted_changes_are_the_words_that_changed_most():
    base, generator = random_space(600, 10), np.random.default_rng(1)
    changed = base.vectors.copy()
    changed[[5, 300, 590]] *= -1

    def side(vectors, seeds):
        return {
            seed: Space(base.vocabulary, vectors + 0.1 * generator.standard_normal(vectors.shape)) for seed in seeds
        }

    found = compare_sides(side(base.vectors, [1, 2]), side(changed, [1, 3]))
    assert set(found.changed_words(3)) == {"w5", "w300", "w590"}
    assert len(found.between) == 3  # the two runs with seed 1 are not set against each other
    assert found.spread().sum().tolist() == pytest.approx([1, 1])


def test_a_rotation_changes_nothing():
    first = random_space(100, 6)
    turn = np.linalg.qr(np.random.default_rng(1).standard_normal((9, 9)))[0]
    second = Space(first.vocabulary, first.vectors @ turn[:6])
    found = compare_sides({None: first}, {None: second})
    assert (found.overlap, found.verdict) == (1, "noise unknown")
    np.testing.assert_allclose(*np.split(in_common_frame([first, second], 50)[1], 2), atol=1e-5)


def test_each_model_can_have_its_own_part(planted_file):
    model = embedviz.train(planted_file, method="cbow-sep", dim=32, epochs=3)
    assert embedviz.compare(model, model, "style").verdict[0] == "no different"
    assert embedviz.compare(model, model, parts=["style", "meaning"]).verdict[0] == "different"
    for options in ({"parts": ["style"]}, {"part": "style", "parts": ["style", "meaning"]}):
        with pytest.raises(embedviz.UserError, match="one for each"):
            embedviz.compare(model, model, **options)
    single = embedviz.train(planted_file, dim=16, epochs=1)
    with pytest.raises(embedviz.UserError, match="no style part"):
        embedviz.compare(single, single, "style")


def test_a_turned_copy_lies_on_its_original_in_a_common_map(tmp_path):
    (tmp_path / "first.vec").write_text("east 1 0\nnorth 0 1\nup 3 4\nalone 1 1\n")
    (tmp_path / "turned.vec").write_text("up -4 3\neast 0 1\nnorth -1 0\n")
    table = embedviz.common_map(*(embedviz.import_vectors(tmp_path / name) for name in ("first.vec", "turned.vec")))
    assert (list(table.model), list(table.word)) == ([1, 1, 1, 2, 2, 2], ["east", "north", "up"] * 2)
    first, turned = np.split(table[["x", "y"]].to_numpy(), 2)
    np.testing.assert_allclose(first, turned, atol=1e-5)
    assert np.ptp(first[:, 0]) > 1


@pytest.mark.parametrize("deleted", ["first", "second"])
def test_deleting_either_model_deletes_what_was_made_of_both(planted_file, deleted):
    models = [embedviz.train(planted_file, name, dim=dim, epochs=1) for name, dim in (("first", 8), ("second", 16))]
    embedviz.compare(*models)
    session_of().result(CommonMap(tuple(model.space() for model in models), "pca"))
    assert len(cached_results(workspace_of())) == 2
    embedviz.delete(deleted)
    assert cached_results(workspace_of()) == []


def test_sources_are_matched_in_size(planted_file):
    session = session_of()
    parent = corpus_named(session, planted_file, Reading(source_column="voice"))
    assert sum(source_sizes(session.result(parent)).values()) == 90_000
    sample = session.result(RandomSample(parent, 600, "posh"))
    assert (sample.word_count, sample.source_names) == (600, ["posh"])
    assert sample.unit_text(3).split() == sample.unit_tokens(3)
    assert {word[:4] for word in sample.words} == {"posh"}
