"""The parts of speech of a corpus's commonest words, found once."""

from itertools import islice
from typing import Any

from embedviz.catalogue.datasets import dataset
from embedviz.text.syntax import word_classes
from embedviz.text.tokenizer import is_word
from embedviz.tasks.corpora import CorpusRef, corpus_task, download_task
from embedviz.tasks.cached import derived_task
from embedviz.jobs.scheduler import Job, Task

TAGGED_WORDS = 4000


def classes_task(ref: CorpusRef) -> Task[dict[str, str]]:
    def make(job: Job[Any]) -> dict[str, Any]:
        if ref.language == "en":
            job.need(download_task(dataset("english-syntax")))
        corpus = job.need(corpus_task(ref)).without_text()
        words = list(islice(filter(is_word, corpus.words), TAGGED_WORDS))
        return {"classes": dict(zip(words, job.compute(word_classes, corpus, words), strict=True))}

    return derived_task("Parts of speech", ref.key, ["classes", TAGGED_WORDS], make, lambda classes: classes)
