"""Training beside gensim: `python benchmarks/training.py [equal] [defaults]`, with no OPENBLAS variables set."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from gensim.models import Word2Vec
from timing import benchmarks, report, timed, words_of, write_lines

from embedviz.analysis.benchmarks import score_similarity
from embedviz.analysis.space import Space, Vocabulary
from embedviz.text.corpus import Corpus
from embedviz.training.recipe import make_recipe
from embedviz.training.trainer import train

EQUAL = {"window": 5, "epochs": 5, "negatives": 5, "min_count": 5, "subsample": 1e-4, "learning_rate": 0.025}
PAIRS = benchmarks("wordsim353", "simlex999", "men")


def quality(words: list[str], vectors: np.ndarray) -> float:
    space = Space(Vocabulary(words[: len(vectors)]), vectors)
    return float(np.mean([score_similarity(space, pairs).score for pairs in PAIRS]))


def gensim(file: str, **settings: Any) -> tuple[float, float]:
    model, seconds = timed(Word2Vec, corpus_file=file, **settings)
    return seconds, quality(model.wv.index_to_key, model.wv.vectors)


def ours(corpus: Corpus, method: str, peer: tuple[float, float], **settings: Any) -> dict[str, Any]:
    recipe = make_recipe("", corpus.word_count, method, **settings)
    train(words_of("wikipedia"), make_recipe("", 0, method, dim=recipe.dim, epochs=1))  # compiles the kernel
    trained, seconds = timed(train, corpus, recipe)
    row = {"method": method, "dim": recipe.dim, "threads": recipe.threads, "seconds": seconds, "gensim": peer[0]}
    return row | {"ratio": peer[0] / seconds, "spearman": quality(corpus.words, trained.vectors), "gensim's": peer[1]}


def equal(folder: Path) -> Iterator[dict[str, Any]]:
    """The same settings on 6M words. gensim has two workers, and its CBOW is also the peer of cbow-sep."""
    corpus = words_of("film-reviews")
    file = write_lines(corpus, folder / "equal.txt")
    for dim in (100, 200):
        for method in ("cbow", "skipgram"):
            peer = gensim(file, vector_size=dim, sg=int(method == "skipgram"), sample=1e-4, workers=2)
            yield from (ours(corpus, method, peer, dim=dim, threads=threads, **EQUAL) for threads in (2, 1))
            if method == "cbow":
                yield ours(corpus, "cbow-sep", peer, dim=dim, threads=2, **EQUAL)


def defaults(folder: Path) -> Iterator[dict[str, Any]]:
    """Each program's own defaults on 12M words."""
    corpus = words_of("general-english")
    yield ours(corpus, "cbow", gensim(write_lines(corpus, folder / "defaults.txt")))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or ["equal", "defaults"]:
            report(list({"equal": equal, "defaults": defaults}[name](Path(scratch))))
