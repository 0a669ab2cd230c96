"""What a user can change in the preprocessing study."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self

from embedviz.analysis.model import Model
from embedviz.api.inputs import model_named
from embedviz.api.session import Session
from embedviz.catalogue.datasets import datasets
from embedviz.errors import UserError, listing
from embedviz.files.labelled import labelled_table
from embedviz.files.tables import TableReader
from embedviz.neural import check_torch
from embedviz.neural.recipe import LSTM
from embedviz.papers.preprocessing.conditions import Place
from embedviz.papers.preprocessing.corpora import LabelledCorpus, LabelledSet, LabelledTable
from embedviz.settings import Setting
from embedviz.studies.networks import NetworkOptions
from embedviz.training.methods import METHODS

Method = Literal["cbow", "skipgram", "bert"]
Classifier = Literal["linear", "lstm"]

METHOD_TITLES = {"cbow": METHODS["cbow"].title, "skipgram": METHODS["skipgram"].title, "bert": "A small BERT"}
TASKS = {entry.name: entry for entry in datasets("labelled")}
TASK_TITLES = {name: entry.title for name, entry in TASKS.items()}
DEFAULT_CORPUS, DEFAULT_TASK = "film-reviews", "imdb"
DEFAULT_WORDS, WORD_LIMITS = 3_000_000, (1000, 10**10)


@dataclass(frozen=True, kw_only=True)
class PreprocessingOptions(NetworkOptions):
    experiment: Annotated[
        Literal["each", "all-but-one", "full"],
        Setting("The conditions", "full is all-but-one with two methods, the paper's two corpora and every task."),
    ] = "each"
    tasks: Annotated[
        tuple[str, ...] | None,
        Setting("Labelled sets", "IMDB, unless you give a table of your own.", choices=TASK_TITLES, noun="task"),
    ] = None
    methods: Annotated[tuple[Method, ...] | None, Setting("The embeddings to train", noun="method for this study")] = (
        None
    )
    pretrained: Annotated[tuple[str, ...], Setting("The names of imported vectors to compare with")] = ()
    classifier: Annotated[Classifier, Setting("The classifier")] = "linear"
    where: Annotated[
        Place,
        Setting("Where the steps run", "pre is on the corpus, post on the labelled texts.", noun="place for the steps"),
    ] = "both"
    words: Annotated[int, Setting("The most words to take from a corpus", "", WORD_LIMITS, noun="number of words")] = (
        DEFAULT_WORDS
    )
    texts: Annotated[
        int | None, Setting("The most texts to take from a task", "", (20, 10**9), noun="number of texts")
    ] = None
    pretrained_models: Mapping[str, Model] = field(default_factory=dict)  # `resolved` opens them

    refused_settings = ("seed", "steps", "word_ngrams", "dropout")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.methods == ():
            raise UserError(f"Choose at least one method from: {listing(METHOD_TITLES)}.")
        if self.classifier == "lstm":
            check_torch(LSTM.title)
        elif self.sizes_a_network and "bert" not in self.method_list:
            raise UserError("This study has no network to size. Choose the classifier lstm, or the method bert.")
        if self.settings and self.method_list == ["bert"]:
            raise UserError(f"BERT does not take {listing(self.settings)}. Those settings are for word vectors.")

    @property
    def method_list(self) -> list[str]:
        usual = ["cbow", "skipgram"] if self.experiment == "full" else ["cbow"]
        return list(dict.fromkeys(self.methods or usual))

    def labelled_corpora(self) -> tuple[LabelledCorpus, ...]:
        names = self.tasks or ()
        if self.tasks is None and not self.tests:
            names = tuple(TASKS) if self.experiment == "full" else (DEFAULT_TASK,)
        _, language = self.table_reader("tests")
        found = (
            *(LabelledSet(self.texts, TASKS[name]) for name in dict.fromkeys(names)),
            *(LabelledTable(self.texts, file, language) for file in self.tests),
        )
        if not found:
            raise UserError("Choose a task, or add a labelled table of your own.")
        if len({task.title for task in found}) < len(found):
            raise UserError("Two of the labelled tables have one name. Rename one of them.")
        return found

    def table_reader(self, name: str) -> tuple[TableReader, str]:
        return labelled_table, self.corpus.language if self.corpus else self.language

    def resolved(self, session: Session) -> Self:
        models = {name: model_named(session, name) for name in self.pretrained}
        return replace(super().resolved(session), pretrained_models=models)
