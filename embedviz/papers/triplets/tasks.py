"""What the triplet tests wait for: the grammar, and the triplets themselves."""

from dataclasses import dataclass
from typing import Any

from embedviz.catalogue.datasets import Dataset, dataset
from embedviz.errors import UserError
from embedviz.files.user_file import UserFile
from embedviz.jobs.job import Job
from embedviz.jobs.task import Task
from embedviz.papers.triplets.sentence_sets import read_sentence_pairs
from embedviz.papers.triplets.sentences import Sentences, Triplet, read_user_sentences
from embedviz.papers.triplets.transformations import RESOURCES, transform
from embedviz.papers.triplets.triplet_tests import make_triplets
from embedviz.progress import Update
from embedviz.store.items import kept_in_memory
from embedviz.tasks.cached import Cached, Parts
from embedviz.tasks.downloads import Download

CATALOGUE_TRIPLETS = 1000  # for each test: enough for intervals of three points, and a transformer needs only a minute
_read_once = kept_in_memory(8)(read_user_sentences)  # a page plans its study again at every click


def grammar_downloads() -> tuple[Download, ...]:
    return tuple(Download(dataset(name)) for name in RESOURCES)


@dataclass(frozen=True)
class Grammar(Task[bool]):
    """Once it is done, `transform` answers at once in this process."""

    title = "English grammar"

    def run(self, job: Job[Any]) -> bool:
        job.need_all(grammar_downloads())
        job.report(Update("Loading the parser and WordNet"))
        return bool(transform("A girl is chasing a dog."))


@dataclass(frozen=True)
class Triplets(Cached[list[Triplet]]):
    sources: tuple[Sentences | UserFile | Dataset, ...]
    grammar: tuple[Download, ...]  # empty if every source holds ready triplets

    title = "Triplets"

    @classmethod
    def of(cls, *sources: Sentences | UserFile | Dataset) -> "Triplets":
        are_ready = all(isinstance(source, UserFile) and _read_once(source).triplets for source in sources)
        return cls(sources, () if are_ready else grammar_downloads())

    @property
    def user_sentences(self) -> list[Sentences]:
        return [_read_once(source) for source in self.sources if isinstance(source, UserFile)]

    def compute(self, job: Job[Any]) -> Parts:
        job.need_all(self.grammar)
        triplets = []
        for source in self.sources:
            if isinstance(source, Dataset):
                sentences = read_sentence_pairs(source, job.need(Download(source)))
                triplets += job.compute(make_triplets, sentences, CATALOGUE_TRIPLETS)
            else:
                sentences = _read_once(source) if isinstance(source, UserFile) else source
                triplets += job.compute(make_triplets, sentences, None)
        if not triplets:
            raise UserError(
                "No test applies to these sentences. They must be English statements, one to a line or row."
            )
        return {"triplets": triplets}

    def build(self, parts: Parts) -> list[Triplet]:
        return [Triplet(*row) for row in parts["triplets"]]
