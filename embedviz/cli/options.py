"""The program, and the options that its commands share."""

from typing import Annotated

import typer

from embedviz.errors import UserError

program = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)

Json = Annotated[bool, typer.Option("--json", help="Print a list of records.")]
Force = Annotated[bool, typer.Option("--force", help="Replace a file even if it is not an earlier output.")]
Part = Annotated[str | None, typer.Option(help="style or meaning (the default), for a cbow-sep model.")]
ModelName = Annotated[str, typer.Argument(metavar="MODEL", help="A name from `embedviz models`.")]
Language = Annotated[str, typer.Option(help="The language of your files: en, fr, de, ru, ja, zh, other, and more.")]
TextColumn = Annotated[str | None, typer.Option(help="The column of a table that holds the text.")]
SourceColumn = Annotated[str | None, typer.Option(help="The column that says who or what it is from.")]
Scheduler = Annotated[str | None, typer.Option(help="Train on the Dask cluster at this address, which you trust.")]
Header = Annotated[
    bool | None,
    typer.Option("--header/--no-header", help="Whether a table's first row holds titles. Default: worked out."),
]
Columns = Annotated[
    list[str] | None,
    typer.Option("--column", metavar="ROLE=COLUMN", help="Such as rating=mean or word=2. May be repeated."),
]


def column_roles(given: list[str] | None) -> dict[str, str]:
    if wrong := [each for each in given or [] if "=" not in each]:
        raise UserError(f"--column takes a role and its column, such as rating=mean, not {wrong[0]!r}.")
    return dict(each.split("=", 1) for each in given or [])
