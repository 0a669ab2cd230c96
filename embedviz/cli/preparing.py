"""The command that gets a workspace ready for a class."""

from typing import Annotated

import typer

import embedviz
from embedviz.cli.options import Json, program
from embedviz.cli.output import print_table, progress_bar
from embedviz.studies import STUDIES


@program.command()
def prepare(
    lesson: Annotated[str | None, typer.Argument(help=f"Only one of: {', '.join(STUDIES)}.")] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only say what is ready, and how long the rest takes.")
    ] = False,
    json: Json = False,
) -> None:
    """Download and train all that the pages and lessons need, so that none waits or needs a network."""
    with progress_bar() as progress:
        table = embedviz.prepare(lesson, dry_run=dry_run, progress=progress)
    print_table(table, json)
