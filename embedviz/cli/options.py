"""The program, and the options that its commands share."""

from typing import Annotated

import typer

program = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)

Json = Annotated[bool, typer.Option("--json", help="Print a list of records.")]
Force = Annotated[bool, typer.Option("--force", help="Replace a file even if it is not an earlier output.")]
Part = Annotated[str | None, typer.Option(help="style or meaning (the default), for a cbow-sep model.")]
ModelName = Annotated[str, typer.Argument(metavar="MODEL", help="A name from `embedviz models`.")]
SelfLearning = Annotated[bool, typer.Option("--self-learning", help="Grow the dictionary from the map.")]
Retrieval = Annotated[str, typer.Option(help="How translations are ranked: cosine or csls.")]
Language = Annotated[str, typer.Option(help="The language of your files: en, fr, de, ru, ja, zh, other, and more.")]
Scheduler = Annotated[str | None, typer.Option(help="Train on the Dask cluster at this address, which you trust.")]
