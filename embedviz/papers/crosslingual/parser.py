"""A biaffine dependency parser (Dozat and Manning, 2017) on frozen word vectors, with no part-of-speech tags."""

import unicodedata
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from embedviz.analysis.space import Space, Vocabulary
from embedviz.neural.layers import BiLstm, Texts, frozen_table
from embedviz.neural.loop import Network, fit, inference_batches
from embedviz.neural.recipe import NetworkRecipe, Trained
from embedviz.papers.crosslingual.treebanks import Tree
from embedviz.papers.crosslingual.trees import best_tree
from embedviz.progress import Progress
from embedviz.text.tokenizer import is_word

SHAPES = ("root", "word", "capital", "number", "stop", "comma", "dash", "opening", "closing", "quote", "mark")
_MARKS = {"Pd": "dash", "Ps": "opening", "Pe": "closing", "Pi": "quote", "Pf": "quote"}
_SIGNS = dict.fromkeys(".?!。", "stop") | dict.fromkeys(",、", "comma") | dict.fromkeys("\"'„「」", "quote")
_MAX_DISTANCE = 12  # arcs longer than this share one bias
_WORD_DROPOUT = 0.1  # This share of words lose their vectors in training, to prepare the parser for unknown words.


def shape(word: str) -> str:
    """A token's kind, in any script. It is all that the parser knows of a word that has no vector."""
    first = unicodedata.normalize("NFKC", word)[:1] or " "
    if is_word(word):
        if first.isdigit():
            return "number"
        return "capital" if first.isupper() else "word"
    return _SIGNS.get(first) or _MARKS.get(unicodedata.category(first), "mark")


class Sentences:
    """The word rows and shapes of some sentences. Position 0 of each is the root."""

    def __init__(self, trees: Sequence[Tree], vocabulary: Vocabulary, unit_vectors: np.ndarray) -> None:
        words = list({word for tree in trees for word in tree.words})
        rows = dict(zip(words, vocabulary.rows(words) + 1, strict=True))
        shapes = {word: SHAPES.index(shape(word)) for word in words}
        self.table = frozen_table(unit_vectors)
        self.words, self.shapes = (
            Texts.of([np.array([0, *(numbers[word] for word in tree.words)]) for tree in trees])
            for numbers in (rows, shapes)
        )


class Parser(Network):
    def __init__(self, recipe: NetworkRecipe, dim: int, relations: int) -> None:
        super().__init__(recipe)
        width, relation_width = recipe.width, recipe.width // 4
        self.lstms = nn.ModuleList([BiLstm(dim + len(SHAPES), width), BiLstm(2 * width, width)])
        self.sizes = [width, width, relation_width, relation_width]
        self.roles = nn.Linear(2 * width, sum(self.sizes))
        self.arc = nn.Linear(width, width)
        self.distance_bias = nn.Parameter(torch.zeros(2 * _MAX_DISTANCE + 1))
        self.relation = nn.Linear((relation_width + 1) ** 2, relations)

    def forward(self, sentences: Sentences, examples: np.ndarray) -> tuple[Tensor, Tensor, Tensor]:
        """scores[sentence, word, head], and what `relations` needs of each word as a dependent and as a head."""
        rows, mask = sentences.words.batch(examples)
        if self.training:
            rows = rows.masked_fill(self.uniform(*rows.shape) < _WORD_DROPOUT, 0)
        shapes = nn.functional.one_hot(sentences.shapes.batch(examples).rows, len(SHAPES))
        states = torch.cat([self.dropout(sentences.table[rows]), 4.0 * shapes], 2)
        for lstm in self.lstms:
            states = self.dropout(lstm(states, mask))
        roles = nn.functional.leaky_relu(self.roles(states), 0.1)
        arc_dependents, arc_heads, relation_dependents, relation_heads = roles.split(self.sizes, 2)
        places = torch.arange(rows.shape[1])
        distances = (places - places[:, None]).clamp(-_MAX_DISTANCE, _MAX_DISTANCE) + _MAX_DISTANCE
        distance_scores = 5 * self.distance_bias[distances].masked_fill(places == 0, 0)  # the root has no position
        scores = self.arc(arc_dependents) @ arc_heads.mT + distance_scores
        return scores.masked_fill(~mask[:, None], -1e4), relation_dependents, relation_heads

    def relations(self, dependents: Tensor, candidates: Tensor, heads: Tensor) -> Tensor:
        """The score of each relation between each word and its given head."""
        chosen = candidates.gather(1, heads[..., None].expand_as(candidates))
        dependents, chosen = (nn.functional.pad(part, (0, 1), value=1) for part in (dependents, chosen))
        return self.relation((dependents[..., None] * chosen[..., None, :]).flatten(2))


def train(trees: Sequence[Tree], space: Space, recipe: NetworkRecipe, progress: Progress) -> Trained:
    sentences = Sentences(trees, space.vocabulary, space.centred)
    names = sorted({relation for tree in trees for relation in tree.relations})
    true_heads = Texts.of([np.array([0, *tree.heads]) for tree in trees])
    true_relations = Texts.of([np.array([0, *map(names.index, tree.relations)]) for tree in trees])
    network = Parser(recipe, space.vectors.shape[1], len(names))

    def batch_loss(batch: np.ndarray) -> Tensor:
        (heads, words), (arcs, relation_dependents, relation_heads) = true_heads.batch(batch), network(sentences, batch)
        words[:, 0] = False
        labels, loss = network.relations(relation_dependents, relation_heads, heads), nn.functional.cross_entropy
        return loss(arcs[words], heads[words]) + loss(labels[words], true_relations.batch(batch).rows[words])

    fit(network, batch_loss, true_heads.lengths, progress)
    return Trained(recipe, network.arrays(), {"relations": names, "sentences": len(trees)})


def parse(
    trained: Trained, trees: Sequence[Tree], vocabulary: Vocabulary, unit_vectors: np.ndarray, progress: Progress
) -> list[Tree]:
    """The parser's own trees over these trees' words. The vectors must lie in the space that it was trained on."""
    names, sentences = trained.facts["relations"], Sentences(trees, vocabulary, unit_vectors)
    network, parsed = Parser(trained.recipe, unit_vectors.shape[1], len(names)).load(trained), list(trees)
    lengths = sentences.words.lengths
    for batch in inference_batches(lengths, progress, "Parsing"):
        arcs, relation_dependents, relation_heads = network(sentences, batch)
        heads = np.zeros(arcs.shape[:2], np.int64)
        for row, scores, size in zip(heads, arcs.numpy(), lengths[batch], strict=True):
            row[1:size] = best_tree(scores[:size, :size])
        labels = network.relations(relation_dependents, relation_heads, torch.from_numpy(heads)).argmax(2).tolist()
        for n, own, kinds, size in zip(batch, heads.tolist(), labels, lengths[batch], strict=True):
            parsed[n] = Tree(trees[n].words, own[1:size], [names[kind] for kind in kinds[1:size]])
    return parsed
