"""Loading, while the first page is being read, what would hold up a later one."""

import threading
from functools import cache


@cache
def warm_up() -> None:
    threading.Thread(target=_load, name="Warming up", daemon=True).start()


def _load() -> None:
    """Only in a workspace that has been to those pages, or was prepared: this downloads nothing."""
    from embedviz.analysis.transformer import load_transformer
    from embedviz.catalogue.datasets import dataset
    from embedviz.catalogue.downloads import local_path
    from embedviz.catalogue.pretrained import DEFAULT_TRANSFORMER, local_pretrained
    from embedviz.papers.triplets.figures import triangle_figure
    from embedviz.papers.preprocessing.lesson import SHOWN_STEPS
    from embedviz.text.steps import preprocess_text
    from embedviz.papers.triplets.transformations import RESOURCES, transform

    files = local_pretrained(DEFAULT_TRANSFORMER)
    if files and all(local_path(file).exists() for name in RESOURCES for file in dataset(name).files):
        triangle_figure([0.5, 0.5, 0.5])  # Plotly loads each of its parts on first use
        transform("A girl is chasing a dog.")
        load_transformer(files)
        preprocess_text("It definately was not good.", "en", SHOWN_STEPS)
