"""Verbs for the catalogue's data sets."""

from pathlib import Path

import pandas as pd

from embedviz.api.inputs import own_path
from embedviz.api.session import Session
from embedviz.api.verb import verb
from embedviz.catalogue import downloads
from embedviz.catalogue.datasets import catalogue, dataset
from embedviz.errors import UserError, listing
from embedviz.files.outputs import OutputRefused
from embedviz.tasks.downloads import Download


@verb
def datasets(session: Session) -> pd.DataFrame:
    """Lists the catalogue.

    Returns:
        A table of `name`, `kind`, `title`, `language`, `words`, `credit`, `licence`, and `download_mb`, which is what
        is still to fetch.

    Example:
        >>> float(embedviz.datasets().set_index("name").loc["wikipedia", "download_mb"])
        0.0
    """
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


@verb
def download(session: Session, *datasets: str) -> list[Path]:
    """Fetches data sets into the workspace, unless they are there already.

    Args:
        *datasets: Names from the catalogue.

    Returns:
        Their files.

    Example:
        >>> [path.name for path in embedviz.download("wordsim353")]
        ['wordsim353.tsv']
    """
    entries = [dataset(name) for name in datasets]
    return [path for entry in entries for path in session.result(Download(entry))]


@verb
def mirror(session: Session, folder: str | Path, *datasets: str, force: bool = False) -> None:
    """Fills a folder that EMBEDVIZ_MIRROR can name on computers without a network. One failure does not stop the rest.

    Args:
        folder: Where to put the files.
        *datasets: Names from the catalogue. By default, all of them.
        force: Replace files in the folder that are not earlier copies.

    Returns:
        Nothing.

    Example:
        >>> embedviz.mirror("usb-stick", "wordsim353")
    """
    failures = {}
    for entry in [dataset(name) for name in datasets] or [entry for entry in catalogue().values() if not entry.parts]:
        try:
            session.result(Download(entry))
            downloads.fill_mirror(entry, own_path(session, folder), force=force)
        except (downloads.DownloadError, OutputRefused) as error:
            failures[entry.name] = str(error)
    if failures:
        raise UserError(f"The mirror has all but {listing(failures)}. {next(iter(failures.values()))}")
