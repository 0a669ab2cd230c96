"""Verbs that train, list and name models."""

from pathlib import Path
from typing import Unpack

import pandas as pd

from embedviz.analysis.model import Model
from embedviz.api.inputs import corpus_named, model_named
from embedviz.api.session import Session
from embedviz.api.verb import verb
from embedviz.catalogue.datasets import catalogue
from embedviz.errors import UserError, check_choice
from embedviz.files.user_corpus import Reading
from embedviz.settings import settings_of
from embedviz.store import names
from embedviz.tasks.corpora import CorpusRef
from embedviz.tasks.examples import EXAMPLES, example_training
from embedviz.tasks.training import Training, training_of
from embedviz.text.steps import check_steps, with_options
from embedviz.training.methods import DEFAULT_METHOD
from embedviz.training.recipe import make_recipe
from embedviz.training.settings import Settings


@verb
def train(
    session: Session,
    corpus: str | Path | CorpusRef,
    name: str | None = None,
    method: str = DEFAULT_METHOD,
    *,
    language: str = "en",
    text_column: str | None = None,
    source_column: str | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    unit: str = "auto",
    keep_case: bool = False,
    tokenized: bool = False,
    phrases: bool = False,
    **settings: Unpack[Settings],
) -> Model:
    """Trains a model, or fetches the stored one if this recipe was trained before.

    Args:
        corpus: A catalogue name, a file or a folder.
        name: What to call the model. A model that had this name is kept as "NAME (2)".
        method: Such as "cbow", "skipgram" or "cbow-sep". `embedviz train --help` lists them.
        language: The language of your files, such as "en" or "ja".
        text_column: For a table, the column that holds the text.
        source_column: The column that says who or what each row is from.
        header: Whether a table's first row holds titles. By default that is worked out.
        encoding: Of your files. By default, the one that suits them and their language.
        unit: What a model never looks across: "lines", "sentences" or "paragraphs". "auto" is lines, unless the text
            is hard-wrapped.
        keep_case: Count "Apple" and "apple" as two words.
        tokenized: Split the text at spaces only.
        phrases: Join pairs such as "new_york".
        **settings: Such as `dim`, `window` or `epochs`. Those left out suit the method and the size of the corpus.

    Returns:
        The model. `model.space()` has its `words` and `vectors`.

    Example:
        >>> model = embedviz.train("wikipedia", "wiki-50", dim=50, epochs=2)
        >>> model.space().vectors.shape[1]
        50
    """
    settings["steps"] = with_options(settings.get("steps"), keep_case, tokenized, phrases)
    # These checks come first, so that a mistake shows before any download.
    steps = make_recipe("", 0, method, **settings).steps
    listed = catalogue().get(corpus) if isinstance(corpus, str) else None
    if listed and unit != "auto":
        raise UserError(
            f"The units of the catalogue's corpus {corpus} are fixed. Choose a unit for your own files only."
        )
    check_steps(steps, corpus.language if isinstance(corpus, CorpusRef) else listed.language if listed else language)
    name = None if name is None else names.checked_name(name)
    text = corpus_named(session, corpus, Reading(language, text_column, source_column, encoding, unit, header))
    return with_name(session, session.result(Training.of(text, method, **settings)), name)


@verb
def retrain(session: Session, model: str | Model, method: str | None = None, **changes: Unpack[Settings]) -> Model:
    """Trains a model's recipe on the same text again, with something changed.

    Args:
        model: A model that was trained here, or its name.
        method: Another method.
        **changes: Other values for any settings of `train`.

    Returns:
        The new model, which has no name.

    Example:
        >>> embedviz.retrain(embedviz.train("wikipedia"), window=2).recipe.window
        2
    """
    for name in changes:
        check_choice("setting", name, settings_of(Settings))
    training = training_of(session.workspace, model_named(session, model))
    return session.result(training.changed(method=method or training.recipe.method, **changes))


@verb
def example(session: Session, name: str) -> Model:
    """One of the models that the pages open on, trained now if need be.

    Args:
        name: "example-style", "example-window-1", "example-window-10" or "example-japanese".

    Returns:
        The model.

    Example:
        >>> embedviz.example("example-style").parts
        ('style', 'meaning')
    """
    check_choice("example", name, EXAMPLES)
    return session.result(example_training(name))


@verb
def models(session: Session) -> pd.DataFrame:
    """Lists the named models.

    Returns:
        A table of `name`, `method`, `corpus`, `words` and more, newest first.

    Example:
        >>> _ = embedviz.train("wikipedia", "wiki")
        >>> embedviz.models().set_index("name").loc["wiki", "method"]
        'cbow'
    """
    return names.model_table(session.workspace)


@verb
def load(session: Session, model: str | Model) -> Model:
    """Opens a model.

    Args:
        model: Its name. A model is returned as it is.

    Returns:
        The model. `model.space()` has its `words` and `vectors`.

    Example:
        >>> _ = embedviz.train("wikipedia", "wiki")
        >>> embedviz.load("wiki").space().words[0]
        'the'
    """
    return model_named(session, model)


@verb
def rename(session: Session, name: str, new_name: str) -> None:
    """Gives a model another name.

    Args:
        name: Its present name.
        new_name: A name that no other model has.

    Returns:
        Nothing.

    Example:
        >>> _ = embedviz.train("wikipedia", "draft")
        >>> embedviz.rename("draft", "final")
        >>> "final" in list(embedviz.models()["name"])
        True
    """
    names.rename(session.workspace, name, new_name)


@verb
def delete(session: Session, name: str) -> None:
    """Removes a name, and its model too unless another name stands for it.

    Args:
        name: The model's name.

    Returns:
        Nothing.

    Example:
        >>> _ = embedviz.train("wikipedia", "mistake", epochs=1)
        >>> embedviz.delete("mistake")
        >>> "mistake" in list(embedviz.models()["name"])
        False
    """
    names.delete(session.workspace, name)


def with_name(session: Session, model: Model, name: str | None) -> Model:
    if name and (moved := names.give_name(session.workspace, name, model.key)):
        session.notice(f"The model that was named {name!r} is kept as {moved!r}.")
    return model
