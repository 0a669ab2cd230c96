"""Getting a pretrained transformer."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from embedviz.analysis.transformer import load_transformer
from embedviz.catalogue.downloads import DownloadError
from embedviz.catalogue.pretrained import Pretrained, fetch_pretrained
from embedviz.jobs.job import Job
from embedviz.jobs.task import Task
from embedviz.progress import Update


class Fetched(NamedTuple):
    files: Pretrained | None
    failure: str = ""  # why it could not be downloaded


@dataclass(frozen=True)
class TransformerDownload(Task[Fetched]):
    """Gives the transformer's files, once they have been seen to run."""

    name: str  # on Hugging Face, or of a folder

    title = "Pretrained transformer"

    def run(self, job: Job[Any]) -> Fetched:
        try:
            files = fetch_pretrained(self.name, job.report)
        except DownloadError as error:
            return Fetched(None, str(error))
        job.report(Update("Loading it"))
        load_transformer(files)
        return Fetched(files)
