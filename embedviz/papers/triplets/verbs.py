"""The public functions for single sentences."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import pandas as pd

from embedviz.analysis.model import Model
from embedviz.api.inputs import Columns, model_named
from embedviz.api.session import Session
from embedviz.api.verb import verb
from embedviz.catalogue.pretrained import DEFAULT_TRANSFORMER
from embedviz.errors import UserError, listing
from embedviz.papers.triplets.encoders import Mean
from embedviz.papers.triplets.families import ready_encoders
from embedviz.papers.triplets.options import read_triplet_options
from embedviz.papers.triplets.sentences import Triplet
from embedviz.papers.triplets.tasks import Grammar
from embedviz.papers.triplets.transformations import check_length, transform
from embedviz.papers.triplets.triplet_tests import COSINES, similarities
from embedviz.tasks.corpora import CorpusRef

_transform_once = lru_cache(256)(transform)  # a page asks again at every click


@verb
def triplets(session: Session, sentence: str) -> pd.DataFrame:
    """Negates, rewords and reorders a sentence in seven ways.

    Args:
        sentence: One English statement.

    Returns:
        A table of `transformation`, `sentence` and `reason`. One that does not apply has a reason, and no sentence.

    Example:
        >>> embedviz.triplets("She saw him").set_index("transformation")["sentence"]["passive"]
        'He was seen by her'
    """
    check_length(sentence)  # a mistake shows now, not after the download
    session.result(Grammar())
    rows = [(name, made.sentence or None, made.reason or None) for name, made in _transform_once(sentence).items()]
    return pd.DataFrame(rows, columns=["transformation", "sentence", "reason"], dtype=object)


@verb
def triplet_cosines(
    session: Session,
    sentence: str,
    similar: str,
    different: str,
    *,
    corpus: str | Path | CorpusRef | None = None,
    model: str | Model | None = None,
    transformer: str | Path = DEFAULT_TRANSFORMER,
    test_header: bool | None = None,
    columns: Columns | None = None,
    **options: Any,
) -> pd.DataFrame:
    """The three cosines of a triplet, under each encoder of the triplet study's first seed.

    Args:
        sentence: S.
        similar: S+, which should be the closer to S.
        different: S*.
        corpus: A catalogue name, a file or a folder to train on, in place of `style-mix`.
        model: The word vectors to average. By default, CBOW is trained.
        transformer: A Hugging Face name, a folder, or "" for none.
        test_header: Whether the first row of `pairs` holds titles. By default that is worked out.
        columns: For `pairs`, the column of each role.
        **options: The study's other options for its encoders: `encoders`, `pairs`, settings of `train`, and more.

    Returns:
        A table of `encoder`, `cos(S, S+)`, `cos(S, S*)` and `cos(S+, S*)`. They are NaN if a sentence has no known word.

    Example:
        >>> sentences = "war ends peace", "peace follows war", "peace ends war"
        >>> table = embedviz.triplet_cosines(*sentences, corpus="wikipedia", transformer="", epochs=1, dim=16)
        >>> table.set_index("encoder")["cos(S, S*)"].round(3).to_dict()["Mean of words"]
        1.0
    """
    if refused := [name for name in options if name in ("experiment", "tests", "seeds")]:
        raise UserError(f"One triplet is scored under one seed, so it does not take {listing(refused)}.")
    options |= {"corpus": corpus, "model": model, "transformer": transformer}
    chosen = read_triplet_options(session, options | {"test_header": test_header, "columns": columns})
    triplet = Triplet("", sentence, similar, different)
    encoders = ready_encoders(session, chosen).items()
    rows = [(name, *similarities(encoder, [triplet])[0]) for name, encoder in encoders if encoder]
    return pd.DataFrame(rows, columns=["encoder", *COSINES])


@verb
def nearest_sentences(session: Session, model: str | Model, sentence: str, others: Sequence[str]) -> pd.DataFrame:
    """Ranks sentences by their cosine with one, taking each as the mean of its words' vectors.

    Args:
        model: A model, or its name.
        sentence: The one to compare with.
        others: The sentences to rank.

    Returns:
        A table of `sentence` and `similarity`, nearest first. It is NaN for a sentence with no known word.

    Example:
        >>> model = embedviz.train("wikipedia", epochs=1, dim=16)
        >>> list(embedviz.nearest_sentences(model, "war ends peace", ["a small river", "peace ends war"])["sentence"])
        ['peace ends war', 'a small river']
    """
    encoder = Mean(model_named(session, model).space())
    cosines = similarities(encoder, [Triplet("", sentence, other, other) for other in others])
    table = pd.DataFrame({"sentence": others, "similarity": cosines[:, 0]})
    return table.sort_values("similarity", ascending=False, ignore_index=True)
