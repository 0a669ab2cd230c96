"""The parser at a tiny size: on a made-up grammar, and from end to end."""

import random
from dataclasses import replace

import numpy as np
import pytest

pytest.importorskip("torch")

import embedviz
from embedviz.analysis.space import Space, Vocabulary
from embedviz.errors import UserError
from embedviz.neural.recipe import PARSER
from embedviz.papers.crosslingual import parser
from embedviz.papers.crosslingual.treebanks import Tree, read_treebank
from embedviz.papers.crosslingual.trees import attachment_scores
from embedviz.paths import SAMPLE_DATA
from embedviz.progress import silent
from tests.planted import planted_lines

WORDS = [f"w{n}" for n in range(24)]
SPACE = Space(Vocabulary(WORDS), np.random.default_rng(0).normal(size=(24, 24)).astype(np.float32))
RECIPE = replace(PARSER, width=16, words=40_000, passes=100, batch_words=300, learning_rate=0.02)
TINY = {"network_width": 8, "network_words": 1000, "dim": 16, "epochs": 2, "min_count": 1}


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
    trained = parser.train(planted_trees(300, 0), SPACE, RECIPE, silent)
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


@pytest.fixture
def english(tmp_path):
    (path := tmp_path / "english.txt").write_text("\n".join(line for line, _ in planted_lines(lines=200)))
    return path


def test_the_parser_on_a_users_treebanks(real_data, english, tmp_path, monkeypatch):
    real_data("pud")
    monkeypatch.setattr("embedviz.papers.crosslingual.parsing.read_treebank", lambda *given: read_treebank(*given)[:20])
    (test := tmp_path / "test.conllu").write_text(
        "1\tIt\t_\t_\t_\t_\t2\tnsubj\t_\t_\n2\trains\t_\t_\t_\t_\t0\troot\t_\t_\n"
    )
    choices = TINY | {"experiment": "parsing", "target": english, "target_language": "other", "test_treebank": test}
    result = embedviz.study("crosslingual", english, treebank=SAMPLE_DATA / "treebank.conllu", **choices)
    scores = result.summary.set_index(["metric", "condition"])["estimate"]
    assert scores["UAS, the target", "Attach to the next word"] == 1
    assert scores["UAS, the target", "Attach to the previous word"] == 0
    at_home = scores["LAS, English"]
    assert result.claims.estimate[0] in [pytest.approx(at_home.iloc[0] - other) for other in at_home.iloc[1:]]
    with pytest.raises(UserError, match="is in the test too"):
        embedviz.study("crosslingual", english, treebank=test, **choices | {"target_language": "en"})
