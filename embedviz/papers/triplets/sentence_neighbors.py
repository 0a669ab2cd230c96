"""Which sentences of a corpus follow one another, and which are set aside to test SkipThought."""

import numpy as np

from embedviz.progress import Progress, silent
from embedviz.text.corpus import Corpus, offsets_after

_TEST_EVERY, _LONGEST_RUN = 20, 50


def is_held_out(sentences: int) -> np.ndarray:
    """Every twentieth run of sentences."""
    return np.arange(sentences) // np.clip(sentences // 100, 4, _LONGEST_RUN) % _TEST_EVERY == 0


def without_held_out(corpus: Corpus, progress: Progress = silent) -> Corpus:
    sentences = corpus.in_sentences()
    kept = np.repeat(~is_held_out(len(sentences)), np.diff(sentences.offsets))
    return corpus.with_tokens(corpus.words, corpus.tokens[kept], offsets_after(corpus.offsets, kept))


def is_followed(corpus: Corpus, sentences: Corpus) -> np.ndarray:
    """For each sentence but the last, whether the next one continues it.

    Where most lines have another source than the line before, they were shuffled, and only a line's own sentences count.
    """
    same_source = sentences.sources[1:] == sentences.sources[:-1]
    shuffled = 2 * np.count_nonzero(~same_source) > len(corpus)
    return same_source & ~(shuffled & np.isin(sentences.offsets[1:-1], corpus.offsets))


def distractors(sentences: np.ndarray, sources: np.ndarray) -> np.ndarray:
    """For each sentence, a random other one of these. It has the same source, so that style cannot tell them apart."""
    random, others = np.random.default_rng(0), sentences.copy()
    for source in np.unique(sources[sentences]):
        places = random.permutation(np.flatnonzero(sources[sentences] == source))
        others[places] = sentences[np.roll(places, 1)]
    return others
