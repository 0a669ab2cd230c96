"""Verbs that ask a model about its words."""

import math
from collections.abc import Sequence

import pandas as pd

from embedviz.analysis import contexts, puzzles
from embedviz.analysis.model import Model
from embedviz.api.inputs import model_named
from embedviz.api.session import Session
from embedviz.api.verb import verb
from embedviz.errors import UserError
from embedviz.tasks.corpora import Preprocessed, corpus_of


@verb
def neighbors(
    session: Session, model: str | Model, word: str, part: str | None = None, top: int = 10, among: int | None = None
) -> pd.DataFrame:
    """The words nearest to a word, by cosine.

    Args:
        model: A model, or its name.
        word: It goes through the model's own preprocessing, so "France" finds "france".
        part: "style" or "meaning" (the default), for a model that has both.
        top: How many words to list.
        among: List only words that are among this many of the commonest.

    Returns:
        A table of `word`, `similarity` and, where they are known, `count` and `source`. The nearest is first.

    Example:
        >>> table = embedviz.neighbors(embedviz.train("wikipedia"), "France", top=3)
        >>> len(table), table["similarity"].is_monotonic_decreasing
        (3, True)
    """
    return model_named(session, model).neighbors(word, part, top, among).reset_index(drop=True)


@verb
def similarity(
    session: Session, model: str | Model, word: str, others: Sequence[str], part: str | None = None
) -> pd.DataFrame:
    """The cosine of a word with each of some others.

    Args:
        model: A model, or its name.
        word: A word.
        others: The words to compare it with, as a list.
        part: "style" or "meaning" (the default), for a model that has both.

    Returns:
        A table of `word` and `similarity`, in the order given. It is NaN where either word is not in the vocabulary.

    Example:
        >>> embedviz.similarity(embedviz.train("wikipedia"), "France", ["france", "qwzx"])["similarity"].round(2).tolist()
        [1.0, nan]
    """
    if isinstance(others, str):
        raise UserError('Give the other words as a list, such as ["sad", "joy"].')
    space = model_named(session, model).space(part)
    first, *rows = (space.vocabulary.get(each) for each in (word, *others))
    cosines = [math.nan if first is None or row is None else float(space.unit[first] @ space.unit[row]) for row in rows]
    return pd.DataFrame({"word": others, "similarity": cosines})


@verb
def analogy(
    session: Session,
    model: str | Model,
    a: str,
    b: str,
    c: str,
    part: str | None = None,
    rule: str = "3cosadd",
    top: int = 10,
) -> pd.DataFrame:
    """Answers "a is to b as c is to what?". The three words themselves are left out.

    Args:
        model: A model, or its name.
        a: The first word of the pair that is given.
        b: Its second word.
        c: The first word of the pair to complete.
        part: "style" or "meaning" (the default), for a model that has both.
        rule: "3cosadd" adds the cosines, and "3cosmul" multiplies them.
        top: How many answers to list.

    Returns:
        A table of `word` and `similarity`, the best first.

    Example:
        >>> answers = embedviz.analogy(embedviz.train("wikipedia"), "he", "his", "she", top=20)
        >>> "her" in list(answers["word"])
        True
    """
    return puzzles.analogy(model_named(session, model).space(part), a, b, c, rule, top).reset_index(drop=True)


@verb
def odd_one_out(session: Session, model: str | Model, words: list[str], part: str | None = None) -> pd.DataFrame:
    """Ranks words by their mean cosine with the others.

    Args:
        model: A model, or its name.
        words: Three or more.
        part: "style" or "meaning" (the default), for a model that has both.

    Returns:
        A table of `word` and `similarity`, the odd one first.

    Example:
        >>> embedviz.odd_one_out(embedviz.train("wikipedia"), ["june", "july", "acid", "april"])["word"][0]
        'acid'
    """
    return puzzles.odd_one_out(model_named(session, model).space(part), words).reset_index(drop=True)


@verb
def axes(
    session: Session,
    model: str | Model,
    words: Sequence[str],
    x: Sequence[Sequence[str]],
    y: Sequence[Sequence[str]],
    part: str | None = None,
) -> pd.DataFrame:
    """Places words on two axes of your own.

    Args:
        model: A model, or its name.
        words: The words to place.
        x: Pairs of words. The axis runs from the first word of each pair to the second.
        y: The same for the other axis.
        part: "style" or "meaning" (the default), for a model that has both.

    Returns:
        A table of `word`, `x` and `y`.

    Example:
        >>> table = embedviz.axes(embedviz.train("wikipedia"), ["he", "she"], [("he", "she")], [("war", "peace")])
        >>> table["x"].is_monotonic_increasing
        True
    """
    if not x or not y or any(isinstance(pair, str) or len(pair) != 2 for pair in [*x, *y]):
        raise UserError('Give each axis as pairs of words, such as [("he", "she"), ("man", "woman")].')
    across, up = ([(start, end) for start, end in pairs] for pairs in (x, y))
    return puzzles.axis_positions(model_named(session, model).space(part), words, across, up).reset_index(drop=True)


@verb
def shared_contexts(session: Session, model: str | Model, first: str, second: str, window: int = 5) -> pd.DataFrame:
    """Why two words are close: the words that stand near both in the model's text more often than by chance.

    Args:
        model: A model that was trained here, or its name.
        first: A word.
        second: Another word.
        window: How many words on each side count as near.

    Returns:
        A table of `context`, its counts near the `first` and the `second`, and its `lift` over chance.

    Example:
        >>> table = embedviz.shared_contexts(embedviz.train("wikipedia"), "north", "south")
        >>> bool((table["lift"] > 1).all())
        True
    """
    found = model_named(session, model)
    vocabulary = found.vocabulary
    one, other = (vocabulary.words[vocabulary.find(word)] for word in (first, second))
    text = session.result(Preprocessed(corpus_of(session.workspace, found), vocabulary.steps))
    return contexts.shared_contexts(text, one, other, window)
