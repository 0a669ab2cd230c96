"""Each network at a tiny size, on a made-up language in which only the right mechanism can succeed."""

import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

pytest.importorskip("torch")

from embedviz.analysis.space import Space, Vocabulary
from embedviz.errors import Cancelled, UserError
from embedviz.files.units import Units
from embedviz.jobs.scheduler import Jobs
from embedviz.neural import recipe
from embedviz.neural.layers import Texts
from embedviz.papers.crosslingual import parser
from embedviz.papers.crosslingual.treebanks import Tree
from embedviz.papers.crosslingual.trees import attachment_scores
from embedviz.papers.preprocessing import bert
from embedviz.papers.preprocessing import lstm as classifying
from embedviz.papers.preprocessing.splits import Labels
from embedviz.papers.triplets import infersent, skipthought
from embedviz.papers.triplets.entailment import Pair
from embedviz.progress import silent
from embedviz.tasks.networks import network_task
from embedviz.text.corpus import build_corpus

WORDS = [f"w{n}" for n in range(24)]
SPACE = Space(Vocabulary(WORDS), np.random.default_rng(0).normal(size=(24, 24)).astype(np.float32))


def tiny(full, words=30_000):
    return replace(full, width=16, words=words, passes=100, batch_words=300, learning_rate=0.02)


def corpus_of(lines):
    return build_corpus(Units(list(lines), [""] * len(lines)))


def test_skipthought_learns_what_follows_and_only_if_something_does():
    draw = random.Random(0)
    lines = [" ".join(draw.choices(WORDS[n % 8 * 3 :][:3], k=4)) for n in range(4000)]
    ordered, shuffled = (
        skipthought.train(corpus_of(each), SPACE, tiny(recipe.SKIPTHOUGHT), silent).held_out[:, 0].mean()
        for each in (lines, draw.sample(lines, len(lines)))
    )
    assert ordered > 0.85  # one stranger in eight is as good as the true one
    assert shuffled == pytest.approx(0.5, abs=0.12)


def entailment_pairs():
    """w0 is "not"."""
    draw, pairs = random.Random(0), []
    for n in range(400):
        words, nots = " ".join(draw.choices(WORDS[1:], k=draw.randint(3, 5))), draw.choices(["", "w0 "], k=2)
        pairs.append(Pair(nots[0] + words, nots[1] + words, "same" if nots[0] == nots[1] else "opposite", n < 100))
    return pairs


def test_infersent_learns_negation_and_encodes_each_sentence_alone():
    trained = infersent.train(entailment_pairs(), [], SPACE, tiny(recipe.INFERSENT), silent)
    assert trained.held_out[:, 0].mean() > 0.95
    encoder = infersent.encoder(trained, SPACE)
    together = encoder.encode(["w1 w2", "w5 w6 w7 w8 w9", "unknown", "w2 w1"])
    assert together[0] == pytest.approx(encoder.encode(["W1, w2 unknown"])[0], abs=1e-6)
    assert not together[2].any() and together[0] != pytest.approx(together[3], abs=1e-3)


def test_infersent_learns_from_no_test_pair_and_no_triplets_sentence():
    pairs = [Pair("a dog", "b", ""), Pair("b", "A  dog!", ""), Pair("a dog runs", "b", ""), Pair("c", "d", "", True)]
    assert infersent.training_pairs(pairs, ["A dog."], "en").tolist() == [2]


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
    trained = classifying.train(SPACE, task, labels, tiny(recipe.LSTM), silent)
    assert (classifying.predict(trained, SPACE, task, labels, silent) == labels.table[:80]).mean() > 0.97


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
        classifying.mean_features(trained, corpus_of(["w1 w2", *more]), silent)[0] for more in ([], ["w3 " * 40])
    )
    assert alone == pytest.approx(together, abs=1e-5)


def planted_trees(count, seed):
    """Nouns and their adjectives, on both sides of a verb."""
    draw, trees = random.Random(seed), []
    for _ in range(count):
        left, right = draw.randint(0, 2), draw.randint(0, 2)
        verb, adjectives, nouns = left + 2, WORDS[:8], WORDS[8:16]
        words = [*draw.choices(adjectives, k=left), draw.choice(nouns), draw.choice(WORDS[16:])]
        words += [*draw.choices(adjectives, k=right), draw.choice(nouns)]
        heads = [verb - 1] * left + [verb, 0] + [len(words)] * right + [verb]
        trees.append(Tree(words, heads, ["amod"] * left + ["nsubj", "root"] + ["amod"] * right + ["obj"]))
    return trees


def test_the_parser_learns_a_grammar_and_carries_it_to_other_words_with_the_same_vectors():
    trained = parser.train(planted_trees(300, 0), SPACE, tiny(recipe.PARSER, 40_000), silent)
    foreign = [tree._replace(words=[f"x{word}" for word in tree.words]) for tree in planted_trees(100, 1)]

    def las(vocabulary):
        return attachment_scores(parser.parse(trained, foreign, vocabulary, SPACE.centred, silent), foreign)[
            "LAS"
        ].score

    assert las(Vocabulary([f"x{word}" for word in WORDS])) > 0.97
    assert las(SPACE.vocabulary) < 0.9


def test_shapes_are_alike_in_every_script():
    assert list(map(parser.shape, ["Мир", "犬", "１９", "。", "、", "（", "«", "–", "%"])) == [
        *("capital", "word", "number", "stop", "comma", "opening", "quote", "dash", "mark")
    ]


def test_texts_are_cut_and_padded():
    texts = Texts.of_known_words(corpus_of(["a a a b c", "c", "b"]), np.array([4, 6, -1]))
    assert texts.last(2).batch(np.array([2, 0, 1])).rows.tolist() == [[7, 0], [5, 7], [0, 0]]


def test_a_recipe_gives_the_same_bits_beside_other_threads_and_is_stored_as_plain_arrays(home):
    data, small = (SPACE, *order_task()), tiny(recipe.LSTM, 5000)
    with ThreadPoolExecutor(3) as pool:
        first, again, other = pool.map(
            lambda seed: classifying.train(*data, replace(small, seed=seed), silent), [1, 1, 2]
        )
    Jobs().run(network_task("classifying", small, ["order"], lambda _job: data))
    stored = Jobs().run(network_task("classifying", small, ["order"], lambda _job: pytest.fail("trained twice")))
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
        classifying.train(SPACE, *order_task(), tiny(recipe.LSTM), progress)
    assert seen == sorted(set(seen)) and seen[-1] < 0.11


def test_too_little_to_learn_from():
    with pytest.raises(UserError, match="SkipThought found 0 pairs"):
        skipthought.train(corpus_of(["w1 w2 w3"]), SPACE, recipe.SKIPTHOUGHT, silent)
    with pytest.raises(UserError, match="BERT has 2 words"):
        bert.train(corpus_of(["w1 w1 w2"]), recipe.BERT, silent)
    with pytest.raises(UserError, match="Only 0 entailment pairs"):
        infersent.train([Pair("un chien", "w1", "yes")] * 30, [], SPACE, recipe.INFERSENT, silent)


def test_bert_loads_weights_stored_under_the_names_of_format_1():
    network = bert.Bert(small := recipe.BERT.sized(1, width=8), 10)
    network.initialise()
    stored = {
        name.replace("query_key_value", "asking")
        .replace("attention_output", "mixing")
        .replace("feed_forward", "thinking"): array
        for name, array in network.arrays().items()
    }
    assert {"layers.0.asking.1.weight", "layers.1.mixing.bias", "layers.1.thinking.3.weight"} < stored.keys()
    np.testing.assert_equal(bert.Bert(small, 10).load(recipe.Trained(small, stored, {})).arrays(), network.arrays())
