"""SkipThought (Kiros et al., 2015): a GRU encodes a sentence as a thought vector, and two decode its neighbours."""

import numpy as np
import torch
from torch import Tensor, nn

from embedviz.analysis.space import Space
from embedviz.errors import UserError
from embedviz.neural.layers import Batch, Texts, frozen_table, last_states
from embedviz.neural.loop import Network, fit, infer
from embedviz.neural.recipe import NetworkRecipe, Trained
from embedviz.papers.triplets.network_encoder import NetworkEncoder
from embedviz.papers.triplets.sentence_neighbors import distractors, is_followed, is_held_out
from embedviz.progress import Progress, Update
from embedviz.text.corpus import Corpus

_SHORTEST, _LONGEST = 3, 30  # words: shorter sentences are left out, and longer ones cut
_NEGATIVES, _TEST_NEGATIVES = 128, 512
_FEWEST_PAIRS, _MOST_TESTS = 50, 2000


class Decoder(nn.Module):
    def __init__(self, dim: int, width: int) -> None:
        super().__init__()
        self.gru = nn.GRU(dim, width, batch_first=True)
        self.from_state, self.from_thought = nn.Linear(width, dim), nn.Linear(width, dim)

    def forward(self, thoughts: Tensor, words: Tensor, mask: Tensor, negatives: Tensor) -> Tensor:
        """Each sentence's loss. The softmax is over the right word and negatives that were drawn by frequency."""
        states = self.gru(nn.functional.pad(words[:, :-1], (0, 0, 1, 0)), thoughts[None])[0]
        predictions = (self.from_state(states) + self.from_thought(thoughts)[:, None]) / words.shape[2] ** 0.5
        right, wrong = (predictions * words).sum(2), (predictions @ negatives.T).logsumexp(2)
        return nn.functional.softplus(wrong - right).masked_fill(~mask, 0).sum(1)


class SkipThought(Network):
    def __init__(self, recipe: NetworkRecipe, space: Space) -> None:
        super().__init__(recipe)
        self.table = frozen_table(space.centred)
        dim = self.table.shape[1]
        self.gru = nn.GRU(dim, recipe.width, batch_first=True)
        self.next, self.previous = Decoder(dim, recipe.width), Decoder(dim, recipe.width)

    def initialise(self) -> None:
        super().initialise()
        # Update gates that start nearly shut let the first words reach the last state.
        self.get_parameter("gru.bias_hh_l0").data.view(3, -1)[1] = torch.linspace(1, 4, self.recipe.width)

    def forward(self, sentences: Batch) -> Tensor:
        return last_states(self.gru(self.table[sentences.rows])[0], sentences.mask)

    def decoder_loss(self, decoder: Decoder, thoughts: Tensor, sentences: Batch, negatives: np.ndarray) -> Tensor:
        return decoder(thoughts, self.table[sentences.rows], sentences.mask, self.table[negatives])


def train(corpus: Corpus, space: Space, recipe: NetworkRecipe, progress: Progress) -> Trained:
    """Each test pair gets two scores: whether the true next sentence beats a random one, and 0.5 for chance."""
    progress(Update("Finding the neighbouring sentences"))
    sentences = corpus.in_sentences()
    texts = Texts.of_known_words(sentences, space.vocabulary.literal_rows(sentences.words)).first(_LONGEST)
    usable, held_out = texts.lengths >= _SHORTEST, is_held_out(len(sentences))
    paired = is_followed(corpus, sentences) & usable[:-1] & usable[1:]
    firsts, tested = (np.flatnonzero(paired & part[:-1] & part[1:]) for part in (~held_out, held_out))
    if len(firsts) < _FEWEST_PAIRS:
        raise UserError(
            f"SkipThought found {len(firsts)} pairs of neighbouring sentences, and needs at least {_FEWEST_PAIRS}. "
            "Give it a longer text whose sentences are in order."
        )
    network, random = SkipThought(recipe, space), np.random.default_rng(recipe.seed)

    def batch_loss(batch: np.ndarray) -> Tensor:
        first, second = texts.batch(firsts[batch]), texts.batch(firsts[batch] + 1)
        negatives = random.choice(texts.rows, _NEGATIVES)
        next_loss = network.decoder_loss(network.next, network(first), second, negatives)
        previous_loss = network.decoder_loss(network.previous, network(second), first, negatives)
        return (next_loss + previous_loss).sum() / (first.mask.sum() + second.mask.sum())

    fit(network, batch_loss, 2 * np.maximum(texts.lengths[firsts], texts.lengths[firsts + 1]), progress)
    tested = np.random.default_rng(0).permutation(tested)[:_MOST_TESTS]
    right = _prefers_the_next(network, texts, tested, sentences.sources, progress) if len(tested) else np.zeros(0)
    chance = np.where(np.isnan(right), np.nan, 0.5)
    return Trained(recipe, network.arrays(), {"pairs": len(firsts)}, np.column_stack([right, chance]))


def _prefers_the_next(
    network: SkipThought, texts: Texts, tested: np.ndarray, sources: np.ndarray, progress: Progress
) -> np.ndarray:
    """A candidate's score is its log-likelihood given this thought, less that given the mean thought. A tie fails."""
    lengths, message = texts.lengths[tested], "Testing SkipThought"
    thoughts = torch.tensor(infer(lambda batch: network(texts.batch(tested[batch])), lengths, progress, message))
    mean_thought, negatives = thoughts.mean(0), np.random.default_rng(0).choice(texts.rows, _TEST_NEGATIVES)

    def gains(candidates: np.ndarray) -> np.ndarray:
        def gain(batch: np.ndarray) -> Tensor:
            sentences, own = texts.batch(candidates[batch]), thoughts[batch]
            without = network.decoder_loss(network.next, mean_thought.repeat(len(own), 1), sentences, negatives)
            return without - network.decoder_loss(network.next, own, sentences, negatives)

        return infer(gain, texts.lengths[candidates], progress, message)

    others = distractors(tested + 1, sources)
    return np.where(others == tested + 1, np.nan, gains(tested + 1) > gains(others))


def encoder(trained: Trained, space: Space) -> NetworkEncoder:
    return NetworkEncoder(space.vocabulary, SkipThought(trained.recipe, space).load(trained))
