import numpy as np
import pytest

import embedviz
from embedviz.analysis.contexts import example_passage
from embedviz.analysis.model import train_model, word_sources
from embedviz.errors import Cancelled, UserError
from embedviz.papers.style.measures import far_context_share, same_source_shares, source_probes
from embedviz.papers.style.page import EXAMPLES, FAILING_EXAMPLE
from embedviz.progress import silent
from embedviz.training.methods import METHODS
from embedviz.training.recipe import make_recipe
from embedviz.training.trainer import passages
from embedviz.training.vocabulary import survival
from tests.planted import corpus_of, planted_lines


def trained(corpus, method="cbow", progress=silent, **settings):
    return train_model(corpus, make_recipe("test", corpus.word_count, method, **settings), "test", progress)


@pytest.fixture(scope="module")
def planted():
    return corpus_of(*planted_lines())


@pytest.mark.parametrize("method", METHODS)
def test_the_planted_voices_are_found_and_the_loss_falls(planted, method):
    model = trained(planted, method, epochs=3)
    space = model.space("style" if model.parts else None)
    assert same_source_shares(space, source_probes(space)).mean() > 0.9
    assert model.losses[-1] < model.losses[0]


@pytest.mark.parametrize("method", METHODS)
def test_defaults_survive_long_lines_of_few_words(method):
    model = trained(corpus_of(*planted_lines(lines=100, length=1000)), method)
    assert model.losses[-1] < model.losses[0]


@pytest.mark.parametrize("method", ["cbow", "skipgram", "cbow-all", "cbow-sep"])
@pytest.mark.parametrize("threads", [2, 3, 4])
def test_threads_learn_as_one_does(planted, method, threads):
    alone = trained(planted, method)
    assert trained(planted, method, threads=threads).losses[-1] == pytest.approx(alone.losses[-1], abs=0.1)


def test_two_threads_repeat_bit_for_bit(planted):
    assert np.array_equal(*(trained(planted, "skipgram", threads=2).vectors for _ in range(2)))


def test_two_processes_give_identical_vectors(cli, planted_file, tmp_path, monkeypatch):
    exported = []
    for run, seed in enumerate([5, 5, 6]):
        monkeypatch.setenv("EMBEDVIZ_HOME", str(tmp_path / f"home{run}"))
        cli("train", planted_file, "--name", "m", "--method", "cbow-sep", "--epochs", 2, "--seed", seed)
        exported.append(embedviz.load("m").vectors.tobytes())
    assert exported[0] == exported[1] != exported[2]


def test_a_word_at_the_end_of_a_very_long_line_is_trained():
    corpus = corpus_of(" ".join(f"w{n % 50}" for n in range(12_000)) + " rare")
    still, moved = (trained(corpus, min_count=1, subsample=0, epochs=1, learning_rate=rate) for rate in (1e-6, 0.05))
    row = moved.vocabulary.find("rare")
    assert np.abs(moved.vectors[row] - still.vectors[row]).max() > 1e-4


def test_long_lines_are_cut_evenly_and_empty_ones_dropped():
    starts, stops = passages(np.array([0, 3, 3, 2103]))
    assert list(zip(starts, stops, strict=True)) == [(0, 3), (3, 703), (703, 1403), (1403, 2103)]


def test_survival_by_hand():
    assert survival(np.array([900, 100, 1]), 2, 0.009) == pytest.approx([0.11, 0.39, 0])


@pytest.mark.parametrize(
    ("lines", "settings", "message"),
    [
        (["one two three"], {}, r"No word is frequent enough.*minimum count to 1"),
        (["?!"], {}, "at least two different words"),
        (["owl", "fox"] * 9, {}, "No line kept two words"),
        (["owl fox owl"] * 9, {"method": "cbow-dist"}, "no far context"),
        (["owl fox"], {"dim": 0}, "dim is 0"),
        (["owl fox"], {"learning_rate": float("nan")}, "learning rate is nan"),
        (["owl fox"], {"method": "cbow-sep", "dim": 9}, "9 is odd"),
        (["owl fox"], {"method": "glove"}, "no method 'glove'"),
    ],
)
def test_mistakes_are_named(lines, settings, message):
    with pytest.raises(UserError, match=message):
        trained(corpus_of(*lines), **settings)


def test_divergence_is_an_error(planted):
    with pytest.raises(UserError, match="diverged"):
        trained(planted, learning_rate=1, window=20, subsample=0)


def test_cancelling_stops_training(planted):
    fractions = []

    def cancel_early(update):
        fractions.append(update.fraction or 0)
        if fractions[-1] > 0.1:
            raise Cancelled

    with pytest.raises(Cancelled):
        trained(planted, progress=cancel_early)
    assert max(fractions) < 0.2


def test_equal_settings_make_one_key():
    key = make_recipe("c", 10**7, subsample=0, steps="punctuation").key
    assert key == make_recipe("c", 10**7, subsample=0.0, dim=100.0, seed=None).key != make_recipe("c", 10**7).key


def test_sources_are_judged_by_rate():
    corpus = corpus_of(("a a a a a a b b", "large"), ("b c", "small"))
    sources = word_sources(corpus, 3)
    assert [sources.names[top] for top in sources.top] == ["large", "small", "small"]
    assert sources.share == pytest.approx([1, 0.5 / 0.75, 1])


def test_far_context_share_and_passage_by_hand():
    corpus = corpus_of("a b c d", "e f g", "h i")
    assert far_context_share(corpus, 2) == pytest.approx(2 / 9)
    assert example_passage(corpus, "g", 1) == (["e", "f", "g"], 2, "text")


@pytest.mark.parametrize("seed", [1, 7, 8])
def test_style_and_meaning_come_apart_on_real_text(real_data, seed):
    real_data("style-mix")
    model = embedviz.train("style-mix", method="cbow-sep", seed=seed)
    style, meaning = model.space("style"), model.space("meaning")
    assert "has" in list(meaning.neighbors("hath", 3).word)
    for word, modern in EXAMPLES.items():
        assert modern in list(meaning.neighbors(word).word)
        assert modern not in list(style.neighbors(word).word)
    assert "are" not in list(meaning.neighbors(FAILING_EXAMPLE).word)
    probes = source_probes(style)
    assert same_source_shares(style, probes).mean() >= 0.9
    assert same_source_shares(meaning, probes).mean() <= 0.65
