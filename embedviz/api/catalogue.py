"""The app, the catalogue and the workspace."""

import subprocess
import sys
from pathlib import Path

import pandas as pd

from embedviz.api.common import notice
from embedviz.catalogue import downloads
from embedviz.catalogue.datasets import catalogue, dataset
from embedviz.files.outputs import OutputRefused
from embedviz.errors import UserError, listing
from embedviz.progress import Progress, silent
from embedviz.store import housekeeping


def app(
    port: int | None = None,
    host: str | None = None,
    browser: bool = True,
    classroom: bool = False,
    scheduler: str | None = None,
) -> None:
    """Serve the dashboard until it is interrupted."""
    values = [
        f"--{name}={value}" for name, value in {"port": port, "host": host, "scheduler": scheduler}.items() if value
    ]
    flags = ["--no-browser"] * (not browser) + ["--classroom"] * classroom
    subprocess.run([sys.executable, "-m", "embedviz", "app", *values, *flags], check=True)


def datasets() -> pd.DataFrame:
    """The catalogue. `download_mb` is what is still to fetch."""
    return pd.DataFrame(
        {
            "name": entry.name,
            "kind": entry.kind,
            "title": entry.title,
            "language": entry.language,
            "words": entry.words or None,
            "download_mb": round(downloads.bytes_to_download(entry) / 1e6, 3),
            "credit": entry.credit,
            "licence": entry.licence,
        }
        for entry in catalogue().values()
    ).astype({"words": "Int64"})


def download(*datasets: str, progress: Progress = silent) -> list[Path]:
    """Fetch catalogue data sets into the workspace, and return their files."""
    entries = [dataset(name) for name in datasets]
    return [path for entry in entries for path in downloads.fetch(entry, progress)]


def mirror(folder: str | Path, *datasets: str, force: bool = False, progress: Progress = silent) -> None:
    """Fill a folder for EMBEDVIZ_MIRROR with the named data sets, or with all. One that fails does not stop the rest."""
    failures = {}
    for entry in [dataset(name) for name in datasets] or [entry for entry in catalogue().values() if not entry.parts]:
        try:
            downloads.fill_mirror(entry, Path(folder), progress, force)
        except (downloads.DownloadError, OutputRefused) as error:
            failures[entry.name] = str(error)
    if failures:
        raise UserError(f"The mirror has all but {listing(failures)}. {next(iter(failures.values()))}")


def disk() -> pd.DataFrame:
    """The parts of the workspace, and their sizes."""
    rows = [(part, size / 1e6, housekeeping.PARTS[part]) for part, size in housekeeping.disk_use().items()]
    return pd.DataFrame(rows, columns=["part", "megabytes", "holds"])


def clean(*parts: str) -> float:
    """Delete the "cache" (the default), the "downloads" or the work of "visitors". Returns the megabytes freed."""
    freed = housekeeping.clean(parts or ["cache"])
    if doubt := housekeeping.doubt():
        notice(doubt)
    return freed / 1e6
