"""From a raw file to a stored model, as a whole process: `python benchmarks/scale.py [gensim] [tenfold] [shapes]`.

The text is the first 10M words of the catalogue's general English. For 100M words it is repeated ten times, so the
number of distinct words does not grow as it would in new text, though ten times as many reach the minimum count.
"""

import gzip
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from processes import measured
from timing import report, stored_corpus

WORDS, THREADS = 10_000_000, 2
GENSIM = f"""
import sys
from gensim.models import Word2Vec
from gensim.utils import simple_preprocess

sentences = [simple_preprocess(line) for line in open(sys.argv[1], encoding="utf-8")]
Word2Vec(sentences, workers={THREADS}).save(sys.argv[2])
"""
GENSIMS_DEFAULTS = ["--dim", 100, "--window", 5, "--subsample", 1e-3, "--learning-rate", 0.025]


def write_text(path: Path) -> Path:
    corpus = stored_corpus("general-english")
    units = np.searchsorted(np.cumsum(corpus.unit_word_counts), WORDS) + 1
    path.write_text("".join(corpus.unit_text(unit) + "\n" for unit in range(units)), encoding="utf-8")
    return path


def ours(corpus: Path, *options: object) -> dict[str, float]:
    """On an empty workspace."""
    with tempfile.TemporaryDirectory() as home:
        return measured(
            "-m", "embedviz", "train", corpus, "--name", "m", "--threads", THREADS, *options, home=Path(home)
        )


def gensim(text: Path) -> Iterator[dict[str, Any]]:
    """Both with gensim's default settings, and two threads."""
    peer = measured("-c", GENSIM, text, text.with_suffix(".model"), home=text.parent)
    yield {"run": "gensim, 10M words", **peer}
    own = ours(text, "--epochs", 5, *GENSIMS_DEFAULTS)
    yield {"run": "embedviz, 10M words", **own, "times as fast": peer["seconds"] / own["seconds"]}


def tenfold(text: Path) -> Iterator[dict[str, Any]]:
    """One pass. With the minimum count scaled too, the vocabulary stays the same."""
    with (large := text.with_name("large.txt")).open("wb") as out:
        out.writelines([text.read_bytes()] * 10)
    small = ours(text, "--epochs", 1)
    yield {"run": "10M words", **small}
    for count in (5, 50):
        row = ours(large, "--epochs", 1, "--min-count", count)
        yield {"run": f"100M words, minimum count {count}", **row, "growth": row["seconds"] / small["seconds"]}
    large.unlink()


def shapes(text: Path) -> Iterator[dict[str, Any]]:
    """One pass over a folder of compressed files, each of which is a source."""
    (folder := text.with_name("folder")).mkdir()
    (folder / "0.txt.gz").write_bytes(gzip.compress(text.read_bytes(), 6))
    for number in range(1, 10):
        shutil.copy(folder / "0.txt.gz", folder / f"{number}.txt.gz")
    yield {"run": "100M words in ten gz files", **ours(folder, "--epochs", 1)}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        file = write_text(Path(scratch, "text.txt"))
        (first := Path(scratch, "first.txt")).write_bytes(b"\n".join(file.read_bytes().split(b"\n", 1000)[:-1]))
        ours(first, "--epochs", 1)  # compiles the kernels
        for name in sys.argv[1:] or ["gensim", "tenfold", "shapes"]:
            report(list({"gensim": gensim, "tenfold": tenfold, "shapes": shapes}[name](file)))
