"""Verbs for the workspace as a whole."""

import subprocess
import sys

import pandas as pd

from embedviz.api.session import Session
from embedviz.api.verb import verb
from embedviz.store import housekeeping


@verb
def disk(session: Session) -> pd.DataFrame:
    """Measures the parts of the workspace.

    Returns:
        A table of `part`, `megabytes`, and what the part `holds`.

    Example:
        >>> list(embedviz.disk()["part"])
        ['own', 'visitors', 'cache', 'downloads']
    """
    sizes = housekeeping.disk_use(session.workspace)
    rows = [(part, size / 1e6, housekeeping.PARTS[part]) for part, size in sizes.items()]
    return pd.DataFrame(rows, columns=["part", "megabytes", "holds"])


@verb
def clean(session: Session, *parts: str) -> float:
    """Frees disk space. Your named models and your uploads stay.

    Args:
        *parts: Any of "cache" (the default), "downloads" and "visitors".

    Returns:
        The megabytes that were freed.

    Example:
        >>> embedviz.clean("visitors")
        0.0
    """
    freed = housekeeping.clean(session.workspace, parts or ["cache"])
    if doubt := housekeeping.doubt(session.workspace):
        session.notice(doubt)
    return freed / 1e6


def app(
    port: int | None = None,
    host: str | None = None,
    browser: bool = True,
    classroom: bool = False,
    scheduler: str | None = None,
) -> None:
    """Serves the dashboard until it is interrupted.

    Args:
        port: By default 8501, or the next that is free.
        host: The address to listen on. By default, this computer only.
        browser: Whether to open the app in a browser.
        classroom: Whether others reach it through a proxy or a tunnel.
        scheduler: The address of a Dask cluster to train on.

    Returns:
        Nothing, once it has been interrupted.

    Example:
        >>> embedviz.app(port=8600, browser=False)  # doctest: +SKIP
    """
    values = {"port": port, "host": host, "scheduler": scheduler}
    flags = [f"--{name}={value}" for name, value in values.items() if value]
    flags.append("--browser" if browser else "--no-browser")
    if classroom:
        flags.append("--classroom")
    subprocess.run([sys.executable, "-m", "embedviz", "app", *flags], check=True)
