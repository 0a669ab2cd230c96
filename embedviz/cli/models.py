"""Commands that make, keep and exchange models."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import embedviz
from embedviz.cli.options import (
    Columns,
    Force,
    Header,
    Json,
    Language,
    ModelName,
    Part,
    SourceColumn,
    TextColumn,
    column_roles,
    program,
)
from embedviz.cli.output import ask, print_table
from embedviz.cli.settings import with_flags
from embedviz.files.vector_export import FORMATS
from embedviz.settings import settings_of
from embedviz.training.methods import DEFAULT_METHOD, METHODS
from embedviz.training.settings import Settings


@program.command()
@with_flags(settings_of(Settings))
def train(
    context: typer.Context,
    corpus: Annotated[str, typer.Argument(help="A name from `embedviz data list`, a file or a folder.")],
    name: Annotated[str, typer.Option(help="What to call the model.")],
    method: Annotated[str, typer.Option(help=f"Choose from: {', '.join(METHODS)}.")] = DEFAULT_METHOD,
    language: Language = "en",
    text_column: TextColumn = None,
    source_column: SourceColumn = None,
    header: Header = None,
    encoding: Annotated[str | None, typer.Option(help="Default: the one that suits the file and language.")] = None,
    unit: Annotated[
        str,
        typer.Option(help="Of context: lines, sentences or paragraphs. auto is lines, unless they are hard-wrapped."),
    ] = "auto",
    keep_case: Annotated[bool, typer.Option("--keep-case", help="Apple and apple are two words.")] = False,
    tokenized: Annotated[bool, typer.Option("--tokenized", help="Split the text at spaces only.")] = False,
    phrases: Annotated[bool, typer.Option("--phrases", help="Join pairs such as new_york.")] = False,
    **settings: Any,
) -> None:
    """Train a model. Settings that you leave out suit the method and the size of the corpus."""
    model = ask(embedviz.train, **context.params)
    words, dimensions = model.vectors.shape
    print(f"{name}: {words:,} words × {dimensions} dimensions, trained in {model.seconds:.1f} s", file=sys.stderr)


@program.command()
def models(json: Json = False) -> None:
    """List the models in the workspace."""
    table = embedviz.models()
    print_table(table if json else table.drop(columns=["created", "key"]), json)


@program.command()
def export(
    model: ModelName,
    file: Path,
    part: Part = None,
    format: Annotated[str, typer.Option(help=f"One of: {', '.join(FORMATS)}.")] = "word2vec",
    force: Force = False,
) -> None:
    """Write a model's vectors for another tool."""
    embedviz.export(model, file, part, format, force)


@program.command("import")
def import_vectors(
    file: Path,
    name: Annotated[str, typer.Option(help="What to call the model.")],
    metadata: Annotated[Path | None, typer.Option(help="The words of a Projector file.")] = None,
    language: Language = "en",
    header: Header = None,
    columns: Columns = None,
) -> None:
    """Bring in word2vec, GloVe, fastText or Projector vectors."""
    model = ask(embedviz.import_vectors, file, name, metadata, language, header=header, columns=column_roles(columns))
    words, dimensions = model.vectors.shape
    print(f"{name}: {words:,} words × {dimensions} dimensions", file=sys.stderr)
