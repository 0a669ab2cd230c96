"""What the triplet tests wait for: the parser, a pretrained encoder, and the triplets themselves."""

from typing import Any

from embedviz.analysis.transformer import load_transformer
from embedviz.catalogue.datasets import Dataset, dataset
from embedviz.catalogue.pretrained import DEFAULT_TRANSFORMER, Pretrained, fetch_pretrained
from embedviz.errors import UserError
from embedviz.jobs.scheduler import Job, Task
from embedviz.papers.triplets.sentence_sets import read_sentence_pairs
from embedviz.papers.triplets.sentences import Sentences, Triplet
from embedviz.papers.triplets.transformations import RESOURCES, TRANSFORMATIONS_VERSION, transform
from embedviz.papers.triplets.triplet_tests import make_triplets
from embedviz.progress import Update
from embedviz.store import workspace as people
from embedviz.tasks.cached import derived_task
from embedviz.tasks.corpora import download_task
from embedviz.training.recipe import digest

CATALOGUE_TRIPLETS = 1000  # a test: enough for intervals of three points, and a transformer needs only a minute


def grammar_task() -> Task[bool]:
    """Once it is done, `transform` answers at once in this process."""

    def run(job: Job[bool]) -> bool:
        _fetch_grammar(job)
        job.report(Update("Loading the parser and WordNet"))
        return bool(transform("A girl is chasing a dog."))

    return Task("grammar english", "English grammar", run)


def transformer_task(name: str) -> Task[Pretrained]:
    """Its files, once they have been seen to run."""
    if name != DEFAULT_TRANSFORMER:
        people.owner_only("name another transformer")

    def run(job: Job[Pretrained]) -> Pretrained:
        files = fetch_pretrained(name, job.report)
        job.report(Update("Loading it"))
        load_transformer(files)
        return files

    return Task(f"transformer {digest(name)}", "Pretrained transformer", run)


def triplets_task(sources: list[Sentences] | Dataset) -> Task[list[Triplet]]:
    def make(job: Job[Any]) -> dict[str, Any]:
        if isinstance(sources, Dataset):
            texts, most = [read_sentence_pairs(sources, job.need(download_task(sources)))], CATALOGUE_TRIPLETS
        else:
            texts, most = sources, None
        if any(text.paraphrases for text in texts):
            _fetch_grammar(job)
        if not (triplets := [triplet for text in texts for triplet in job.compute(make_triplets, text, most)]):
            raise UserError(
                "No test applies to these sentences. They must be English statements, one to a line or row."
            )
        return {"triplets": triplets}

    content = [file.sha256 for file in sources.files] if isinstance(sources, Dataset) else digest(sources)
    inputs = ["triplets", TRANSFORMATIONS_VERSION, content]
    return derived_task("Triplets", "studies", inputs, make, lambda triplets: [Triplet(*row) for row in triplets])


def _fetch_grammar(job: Job[Any]) -> None:
    for name in RESOURCES:
        job.need(download_task(dataset(name)))
