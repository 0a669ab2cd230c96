"""What a user can change in the n-gram study."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from embedviz.catalogue.datasets import Dataset
from embedviz.errors import UserError
from embedviz.settings import Setting
from embedviz.studies.options import Options
from embedviz.tasks.corpora import CorpusRef, catalogue_corpus
from embedviz.tasks.evaluation import benchmark_entries
from embedviz.tasks.examples import EXAMPLE_CORPUS
from embedviz.tasks.training import Training

ORDERS = {1: "unigrams", 2: "bigrams", 3: "trigrams"}
Experiment = Literal["sent2vec", "all", "size", "training"]
EXPERIMENTS: dict[Experiment, str] = {
    "sent2vec": "Sent2Vec with and without n-grams",
    "all": "All methods",
    "size": "Too little text?",
    "training": "Too little training?",
}
CURVES = ("size", "training")  # these tune the learning rate on the catalogue's benchmarks
_DEFAULTS = {"dim": 96, "epochs": 5, "subsample": 5e-5}
_NOT_FOR = {
    "sent2vec": ("window",),
    "all": (),
    "size": ("window", "learning_rate", "tests"),
    "training": ("window", "learning_rate", "tests", "epochs"),
}


@dataclass(frozen=True, kw_only=True)
class NgramOptions(Options):
    experiment: Annotated[Experiment, Setting("The experiment")] = "sent2vec"

    refused_settings = ("seed", "word_ngrams", "fixed_window")

    def __post_init__(self) -> None:
        super().__post_init__()
        given = [*self.settings, "tests"] if self.tests else list(self.settings)
        if refused := [name for name in given if name in _NOT_FOR[self.experiment]]:
            raise UserError(f"The experiment “{self.experiment}” does not take {refused[0]}. Leave it out.")

    @property
    def text(self) -> CorpusRef:
        return self.corpus or catalogue_corpus(default_corpus(self.experiment))

    def optional_data(self) -> list[Dataset]:
        entries = benchmark_entries(self.text.language)
        return [entry for entry in entries if entry.kind == "similarity" or self.experiment not in CURVES]

    def ngram_training(self, corpus: CorpusRef, method: str, order: int, **fixed: Any) -> Training:
        return self.training(corpus, method, _DEFAULTS, word_ngrams=order, **fixed)


def default_corpus(experiment: Experiment) -> str:
    return "general-english" if experiment in CURVES else EXAMPLE_CORPUS
