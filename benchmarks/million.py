"""A Space of a million words: `python benchmarks/million.py`. Its vectors are random, which costs a search nothing less."""

import statistics
import sys
import tempfile
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors
from processes import measured
from timing import report, timed

from embedviz.analysis.space import Space, Vocabulary
from embedviz.files.vector_export import write_vectors

WORDS = [f"w{number}" for number in range(1_000_000)]


def median_query(search) -> float:
    return statistics.median(timed(search, word)[1] for word in WORDS[::100_000])


if __name__ == "__main__":
    rows = []
    for dim in map(int, sys.argv[1:] or [100, 300]):
        vectors = np.random.default_rng(0).standard_normal((len(WORDS), dim), np.float32)
        peer = KeyedVectors(dim)
        peer.add_vectors(WORDS, vectors)
        row = {
            "dim": dim,
            "query": median_query(Space(Vocabulary(WORDS), vectors).neighbors),
            "gensim": median_query(peer.most_similar),
        }
        with tempfile.TemporaryDirectory() as scratch:
            write_vectors(file := Path(scratch, "million.bin"), WORDS, vectors, "word2vec-binary")
            commands = {
                "import": ["import", file, "--name", "m"],
                "neighbors": ["neighbors", "m", "w5"],
                "map": ["map", "m", "--out", file.with_suffix(".csv")],
            }
            for name, command in commands.items():
                row[f"`embedviz {name}`"] = measured("-m", "embedviz", *command, home=Path(scratch))["seconds"]
        rows.append(row)
    report(rows)
