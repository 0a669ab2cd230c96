"""Where things are: the workspace, the mirror, and the files that ship with the app."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
APP_ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
SAMPLE_DATA = APP_ROOT / "sample_data"


def home() -> Path:
    return Path(os.environ.get("EMBEDVIZ_HOME") or platformdirs.user_data_dir("embedviz", appauthor=False)).expanduser()


def mirror() -> Path | None:
    folder = os.environ.get("EMBEDVIZ_MIRROR")
    return Path(folder).expanduser() if folder else None


@contextmanager
def atomic(target: Path) -> Iterator[Path]:
    """A path at which to write a file or folder. It appears as `target` whole, or not at all."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".draft-{uuid.uuid4().hex}")
    try:
        yield draft
        try:
            draft.replace(target)
        except OSError:
            # Folders are named by their content, so one that another process finished first is as good as ours.
            if not (draft.is_dir() and target.is_dir()):
                raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        draft.unlink(missing_ok=True)
