"""The parts of speech of a corpus's commonest words."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

from embedviz.catalogue.datasets import dataset
from embedviz.jobs.job import Job
from embedviz.tasks.cached import Cached, Parts
from embedviz.tasks.corpora import CorpusRef
from embedviz.tasks.downloads import Download
from embedviz.text.syntax import word_classes
from embedviz.text.tokenizer import is_word

TAGGED_WORDS = 4000


@dataclass(frozen=True)
class WordClasses(Cached[dict[str, str]]):
    corpus: CorpusRef

    title = "Parts of speech"
    seconds = 15.0

    def compute(self, job: Job[Any]) -> Parts:
        if self.corpus.language == "en":
            job.need(Download(dataset("english-syntax")))
        corpus = job.need(self.corpus).without_text()
        words = list(islice(filter(is_word, corpus.words), TAGGED_WORDS))
        return {"classes": dict(zip(words, job.compute(word_classes, corpus, words), strict=True))}

    def build(self, parts: Parts) -> dict[str, str]:
        return parts["classes"]
