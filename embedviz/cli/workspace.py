"""Commands for the app and the catalogue."""

from pathlib import Path
from typing import Annotated

import typer

import embedviz
from embedviz.cli.options import Force, Json, Scheduler, program
from embedviz.cli.output import ask, print_table

data = typer.Typer(help="List, download or mirror the catalogue's data sets.")
program.add_typer(data, name="data")
Port = Annotated[int | None, typer.Option(min=1, max=65535, help="Default: 8501, or the next that is free.")]
Host = Annotated[str | None, typer.Option(help="Default: this computer only.")]
Browser = Annotated[bool, typer.Option("--browser/--no-browser", help="Open the app in a browser.")]
Classroom = Annotated[bool, typer.Option("--classroom", help="Others reach it through a proxy or a tunnel.")]


@program.callback(invoke_without_command=True)
def default(context: typer.Context, port: Port = None, host: Host = None, browser: Browser = True) -> None:
    """A laboratory for word embeddings. With no command, it opens the app."""
    if context.invoked_subcommand is None:
        app(port, host, browser)


@program.command()
def app(
    port: Port = None,
    host: Host = None,
    browser: Browser = True,
    classroom: Classroom = False,
    scheduler: Scheduler = None,
) -> None:
    """Open the dashboard."""
    from embedviz.server.startup import serve

    serve(port, host, browser, classroom, scheduler)


@data.command("list")
def list_data(json: Json = False) -> None:
    """Show the catalogue. With --json, credits too."""
    table = embedviz.datasets()
    print_table(table if json else table.drop(columns="credit"), json)


@data.command()
def get(names: list[str]) -> None:
    """Download data sets into the workspace."""
    ask(embedviz.download, *names)


@data.command()
def mirror(
    folder: Path, names: Annotated[list[str] | None, typer.Argument(help="Default: all.")] = None, force: Force = False
) -> None:
    """Fill a folder that EMBEDVIZ_MIRROR can name on computers without a network."""
    ask(embedviz.mirror, folder, *(names or []), force=force)


@program.command()
def disk(json: Json = False) -> None:
    """Show what the workspace holds, and its size."""
    print_table(embedviz.disk(), json)


@program.command()
def clean(
    parts: Annotated[list[str] | None, typer.Argument(help="cache (the default), downloads, visitors.")] = None,
) -> None:
    """Free disk space. Your named models and your uploads stay."""
    print(f"Freed {embedviz.clean(*(parts or [])):,.1f} MB.")
