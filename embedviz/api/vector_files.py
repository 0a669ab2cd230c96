"""Verbs that exchange vectors with other tools."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from embedviz.analysis.model import Model
from embedviz.api.inputs import Columns, file_named, model_named, own_path, table_choices
from embedviz.api.models import with_name
from embedviz.api.session import Session
from embedviz.api.verb import verb
from embedviz.errors import listing
from embedviz.files.user_file import file_at
from embedviz.files.vector_export import keyed_vectors, write_vectors
from embedviz.store import names
from embedviz.tasks.uploads import VectorImport

if TYPE_CHECKING:
    from gensim.models import KeyedVectors


@verb
def import_vectors(
    session: Session,
    file: str | Path,
    name: str | None = None,
    metadata: str | Path | None = None,
    language: str = "en",
    *,
    header: bool | None = None,
    columns: Columns | None = None,
) -> Model:
    """Brings in word2vec, GloVe, fastText or Projector vectors, with a notice of anything that was wrong in the file.

    Args:
        file: The vectors, plain or compressed.
        name: What to call the model.
        metadata: For a Projector file, the file that holds its words.
        language: The language of the words.
        header: For a table, whether its first row holds titles. By default that is worked out.
        columns: For a table, the column of the words, such as `{"word": "term"}`.

    Returns:
        A model without a recipe.

    Example:
        >>> embedviz.export(embedviz.train("wikipedia"), "wiki.txt")
        >>> embedviz.import_vectors("wiki.txt", "imported").space().words[0]
        'the'
    """
    name = None if name is None else names.checked_name(name)
    vectors = replace(file_at(own_path(session, file)), choices=table_choices(header, columns))
    words = file_named(session, metadata) if metadata else None
    model = session.result(VectorImport(vectors, words, language, session.workspace.person))
    for line in model.notices:
        session.notice(line)
    return with_name(session, model, name)


@verb
def export(
    session: Session,
    model: str | Model,
    file: str | Path,
    part: str | None = None,
    format: str = "word2vec",
    force: bool = False,
) -> None:
    """Writes a model's vectors for another tool, with a notice of any word that the format cannot hold.

    Args:
        model: A model, or its name.
        file: Where to write. An earlier export is replaced, and any other file is kept.
        part: "style" or "meaning" (the default), for a model that has both.
        format: Such as "word2vec" or "projector". `embedviz export --help` lists them.
        force: Replace the file whatever it holds.

    Returns:
        Nothing.

    Example:
        >>> embedviz.export(embedviz.train("wikipedia"), "wiki.bin", format="word2vec-binary")
    """
    space = model_named(session, model).space(part)
    if left_out := write_vectors(own_path(session, file), space.words, space.vectors, format, force):
        words = listing(repr(word) for word in left_out)
        session.notice(f"The format {format} cannot hold these words, so they were left out: {words}.")


@verb
def to_gensim(session: Session, model: str | Model, part: str | None = None) -> "KeyedVectors":
    """A model's vectors as a gensim object.

    Args:
        model: A model, or its name.
        part: "style" or "meaning" (the default), for a model that has both.

    Returns:
        gensim's `KeyedVectors`.

    Example:
        >>> embedviz.to_gensim(embedviz.train("wikipedia")).index_to_key[0]
        'the'
    """
    space = model_named(session, model).space(part)
    return keyed_vectors(space.words, space.vectors)
