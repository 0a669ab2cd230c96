"""embedviz from Python. The command line is a thin layer over these functions; docs/api.md describes both."""

from embedviz.api.asking import align, analogy, compare, evaluate, map, map_table, neighbors, odd_one_out, say_it_like
from embedviz.api.keeping import delete, export, import_vectors, load, models, preprocess, rename, to_gensim, train
from embedviz.api.preparing import prepare
from embedviz.api.setup import app, clean, datasets, disk, download, mirror
from embedviz.api.studying import study, triplets
from embedviz.api.viewing import (
    axes,
    common_map,
    evaluate_together,
    example,
    nearest_sentences,
    retrain,
    shared_contexts,
    shrinkage,
    sweep,
    translate,
    triplet_cosines,
    word_ngrams,
)

__all__ = [
    "align",
    "analogy",
    "app",
    "axes",
    "clean",
    "common_map",
    "compare",
    "datasets",
    "delete",
    "disk",
    "download",
    "evaluate",
    "evaluate_together",
    "example",
    "export",
    "import_vectors",
    "load",
    "map",
    "map_table",
    "mirror",
    "models",
    "nearest_sentences",
    "neighbors",
    "odd_one_out",
    "prepare",
    "preprocess",
    "rename",
    "retrain",
    "say_it_like",
    "shared_contexts",
    "shrinkage",
    "study",
    "sweep",
    "to_gensim",
    "train",
    "translate",
    "triplet_cosines",
    "triplets",
    "word_ngrams",
]
