"""Analogies, maps and alignment beside a peer or a floor: `python benchmarks/analysis.py`."""

import gc
import tracemalloc
import warnings

import numpy as np
from gensim.test.utils import datapath
from sklearn.manifold import trustworthiness
from timing import benchmarks, report, timed
from umap import UMAP

import embedviz
from embedviz.analysis.alignment import AlignmentSettings, align
from embedviz.analysis.benchmarks import score
from embedviz.analysis.model import Model
from embedviz.analysis.projection import project
from embedviz.analysis.space import Space, Vocabulary


def row(task: str, ours: float, peer: str, theirs: float, note: str) -> dict[str, object]:
    return {"task": task, "seconds": ours, "peer": peer, "its seconds": theirs, "ratio": theirs / ours, "note": note}


def analogies(model: Model) -> dict[str, object]:
    (accuracy, _), theirs = timed(embedviz.to_gensim(model).evaluate_word_analogies, datapath("questions-words.txt"))
    gc.collect()  # or we would pay for gensim's garbage
    sample, ours = timed(lambda: score(model.space(), benchmarks("google")[0]))
    return row("Google analogies", ours, "gensim", theirs, f"accuracy {sample.score:.4f} and {accuracy:.4f}")


def maps(vectors: np.ndarray) -> dict[str, object]:
    stock = UMAP(metric="cosine", random_state=0)
    stock.fit_transform(vectors[-5000:])  # both are timed warm
    project(vectors[-5000:])
    points, theirs = timed(stock.fit_transform, vectors)
    layout, ours = timed(project, vectors)
    trust = [trustworthiness(vectors, each, n_neighbors=10, metric="cosine") for each in (layout.points, points)]
    return row("UMAP of 10,000", ours, "stock umap-learn", theirs, "trustworthiness {:.3f} and {:.3f}".format(*trust))


def alignment(words: int = 50_000) -> dict[str, object]:
    vocabulary = Vocabulary([f"w{n}" for n in range(words)])
    source, target = (
        Space(vocabulary, np.random.default_rng(seed).standard_normal((words, 100), np.float32)) for seed in (1, 2)
    )
    _, floor = timed(lambda: [(block @ target.vectors.T).shape for block in np.split(source.vectors, 250)])
    pairs = list(zip(vocabulary.words, vocabulary.words, strict=True))
    _, ours = timed(align, source, target, pairs, AlignmentSettings(retrieval="csls"))
    tracemalloc.start()
    align(
        Space(vocabulary, source.vectors), Space(vocabulary, target.vectors), pairs, AlignmentSettings(retrieval="csls")
    )
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    return row("CSLS, 50,000 words", ours, "all cosines alone", floor, f"peak {peak:.0f} MB")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    trained = embedviz.train("style-mix", window=10)
    report([analogies(trained), maps(trained.vectors[:10_000]), alignment()])
