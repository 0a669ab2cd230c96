"""The training loop, the layers and the stored weights that every network shares."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np
import pytest

pytest.importorskip("torch")

import torch

from embedviz.errors import Cancelled, UserError
from embedviz.neural.layers import BiLstm, Texts
from embedviz.neural.loop import Network, fit
from embedviz.neural.recipe import LSTM, Trained
from embedviz.progress import silent
from embedviz.tasks.networks import NetworkTraining
from tests.people import session_of
from tests.planted import corpus_of

SMALL = replace(LSTM, width=16, words=5000, passes=100, batch_words=300, learning_rate=0.02)
TEXTS = np.random.default_rng(0).normal(size=(400, 4, 3)).astype(np.float32)


class Guesser(Network):
    """Guesses a text's very first number."""

    def __init__(self, recipe):
        super().__init__(recipe)
        self.lstm, self.out = BiLstm(3, recipe.width), torch.nn.Linear(2 * recipe.width, 1)

    def loss(self, batch):
        words = torch.tensor(TEXTS[batch])
        states = self.lstm(self.dropout(words), torch.ones(words.shape[:2], dtype=torch.bool))
        return (self.out(states[:, 0])[:, 0] - words[:, 0, 0]).square().mean()


def train(recipe, progress=silent):
    network = Guesser(recipe)
    fit(network, network.loss, np.full(len(TEXTS), 4), progress)
    return Trained(recipe, network.arrays(), {"loss": float(network.loss(np.arange(len(TEXTS))))})


@dataclass(frozen=True)
class GuesserTraining(NetworkTraining):
    train = staticmethod(train)

    def data(self, job):
        return []


def test_a_recipe_gives_the_same_bits_beside_other_threads_and_is_stored_as_plain_arrays(home, monkeypatch):
    with ThreadPoolExecutor(3) as pool:
        first, again, other = pool.map(lambda seed: train(replace(SMALL, seed=seed)), [1, 1, 2])
    assert first.facts["loss"] < TEXTS[:, 0, 0].var() / 4
    session_of().result(GuesserTraining(SMALL))
    monkeypatch.setattr(GuesserTraining, "data", lambda *_: pytest.fail("trained twice"))
    stored = session_of().result(GuesserTraining(SMALL))
    np.testing.assert_equal([again.weights, stored.weights], [first.weights] * 2)
    assert not np.array_equal(first.weights["out.weight"], other.weights["out.weight"])
    assert {path.suffix for path in home.rglob("*") if path.is_file()} == {".json", ".npy"}


def test_training_reports_and_can_be_cancelled():
    seen = []

    def progress(update):
        seen.append(update.fraction)
        if update.fraction > 0.1:
            raise Cancelled

    with pytest.raises(Cancelled):
        train(replace(SMALL, words=30_000), progress)
    assert seen == sorted(set(seen)) and seen[-1] < 0.11


def test_texts_are_cut_and_padded():
    texts = Texts.of_known_words(corpus_of("a a a b c", "c", "b"), np.array([4, 6, -1]))
    assert texts.last(2).batch(np.array([2, 0, 1])).rows.tolist() == [[7, 0], [5, 7], [0, 0]]


@pytest.mark.parametrize(("size", "message"), [({"width": 0}, "from 8 to 512"), ({"width": 10}, "a multiple of 4")])
def test_sizes_are_checked(size, message):
    with pytest.raises(UserError, match=message):
        LSTM.sized(1, **size)
