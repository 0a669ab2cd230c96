"""What work may cost: the limits of a visitor, and the size past which nothing starts without a click."""

import shutil
import time
from typing import Any

from embedviz.errors import UserError
from embedviz.files.user_file import UserFile
from embedviz.jobs.job import Cost, Job, Unconfirmed
from embedviz.store import housekeeping, items
from embedviz.store.workspace import Workspace

LARGE = Cost(seconds=60, memory=1e9, disk=150e6)
VISITOR = Cost(seconds=15 * 60, memory=2e9, disk=3e9)  # for one piece of work, at any one time, and in all
VISITOR_UPLOAD_MEGABYTES = 200  # Streamlit holds uploads in memory, and a class has thirty
FREE_DISK_BYTES = 2e9  # left to the owner, however many visitors there are
_CACHE_COUNTS_SECONDS = 3600  # after this the cache may drop a result, and the cache has its own limit


def admit(job: Job[Any], cost: Cost) -> None:
    """Every large piece of work passes here before it starts."""
    if not job.workspace.is_owner:
        _admit_visitor(job, cost)
    if not job.confirmed and any(part > most for part, most in zip(cost, LARGE, strict=True)):
        raise Unconfirmed(cost)


def admit_upload(job: Job[Any], files: list[UserFile]) -> None:
    """Takes the files that the upload holds. Choosing it was the click, so nothing is asked."""
    if job.workspace.is_owner:
        return
    size = 0
    for block in (block for file in files for block in file.blocks()):  # a packed file's own size is only a guess
        if (size := size + len(block)) > VISITOR_UPLOAD_MEGABYTES * 2**20:
            raise UserError(
                f"That is more than {VISITOR_UPLOAD_MEGABYTES} MB unpacked, which is a visitor's limit. Use a part of it."
            )
    _admit_visitor(job, Cost(0, memory=8 * size, disk=3 * size))


def disk_used(workspace: Workspace) -> int:
    """What was stored for a visitor, if they keep it by name or as an upload, or if it is new."""
    kept, new = housekeeping.kept_by(workspace, [workspace]), time.time() - _CACHE_COUNTS_SECONDS
    return sum(
        size for path, (size, when) in items.written_for(workspace).items() if when > new or kept & set(path.parts)
    )


def in_bytes(size: float) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{max(size / 1e6, 1):.0f} MB"


def _admit_visitor(job: Job[Any], cost: Cost) -> None:
    if cost.seconds > VISITOR.seconds:
        raise UserError(
            f"This would take about {cost.seconds / 60:,.0f} minutes, and a visitor's limit is "
            f"{VISITOR.seconds / 60:.0f}. Use fewer passes, fewer dimensions or less text."
        )
    if cost.memory > VISITOR.memory:
        raise UserError(
            f"This would need about {in_bytes(cost.memory)} of memory, and a visitor's limit is "
            f"{in_bytes(VISITOR.memory)}. Use less text, fewer dimensions or a higher minimum count."
        )
    # Claimed before it is counted, so that jobs which start together see each other.
    job.memory_share, job.disk = cost.memory / VISITOR.memory, cost.disk
    if not cost.disk:
        return
    under_way = job.unfinished_jobs()
    total = disk_used(job.workspace) + sum(other.disk for other in under_way if other.person == job.person)
    if total > VISITOR.disk:
        raise UserError(
            f"With this you would store about {in_bytes(total)}, and a visitor's limit is {in_bytes(VISITOR.disk)}. "
            "Delete a model or a corpus on the Train page, or wait: results without a name count only for an hour."
        )
    job.workspace.home.mkdir(parents=True, exist_ok=True)
    if shutil.disk_usage(job.workspace.home).free - sum(other.disk for other in under_way) < FREE_DISK_BYTES:
        raise UserError("The server's disk is nearly full. Ask the person who runs this app to free some space.")
