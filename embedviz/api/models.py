"""Making, keeping and exchanging models."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import pandas as pd

from embedviz.analysis.model import Model
from embedviz.api.common import jobs, notice
from embedviz.api.inputs import Columns, choices, tell_how_read
from embedviz.api.catalogue import download
from embedviz.catalogue.datasets import catalogue
from embedviz.files.user_file import file_at, open_file
from embedviz.files.user_corpus import Reading
from embedviz.files.vector_export import keyed_vectors, write_vectors
from embedviz.errors import UserError, listing
from embedviz.progress import Progress, silent
from embedviz.text import steps as text_steps
from embedviz.training.methods import DEFAULT_METHOD
from embedviz.training.recipe import make_recipe
from embedviz.training.settings import Settings
from embedviz.store import names
from embedviz.tasks.corpora import named_corpus_task
from embedviz.tasks.uploads import import_task
from embedviz.store.models import model_task

if TYPE_CHECKING:
    from gensim.models import KeyedVectors


def preprocess(text: str, steps: str | Sequence[str], language: str = "en", progress: Progress = silent) -> list[str]:
    """The tokens that a model with these steps would read."""
    text_steps.check_steps(chosen := text_steps.ordered(steps), language)
    download(*text_steps.downloads_for(chosen), progress=progress)
    return text_steps.preprocess_text(text, language, chosen)


def train(
    corpus: str | Path,
    name: str | None = None,
    method: str = DEFAULT_METHOD,
    *,
    language: str = "en",
    text_column: str | None = None,
    source_column: str | None = None,
    encoding: str | None = None,
    unit: str = "auto",
    header: bool | None = None,
    keep_case: bool = False,
    tokenized: bool = False,
    phrases: bool = False,
    progress: Progress = silent,
    **settings: Unpack[Settings],
) -> Model:
    """Train on a catalogue corpus, a file or a folder, or fetch the stored model if this recipe was trained before.

    The unit of context is auto, lines, sentences or paragraphs. `tokenized` text is split at spaces only.
    `embedviz.training.settings.Settings` declares the settings. Those left out suit the method and the corpus.
    `header` says whether a table's first row holds titles. By default that is worked out.
    """
    settings["steps"] = text_steps.with_options(settings.get("steps"), keep_case, tokenized, phrases)
    draft = make_recipe("", 0, method, **settings)  # a mistake shows now, not after the download
    listed = catalogue().get(corpus) if isinstance(corpus, str) else None
    if listed and unit != "auto":
        raise UserError(
            f"The units of the catalogue's corpus {corpus} are fixed. Choose a unit for your own files only."
        )
    text_steps.check_steps(draft.steps, listed.language if listed else language)
    name = None if name is None else names.checked_name(name)
    reading = Reading(language, text_column, source_column, encoding, unit, header)
    text = jobs.run(named_corpus_task(corpus, reading), progress)
    if text.kind == "user":
        tell_how_read(corpus, reading)
    model = jobs.run(model_task(text, make_recipe(text.key, text.words, method, **settings)), progress)
    _name(model, name)
    return model


def models() -> pd.DataFrame:
    """The named models, newest first."""
    return names.model_table()


def load(model: str | Model) -> Model:
    """A model by its name. `load(name).space()` has `words` and `vectors`."""
    return model if isinstance(model, Model) else names.open_model(model)


def rename(name: str, new_name: str) -> None:
    names.rename(name, new_name)


def delete(name: str) -> None:
    """Remove a name, and its model unless another name stands for it."""
    names.delete(name)


def import_vectors(
    file: str | Path,
    name: str | None = None,
    metadata: str | Path | None = None,
    language: str = "en",
    progress: Progress = silent,
    *,
    header: bool | None = None,
    columns: Columns | None = None,
) -> Model:
    """Bring in word2vec, GloVe, fastText or Projector vectors, with a Notice of anything that was wrong in the file."""
    name = None if name is None else names.checked_name(name)
    labels = open_file(Path(metadata)) if metadata else None
    vectors = replace(file_at(Path(file)), choices=choices(header, columns))
    model = jobs.run(import_task(vectors, labels, language), progress)
    for line in model.notices:
        notice(line)
    _name(model, name)
    return model


def export(
    model: str | Model, file: str | Path, part: str | None = None, format: str = "word2vec", force: bool = False
) -> None:
    """Write the vectors for another tool, with a Notice of any word that the format cannot hold.

    An earlier export is replaced. Any other file is kept, unless `force` is true.
    """
    space = load(model).space(part)
    if left_out := write_vectors(Path(file), space.words, space.vectors, format, force):
        notice(
            f"The format {format} cannot hold these words, so they were left out: {listing(repr(word) for word in left_out)}."
        )


def to_gensim(model: str | Model, part: str | None = None) -> "KeyedVectors":
    space = load(model).space(part)
    return keyed_vectors(space.words, space.vectors)


def _name(model: Model, name: str | None) -> None:
    if name and (moved := names.give_name(name, model.key)):
        notice(f"The model that was named {name!r} is kept as {moved!r}.")
