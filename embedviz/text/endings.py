"""Japanese sentence endings, kept whole. Much of a speaker's style lies in runs of particles such as だ + から + ね."""

from collections import Counter

import numpy as np
import regex

from embedviz.progress import Progress, silent
from embedviz.text.corpus import Corpus
from embedviz.text.ragged import offsets_after
from embedviz.text.syntax import WORD_CLASSES, word_classes
from embedviz.text.tokenizer import is_word

LONGEST, FEWEST_USES = 4, 20


def join_endings(corpus: Corpus, progress: Progress = silent) -> Corpus:
    """Before each punctuation mark or line end, join the longest frequent run of function words written in hiragana."""
    kana = [word for word in corpus.words if regex.fullmatch(r"[\p{Hiragana}ー]+", word)]
    joinable = np.zeros(len(corpus.words), bool)
    for word, kind in zip(kana, word_classes(corpus, kana, progress), strict=True):
        joinable[corpus.index[word]] = kind == WORD_CLASSES[-1]
    tokens = np.array(corpus.tokens)
    is_start = np.zeros(len(tokens) + 1, bool)
    is_start[corpus.offsets] = True
    is_stop = is_start | np.append(~np.array([is_word(word) for word in corpus.words])[tokens], True)
    stops, runs = np.flatnonzero(is_stop[1:] & joinable[tokens]) + 1, []
    for length in range(2, LONGEST + 1):
        stops = stops[~is_start[stops - length + 1] & joinable[tokens[stops - length]]]
        spans = tokens[stops[:, None] + np.arange(-length, 0)].tolist()
        runs.append(
            {stop: "".join(corpus.words[token] for token in span) for stop, span in zip(stops, spans, strict=True)}
        )
    index, kept = dict(corpus.index), np.ones(len(tokens), bool)
    for length, found in enumerate(runs, 2):  # a longer run overwrites a shorter one
        uses = Counter(found.values())
        for stop, ending in found.items():
            if uses[ending] >= FEWEST_USES:
                tokens[stop - 1], kept[stop - length : stop - 1] = index.setdefault(ending, len(index)), False
    return corpus.with_tokens(list(index), tokens[kept], offsets_after(corpus.offsets, kept))
