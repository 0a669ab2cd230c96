"""Commands that make, keep and exchange models."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import embedviz
from embedviz.cli.options import Force, Json, Language, ModelName, Part, program
from embedviz.cli.output import print_table, progress_bar
from embedviz.data.vector_export import FORMATS


@program.command()
def train(
    context: typer.Context,
    corpus: Annotated[str, typer.Argument(help="A name from `embedviz data list`, a file or a folder.")],
    name: Annotated[str, typer.Option(help="What to call the model.")],
    method: Annotated[
        str, typer.Option(help="cbow, skipgram, cbow-all, cbow-dist, cbow-sep, cbow-char or sent2vec.")
    ] = "cbow",
    language: Language = "en",
    steps: Annotated[
        str | None, typer.Option(help="Preprocessing, joined by commas, or none. Default: punctuation.")
    ] = None,
    text_column: Annotated[str | None, typer.Option(help="The column of a table that holds the text.")] = None,
    source_column: Annotated[str | None, typer.Option(help="The column that says who or what it is from.")] = None,
    encoding: Annotated[str | None, typer.Option(help="Default: the one that suits the file and language.")] = None,
    unit: Annotated[
        str,
        typer.Option(help="Of context: lines, sentences or paragraphs. auto is lines, unless they are hard-wrapped."),
    ] = "auto",
    keep_case: Annotated[bool, typer.Option("--keep-case", help="Apple and apple are two words.")] = False,
    tokenized: Annotated[bool, typer.Option("--tokenized", help="Split the text at spaces only.")] = False,
    phrases: Annotated[bool, typer.Option("--phrases", help="Join pairs such as new_york.")] = False,
    dim: Annotated[int | None, typer.Option(help="Dimensions; for cbow-sep, of both parts together.")] = None,
    window: Annotated[int | None, typer.Option(help="How far near words reach on each side.")] = None,
    fixed_window: Annotated[bool, typer.Option("--fixed-window", help="Never shrink or stretch the window.")] = False,
    in_order: Annotated[bool, typer.Option("--in-order", help="Do not shuffle the lines.")] = False,
    epochs: Annotated[int | None, typer.Option(help="Passes over the corpus.")] = None,
    negatives: Annotated[int | None, typer.Option(help="Random words to tell each target from.")] = None,
    min_count: Annotated[int | None, typer.Option(help="Rarer words get no vector.")] = None,
    subsample: Annotated[
        float | None, typer.Option(help="Words more frequent than this are thinned; 0 is off.")
    ] = None,
    learning_rate: Annotated[float | None, typer.Option(help="The first step size.")] = None,
    word_ngrams: Annotated[int | None, typer.Option(help="Up to 3, for sent2vec and cbow-char.")] = None,
    dropout: Annotated[int | None, typer.Option(help="Positions that lose their word n-grams.")] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same vectors.")] = None,
    threads: Annotated[int | None, typer.Option(help="More than 1 is faster, but not always repeatable.")] = None,
) -> None:
    """Train a model. Settings that you leave out suit the method and the size of the corpus."""
    with progress_bar() as progress:
        model = embedviz.train(**context.params, progress=progress)
    words, dimensions = model.vectors.shape
    print(f"{name}: {words:,} words × {dimensions} dimensions, trained in {model.seconds:.1f} s", file=sys.stderr)


@program.command()
def preprocess(
    text: str,
    steps: Annotated[
        str, typer.Option(help="Any of spelling, negation, punctuation, pos, stopwords, lemma, stem; or none.")
    ] = "punctuation",
    language: Language = "en",
) -> None:
    """Print a text's tokens after preprocessing steps, which are joined by commas."""
    with progress_bar() as progress:
        tokens = embedviz.preprocess(text, steps, language, progress)
    print(*tokens)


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
) -> None:
    """Bring in word2vec, GloVe, fastText or Projector vectors."""
    with progress_bar() as progress:
        words, dimensions = embedviz.import_vectors(file, name, metadata, language, progress).vectors.shape
    print(f"{name}: {words:,} words × {dimensions} dimensions", file=sys.stderr)
