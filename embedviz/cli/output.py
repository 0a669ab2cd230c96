"""Tables to standard output, progress to standard error."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from embedviz.progress import Progress, Update

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")
P = ParamSpec("P")


def ask(verb: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """The verb's answer, behind a progress bar."""
    from embedviz.api.session import script_session

    with progress_bar() as progress:
        return script_session(progress).ask(verb, *arguments, **options)


def records(table: "pd.DataFrame") -> list[dict[str, Any]]:
    return json.loads(table.to_json(orient="records"))


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=sys.stdout.encoding.lower() != "utf-8", indent=1))


def print_table(table: "pd.DataFrame", as_json: bool = False) -> None:
    if as_json:
        return print_json(records(table))
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    def cell(value: object) -> Text:
        if isinstance(value, list):
            return Text(", ".join(value))
        if isinstance(value, float):
            return Text(f"{value:.3f}")
        return Text("" if value is None else str(value))

    columns = (
        Column(Text(name), justify="right" if table[name].dtype.kind in "if" else "left", overflow="fold")
        for name in table
    )
    shown = Table(*columns, box=None, pad_edge=False)
    for record in records(table):
        shown.add_row(*map(cell, record.values()))
    return Console(width=None if sys.stdout.isatty() else 10_000).print(shown)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on a terminal, and a line for each stage elsewhere."""
    if not sys.stderr.isatty():
        said = {"Starting"}

        def log(update: Update) -> None:
            if update.message not in said:
                said.add(update.message)
                print(update.message, file=sys.stderr)

        yield log
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=1)
        yield lambda update: bar.update(task, description=update.message, completed=min(update.fraction or 0, 0.999))
