"""Importing GloVe text beside gensim: `python benchmarks/importing.py [WORDS]`. The numbers in the file are random."""

import sys
import tempfile
from pathlib import Path

import numpy as np
from processes import measured
from timing import report

from embedviz.files.vector_export import write_vectors

DIMENSIONS = 300
GENSIM = "import sys; from gensim.models import KeyedVectors as K; K.load_word2vec_format(sys.argv[1], no_header=True)"
OPEN = "import embedviz; embedviz.load('glove').space().vectors[-1].sum()"


def write_glove(path: Path, words: int) -> None:
    """Five decimals a number, as GloVe's own files have, and no header."""
    vectors = np.random.default_rng(0).standard_normal((words, DIMENSIONS), np.float32)
    write_vectors(headed := path.with_suffix(".vec"), [f"word{n}" for n in range(words)], (0.4 * vectors).round(5))
    with headed.open("rb") as lines, path.open("wb") as out:
        next(lines)
        out.writelines(lines)
    headed.unlink()


if __name__ == "__main__":
    size = int(sys.argv[1]) if sys.argv[1:] else 400_000
    with tempfile.TemporaryDirectory() as scratch:
        home, file = Path(scratch, "home"), Path(scratch, "glove.txt")
        write_glove(file, size)
        runs = {
            "gensim loads it": ("-c", GENSIM, file),
            "embedviz import": ("-m", "embedviz", "import", file, "--name", "glove"),
            "opening it later": ("-c", OPEN),
            "embedviz neighbors": ("-m", "embedviz", "neighbors", "glove", "word7"),
        }
        rows = [{"run": name, **measured(*arguments, home=home)} for name, arguments in runs.items()]
        print(f"{size:,} × {DIMENSIONS}, {file.stat().st_size / 1e6:,.0f} MB of text")
    rows[1]["times as fast"] = rows[0]["seconds"] / rows[1]["seconds"]
    report([row | {"peak / matrix": row["peak MB"] * 1e6 / (4 * size * DIMENSIONS)} for row in rows])
