"""Sent2Vec and CBOW-char beside gensim: `python benchmarks/ngrams.py [sent2vec] [letters]`."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from gensim.models import FastText, Word2Vec
from timing import benchmarks, report, stored_corpus, timed, words_of, write_lines

from embedviz.analysis.benchmarks import score
from embedviz.analysis.model import train_model
from embedviz.analysis.space import Space, Vocabulary
from embedviz.training.recipe import make_recipe

TESTS = [
    test
    for test in benchmarks("wordsim353", "simlex999", "men", "google")
    if test.name not in ("google", "google-semantic")
]


def scores(words: list[str], vectors: np.ndarray) -> dict[str, float]:
    space = Space(Vocabulary(words), vectors)
    return {test.name: score(space, test).score for test in TESTS}


def peer(kind: Any, corpus: str, folder: Path, **settings: Any) -> dict[str, Any]:
    model, seconds = timed(kind, corpus_file=write_lines(words_of(corpus), folder / "lines.txt"), workers=2, **settings)
    return {"model": f"gensim {kind.__name__}", "seconds": seconds, "ratio": 1.0} | scores(
        model.wv.index_to_key, model.wv.vectors
    )


def ours(corpus: str, theirs: dict[str, Any], method: str, **settings: Any) -> dict[str, Any]:
    recipe = make_recipe("", 10**7, method, epochs=5, threads=2, **settings)
    train_model(
        stored_corpus("wikipedia"), make_recipe("", 0, method, epochs=1, dim=recipe.dim), ""
    )  # compiles the kernel
    model, seconds = timed(train_model, stored_corpus(corpus), recipe, "")
    row = {"model": f"{method}, order {recipe.word_ngrams}", "seconds": seconds, "ratio": theirs["seconds"] / seconds}
    return row | scores(model.vocabulary.words, model.vectors)


def sent2vec(folder: Path) -> Iterator[dict[str, Any]]:
    """12M words, against gensim's default CBOW."""
    yield (theirs := peer(Word2Vec, "general-english", folder))
    for order in (1, 3):
        yield ours("general-english", theirs, "sent2vec", dim=96, subsample=5e-5, word_ngrams=order)


def letters(folder: Path) -> Iterator[dict[str, Any]]:
    """4.6M words, with the same settings."""
    yield (theirs := peer(FastText, "style-mix", folder, window=10, alpha=0.05, sample=1e-4))
    yield ours("style-mix", theirs, "cbow-char")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or ["sent2vec", "letters"]:
            report(list({"sent2vec": sent2vec, "letters": letters}[name](Path(scratch))))
