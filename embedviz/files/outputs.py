"""The one rule for writing outside the workspace: only an earlier output of the same kind is replaced.

A user's own vectors or table look just like ours, so an output is known by its checksum, which the workspace keeps.
"""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from embedviz.errors import UserError
from embedviz.paths import atomic, home


class OutputRefused(UserError):
    pass


@contextmanager
def outputs(kinds: Mapping[Path, str], force: bool = False) -> Iterator[list[Path]]:
    """A draft to write for each file, given with its kind. If one file may not be replaced, none is."""
    for path in kinds:
        if path.exists() and not path.is_file():
            raise OutputRefused(f"{path} is a folder or a device. Give the name of a file.")
    with ExitStack() as stack:
        drafts = [stack.enter_context(atomic(path)) for path in kinds]
        yield drafts
        receipts = [_receipt(draft, kind) for draft, kind in zip(drafts, kinds.values(), strict=True)]
        for (path, kind), receipt in zip(kinds.items(), receipts, strict=True):
            if not force and not _is_replaceable(path, kind, receipt):
                raise OutputRefused(
                    f"{path} exists, and is not {kind} as this workspace wrote it, so it was kept. "
                    "Choose another name, or replace it with --force (in Python, force=True)."
                )
        for receipt in receipts:
            receipt.parent.mkdir(parents=True, exist_ok=True)
            receipt.touch()


def _is_replaceable(path: Path, kind: str, new_receipt: Path) -> bool:
    """Nothing is lost with an empty file, or with one that equals the new output."""
    if not path.exists() or path.stat().st_size == 0:
        return True
    receipt = _receipt(path, kind)
    return receipt == new_receipt or receipt.exists()


def _receipt(file: Path, kind: str) -> Path:
    """An empty file whose name is the checksum of an output and its kind."""
    with file.open("rb") as stream:
        return home() / "outputs" / hashlib.file_digest(stream, lambda: hashlib.sha256(kind.encode())).hexdigest()
