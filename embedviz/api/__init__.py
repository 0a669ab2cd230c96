"""embedviz from Python. The command line is a thin layer over these functions; docs/api.md describes both."""

from embedviz.api.asking import align, analogy, compare, evaluate, map, map_table, neighbors, odd_one_out, say_it_like
from embedviz.api.keeping import delete, export, import_vectors, load, models, preprocess, rename, to_gensim, train
from embedviz.api.setup import app, clean, datasets, disk, download, mirror
from embedviz.api.studying import study, triplets

__all__ = [
    "align",
    "analogy",
    "app",
    "clean",
    "compare",
    "datasets",
    "delete",
    "disk",
    "download",
    "evaluate",
    "export",
    "import_vectors",
    "load",
    "map",
    "map_table",
    "mirror",
    "models",
    "neighbors",
    "odd_one_out",
    "preprocess",
    "rename",
    "say_it_like",
    "study",
    "to_gensim",
    "train",
    "triplets",
]
