"""Verbs that map one model onto another, and translate through that map."""

from pathlib import Path

import pandas as pd

from embedviz.analysis.alignment import AlignmentSettings
from embedviz.analysis.model import Model
from embedviz.api.inputs import Columns, file_named, model_named
from embedviz.api.session import Session
from embedviz.api.verb import verb
from embedviz.catalogue.downloads import at_hand
from embedviz.errors import listing
from embedviz.files.dictionaries import dictionary_table
from embedviz.files.user_file import UserFile
from embedviz.tasks.alignment import DICTIONARIES, INDUCED, MUSE, Aligned, SpaceAlignment, dictionary_task, muse_entry
from embedviz.tasks.corpora import corpus_of


@verb
def align(
    session: Session,
    source: str | Model,
    target: str | Model,
    dictionary: str | Path | UserFile | None = None,
    *,
    mapping: str = "procrustes",
    retrieval: str = "cosine",
    self_learning: bool = False,
    seed_pairs: int | None = None,
    header: bool | None = None,
    columns: Columns | None = None,
) -> pd.DataFrame:
    """Maps one model onto another, and scores the translation of a quarter of the dictionary, which is held out.

    Args:
        source: A model, or its name.
        target: The model to map it onto.
        dictionary: "muse", a file of words and their translations, or "induced" for one that is worked out from two
            corpora whose lines translate one another. By default, MUSE if it needs no download, and otherwise induced.
        mapping: "procrustes" for a rotation, or "least-squares" for any linear map.
        retrieval: "cosine", or "csls" to mark down the words that are near to everything.
        self_learning: Add the words that are each other's best match to the dictionary, and fit again.
        seed_pairs: Fit on only this many dictionary words, the commonest.
        header: Whether your file's first row holds titles. By default that is worked out.
        columns: For your file, the column of each role, such as `{"word": 2, "translation": 1}`.

    Returns:
        A table of `metric` and `value`: MRR, precision at 1, 5 and 10, chance, coverage, and the counts behind them.

    Example:
        >>> model = embedviz.train("wikipedia")
        >>> embedviz.align(model, model, "induced").set_index("metric")["value"]["p@10"] > 0.9
        True
    """
    settings = AlignmentSettings(mapping, retrieval, self_learning, seed_pairs)
    aligned = align_models(session, source, target, dictionary, settings, header, columns)
    if unusable := aligned.unusable:
        examples = listing(map(repr, unusable), 5)
        session.notice(f"Dictionary lines that are not two words, {len(unusable):,} in all: {examples}.")
    for note in aligned.alignment.notes():
        session.notice(note)
    return aligned.alignment.scores()


@verb
def translate(
    session: Session,
    source: str | Model,
    target: str | Model,
    word: str,
    dictionary: str | Path | UserFile | None = None,
    top: int = 10,
    *,
    mapping: str = "procrustes",
    retrieval: str = "cosine",
    self_learning: bool = False,
    seed_pairs: int | None = None,
    header: bool | None = None,
    columns: Columns | None = None,
) -> pd.DataFrame:
    """The target's words that are nearest to a word of the source, under the map that `align` scores.

    Args:
        source: A model, or its name.
        target: The model to translate into.
        word: A word of the source.
        dictionary: "muse", "induced" or a file. This and the keywords are those of `align`.
        top: How many words to list.
        mapping: "procrustes" or "least-squares".
        retrieval: "cosine" or "csls". It decides the order, and the similarity is always the cosine.
        self_learning: Grow the dictionary from the map.
        seed_pairs: Fit on only this many dictionary words.
        header: Whether your file's first row holds titles.
        columns: For your file, the column of each role.

    Returns:
        The table of `neighbors`, with the best translation first.

    Example:
        >>> model = embedviz.train("wikipedia")
        >>> embedviz.translate(model, model, "France", "induced")["word"][0]
        'france'
    """
    settings = AlignmentSettings(mapping, retrieval, self_learning, seed_pairs)
    aligned = align_models(session, source, target, dictionary, settings, header, columns)
    return aligned.alignment.translations(aligned.source, aligned.target, word, top).reset_index(drop=True)


def align_models(
    session: Session,
    source: str | Model,
    target: str | Model,
    dictionary: str | Path | UserFile | None,
    settings: AlignmentSettings,
    header: bool | None = None,
    columns: Columns | None = None,
) -> Aligned:
    """What both verbs report on. If no dictionary is named, a notice says which one it is."""
    first, second = model_named(session, source), model_named(session, target)
    languages = first.vocabulary.language, second.vocabulary.language
    choice = dictionary or default_dictionary(first, second)
    if not (isinstance(choice, str) and choice in DICTIONARIES):
        choice = file_named(session, choice, dictionary_table, languages[1], header, columns)
    corpora = None
    if first.recipe and second.recipe:
        corpora = corpus_of(session.workspace, first), corpus_of(session.workspace, second)
    task = dictionary_task(choice, languages, corpora)
    if not dictionary:
        session.notice(f"This uses {task.title}.")
    return session.result(SpaceAlignment(first.space(), second.space(), task, settings))


def default_dictionary(source: Model, target: Model) -> str:
    entry = muse_entry(source.vocabulary.language, target.vocabulary.language)
    return MUSE if entry and at_hand(entry) else INDUCED
