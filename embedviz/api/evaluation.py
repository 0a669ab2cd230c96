"""Verbs that score models on word pairs and analogies."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from embedviz.analysis.model import Model
from embedviz.analysis.puzzles import ANALOGY_RULES
from embedviz.api.inputs import Columns, benchmarks_named, model_named, spaces_named
from embedviz.api.session import Session
from embedviz.api.verb import verb
from embedviz.errors import UserError, check_choice
from embedviz.tasks.evaluation import Benchmarks, Evaluation


@verb
def evaluate(
    session: Session,
    model: str | Model,
    *benchmarks: str | Path,
    part: str | None = None,
    rule: str = "3cosadd",
    header: bool | None = None,
    columns: Columns | None = None,
) -> pd.DataFrame:
    """Scores a model on word similarity and analogies.

    Args:
        model: A model, or its name.
        *benchmarks: Catalogue names or files of your own. By default, all that need no download.
        part: "style" or "meaning" (the default), for a model that has both.
        rule: For analogies, "3cosadd" or "3cosmul".
        header: Whether your files' first rows hold titles. By default that is worked out.
        columns: For your files, the column of each role, such as `{"rating": "mean"}`.

    Returns:
        A table of `benchmark`, `score` and `coverage`, with the counts behind them.

    Example:
        >>> scores = embedviz.evaluate(embedviz.train("wikipedia"), "wordsim353")
        >>> scores["benchmark"][0], bool(scores["score"][0] > 0.2)
        ('wordsim353', True)
    """
    check_choice("analogy rule", rule, ANALOGY_RULES)
    space = model_named(session, model).space(part)
    tests = benchmarks_named(session, benchmarks or None, space.vocabulary.language, header, columns)
    return session.result(Evaluation({"": space}, _not_empty(tests), rule)).drop(columns="model")


@verb
def evaluate_together(
    session: Session,
    *models: str | Model,
    benchmarks: Sequence[str | Path] = (),
    labels: Sequence[str] = (),
    parts: Sequence[str | None] = (),
) -> pd.DataFrame:
    """Scores several models on the words that all of them have, so that their scores can be compared.

    Args:
        *models: Two or more models, or their names.
        benchmarks: Catalogue names or files of your own. By default, all that need no download.
        labels: What to call each model in the table. By default they are numbered from 1.
        parts: For each model, "style", "meaning" or None.

    Returns:
        The table of `evaluate`, with a column `model`.

    Example:
        >>> wide, narrow = embedviz.train("wikipedia"), embedviz.train("wikipedia", window=2)
        >>> scores = embedviz.evaluate_together(wide, narrow, benchmarks=["wordsim353"], labels=["wide", "narrow"])
        >>> list(scores["model"])
        ['wide', 'narrow']
    """
    spaces = spaces_named(session, models, parts)
    if labels and not len(set(labels)) == len(labels) == len(spaces):
        raise UserError("Give each model a label of its own, or give no labels.")
    titles = labels or [str(number + 1) for number in range(len(spaces))]
    tests = benchmarks_named(session, benchmarks or None, spaces[0].vocabulary.language)
    return session.result(Evaluation(dict(zip(titles, spaces, strict=True)), _not_empty(tests)))


def _not_empty(tests: Benchmarks) -> Benchmarks:
    if not tests.entries and not tests.files:
        raise UserError(
            f"No benchmark for the language {tests.language!r} is at hand. Name one, or give a file of your own."
        )
    return tests
