"""BERT and the LSTM at a tiny size, on a made-up language in which only the right mechanism can succeed."""

import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

pytest.importorskip("torch")

import embedviz
from embedviz.analysis.space import Space, Vocabulary
from embedviz.errors import Cancelled, UserError
from embedviz.files.units import Units
from embedviz.neural import recipe
from embedviz.neural.layers import Texts
from embedviz.papers.preprocessing import bert, lstm
from embedviz.papers.preprocessing.splits import Labels
from embedviz.progress import silent
from embedviz.tasks.networks import NetworkTraining
from embedviz.text.corpus import build_corpus
from tests.papers.preprocessing.feelings import write_feelings
from tests.people import session_of

WORDS = [f"w{n}" for n in range(24)]
SPACE = Space(Vocabulary(WORDS), np.random.default_rng(0).normal(size=(24, 24)).astype(np.float32))
TINY = {"dim": 16, "epochs": 2, "min_count": 1}


def tiny(full, words=30_000):
    return replace(full, width=16, words=words, passes=100, batch_words=300, learning_rate=0.02)


def corpus_of(lines):
    return build_corpus(Units(list(lines), [""] * len(lines)))


def order_task(several=False):
    """The label is whether w0 comes before w1, which no bag of words can tell."""
    draw = random.Random(0)
    texts = [draw.sample(WORDS[:4], 4) for _ in range(400)]
    first = np.array([text.index("w0") < text.index("w1") for text in texts])
    other = np.array([text[0] == "w2" for text in texts]) if several else ~first
    return corpus_of([" ".join(text) for text in texts]), Labels(["a", "b"], np.c_[first, other], np.arange(400) < 80)


@pytest.mark.parametrize("several", [False, True])
def test_the_lstm_sees_word_order(several):
    task, labels = order_task(several)
    trained = lstm.train(SPACE, task, labels, tiny(recipe.LSTM), silent)
    assert (lstm.predict(trained, SPACE, task, labels, silent) == labels.table[:80]).mean() > 0.97


def test_bert_uses_its_neighbours_but_cannot_see_a_hidden_word():
    draw = random.Random(0)
    counting = [" ".join(WORDS[draw.randrange(3) * 8 :][:8]) for _ in range(2000)]
    noise = [" ".join(draw.choices(WORDS, k=8)) for _ in range(2000)]
    trained, baffled = (bert.train(corpus_of(lines), tiny(recipe.BERT), silent) for lines in (counting, noise))
    (_, own, unigram), (_, on_noise, _) = (
        each.held_out.sum(0) / each.held_out[:, 0].sum() for each in (trained, baffled)
    )
    assert own < 1.5
    assert [unigram, on_noise] == pytest.approx([np.log(24)] * 2, abs=0.1)
    alone, together = (
        lstm.mean_features(trained, corpus_of(["w1 w2", *more]), silent)[0] for more in ([], ["w3 " * 40])
    )
    assert alone == pytest.approx(together, abs=1e-5)


def test_texts_are_cut_and_padded():
    texts = Texts.of_known_words(corpus_of(["a a a b c", "c", "b"]), np.array([4, 6, -1]))
    assert texts.last(2).batch(np.array([2, 0, 1])).rows.tolist() == [[7, 0], [5, 7], [0, 0]]


class OrderTraining(NetworkTraining):
    train = staticmethod(lstm.train)

    def data(self, job):
        return SPACE, *order_task()


def test_a_recipe_gives_the_same_bits_beside_other_threads_and_is_stored_as_plain_arrays(home, monkeypatch):
    data, small = (SPACE, *order_task()), tiny(recipe.LSTM, 5000)
    with ThreadPoolExecutor(3) as pool:
        first, again, other = pool.map(lambda seed: lstm.train(*data, replace(small, seed=seed), silent), [1, 1, 2])
    session_of().result(OrderTraining(small))
    monkeypatch.setattr(OrderTraining, "data", lambda *_: pytest.fail("trained twice"))
    stored = session_of().result(OrderTraining(small))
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
        lstm.train(SPACE, *order_task(), tiny(recipe.LSTM), progress)
    assert seen == sorted(set(seen)) and seen[-1] < 0.11


def test_too_little_to_learn_from():
    with pytest.raises(UserError, match="BERT has 2 words"):
        bert.train(corpus_of(["w1 w1 w2"]), recipe.BERT, silent)


@pytest.mark.parametrize(("size", "message"), [({"width": 0}, "from 8 to 512"), ({"width": 10}, "a multiple of 4")])
def test_sizes_are_checked(size, message):
    with pytest.raises(UserError, match=message):
        recipe.LSTM.sized(1, **size)


def test_an_lstm_reads_cbows_vectors_and_berts(tmp_path):
    corpus, labelled = write_feelings(tmp_path)
    choices = TINY | {"network_words": 6000, "network_width": 16, "classifier": "lstm", "methods": "cbow,bert"}
    result = embedviz.study("preprocessing", corpus, tests=[labelled], language="other", **choices)
    scores = result.summary.set_index(["metric", "condition"])["estimate"]
    f1 = scores["feelings.csv: weighted F1"]
    assert min(f1["Basic · cbow"], f1["Basic · bert"]) > 0.9 > 0.65 > f1["Shuffled labels"]
    gain = scores["Unigram loss", "Basic · bert"] - scores["BERT's loss", "Basic · bert"]
    assert result.claims.estimate.iloc[-1] == pytest.approx(gain)
