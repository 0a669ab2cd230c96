"""Commands that ask something of a model, or of two."""

from pathlib import Path
from typing import Annotated

import typer

import embedviz
from embedviz.cli.options import Columns, Force, Header, Json, ModelName, Part, column_roles, program
from embedviz.cli.output import ask, print_table
from embedviz.errors import UserError


@program.command()
def neighbors(model: ModelName, word: str, part: Part = None, top: int = 10, json: Json = False) -> None:
    """List the words nearest to a word."""
    print_table(embedviz.neighbors(model, word, part, top), json)


@program.command("map")
def draw_map(
    model: ModelName,
    out: Annotated[Path, typer.Option(help="A .html file for the picture, or a .csv file for the positions.")],
    words: Annotated[int, typer.Option(help="How many of the most frequent words.")] = 10_000,
    part: Part = None,
    projection: Annotated[str, typer.Option(help="umap, pca or tsne.")] = "umap",
    dimensions: Annotated[int, typer.Option(help="2 or 3.")] = 2,
    force: Force = False,
) -> None:
    """Lay words out on a map."""
    from embedviz.files.outputs import outputs
    from embedviz.files.vector_export import csv_bytes

    if (suffix := out.suffix.lower()) not in (".html", ".csv"):
        raise UserError(f"{out.name} ends in neither .html nor .csv. Choose one of them.")
    if suffix == ".html":
        content = ask(embedviz.map, model, words, part, projection, dimensions).to_html(div_id="map").encode()
    else:
        content = csv_bytes(ask(embedviz.map_table, model, words, part, projection, dimensions))
    with outputs({out: "a map"}, force) as (draft,):
        draft.write_bytes(content)


@program.command()
def compare(first: ModelName, second: ModelName, part: Part = None, json: Json = False) -> None:
    """Say whether two models of one text differ by more than two seeds do."""
    table = ask(embedviz.compare, first, second, part)
    if not json:  # the reason has been printed as a note
        table = table.drop(columns="reason").T.reset_index().set_axis(["measure", "value"], axis=1)
    print_table(table, json)


@program.command()
def evaluate(
    model: ModelName,
    benchmarks: Annotated[list[str] | None, typer.Argument(help="Names or files. Default: all at hand.")] = None,
    part: Part = None,
    rule: Annotated[str, typer.Option(help="For analogies: 3cosadd or 3cosmul.")] = "3cosadd",
    header: Header = None,
    columns: Columns = None,
    json: Json = False,
) -> None:
    """Score a model on word similarity and analogies."""
    table = ask(
        embedviz.evaluate,
        model,
        *(benchmarks or []),
        part=part,
        rule=rule,
        header=header,
        columns=column_roles(columns),
    )
    print_table(table, json)


@program.command()
def align(
    source: str,
    target: str,
    dictionary: Annotated[
        str | None, typer.Option(help="muse, induced, or a file of word pairs. Default: muse if it is at hand.")
    ] = None,
    mapping: Annotated[str, typer.Option(help="procrustes or least-squares.")] = "procrustes",
    retrieval: Annotated[str, typer.Option(help="How translations are ranked: cosine or csls.")] = "cosine",
    self_learning: Annotated[bool, typer.Option("--self-learning", help="Grow the dictionary from the map.")] = False,
    seed_pairs: Annotated[int | None, typer.Option(help="Fit on only this many words.")] = None,
    header: Header = None,
    columns: Columns = None,
    json: Json = False,
) -> None:
    """Map one model onto another, and score the translation of held-out words."""
    table = ask(
        embedviz.align,
        source,
        target,
        dictionary,
        mapping=mapping,
        retrieval=retrieval,
        self_learning=self_learning,
        seed_pairs=seed_pairs,
        header=header,
        columns=column_roles(columns),
    )
    print_table(table, json)
