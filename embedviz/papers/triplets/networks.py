"""The tasks that train SkipThought and InferSent."""

from dataclasses import dataclass
from typing import Any

from embedviz.analysis.model import Model
from embedviz.catalogue.datasets import Dataset
from embedviz.files.user_file import UserFile
from embedviz.jobs.job import Job
from embedviz.neural import recipe
from embedviz.neural.recipe import Trained
from embedviz.papers.triplets.entailment import read_user_pairs
from embedviz.papers.triplets.sentence_neighbors import without_held_out
from embedviz.papers.triplets.sentence_sets import read_sick
from embedviz.papers.triplets.tasks import Triplets
from embedviz.store.items import kept_in_memory
from embedviz.tasks.corpora import CorpusRef
from embedviz.tasks.downloads import Download
from embedviz.tasks.networks import NetworkTraining
from embedviz.tasks.subsets import ChildCorpus
from embedviz.tasks.training import Training
from embedviz.text.corpus import Corpus

NETWORKS = SKIPTHOUGHT, INFERSENT = recipe.SKIPTHOUGHT.title, recipe.INFERSENT.title
NOT_PUBLISHED = "small and trained here, not the published checkpoints"
HELD_OUT_TESTS = {
    SKIPTHOUGHT: "tells the true next sentence from a random one",
    INFERSENT: "labels held-out entailment pairs rightly",
}
_read_once = kept_in_memory(2)(read_user_pairs)  # every seed asks, and a page plans its study again at every click


@dataclass(frozen=True)
class WithoutHeldOut(ChildCorpus):
    """The text for SkipThought's word vectors, which must not learn from the sentences that test it."""

    def make(self, job: Job[Any]) -> Corpus:
        return job.compute(without_held_out, job.need(self.parent))


@dataclass(frozen=True)
class SkipThoughtTraining(NetworkTraining):
    corpus: CorpusRef
    vectors: Training

    def data(self, job: Job[Any]) -> list[object]:
        return [job.need(self.corpus).without_text(), job.need(self.vectors).space()]

    @staticmethod
    def train(*arguments: Any) -> Trained:
        from embedviz.papers.triplets import skipthought

        return skipthought.train(*arguments)


@dataclass(frozen=True)
class InferSentTraining(NetworkTraining):
    pairs: UserFile | Dataset  # the user's, or SICK
    language: str
    triplets: Triplets  # their sentences are kept out of training
    vectors: Training | Model

    def __post_init__(self) -> None:
        super().__post_init__()
        if isinstance(self.pairs, UserFile):
            _read_once(self.pairs, self.language)  # a mistake in the file shows before any training

    def data(self, job: Job[Any]) -> list[object]:
        if isinstance(self.pairs, UserFile):
            pairs = _read_once(self.pairs, self.language)
        else:
            pairs = read_sick(job.need(Download(self.pairs)))
        excluded = {sentence for triplet in job.need(self.triplets) for sentence in triplet[1:]}
        model = job.need(self.vectors) if isinstance(self.vectors, Training) else self.vectors
        return [pairs, excluded, model.space()]

    @staticmethod
    def train(*arguments: Any) -> Trained:
        from embedviz.papers.triplets import infersent

        return infersent.train(*arguments)
