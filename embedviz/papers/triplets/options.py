"""What a user can change in the triplet study."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, Self, cast

from embedviz.analysis.model import Model
from embedviz.api.inputs import Columns
from embedviz.api.session import Session, StoredSession
from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.pretrained import DEFAULT_TRANSFORMER, Pretrained, local_pretrained
from embedviz.errors import UserError, check_choice
from embedviz.files.tables import TableReader
from embedviz.files.user_file import UserFile
from embedviz.papers.triplets.entailment import COLUMNS, entailment_table
from embedviz.papers.triplets.networks import INFERSENT, NETWORKS, SKIPTHOUGHT
from embedviz.papers.triplets.sentences import own_sentences, sentence_table
from embedviz.papers.triplets.tasks import Triplets
from embedviz.settings import Setting
from embedviz.studies.networks import NetworkOptions
from embedviz.studies.options import read_options
from embedviz.tasks.corpora import CorpusRef, catalogue_corpus
from embedviz.tasks.examples import EXAMPLE_CORPUS
from embedviz.tasks.pretrained import TransformerDownload

Experiment = Literal["model-written", "sick", "msr-paraphrase"]


@dataclass(frozen=True, kw_only=True)
class TripletOptions(NetworkOptions):
    experiment: Annotated[Experiment, Setting("The sentences to make triplets of")] = "model-written"
    model: Annotated[Model | None, Setting("The word vectors to average", "By default, CBOW is trained.")] = None
    transformer: Annotated[str, Setting("The transformer", 'A Hugging Face name, a folder, or "" for none.')] = (
        DEFAULT_TRANSFORMER
    )
    encoders: Annotated[tuple[str, ...], Setting("The neural encoders to add", "skipthought, infersent.")] = ()
    pairs: Annotated[UserFile | None, Setting("Entailment pairs for InferSent, in place of SICK")] = None
    pretrained: Pretrained | None = None  # the transformer's files, which `resolved` finds

    refused_settings = ("seed", "word_ngrams")

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in self.encoders:
            check_choice("neural encoder", name.lower(), map(str.lower, NETWORKS))
        if self.pairs and INFERSENT not in self.networks:
            raise UserError("Entailment pairs are for training InferSent. Choose it among the encoders.")
        if self.sizes_a_network and not self.networks:
            raise UserError("A network's size is for SkipThought and InferSent. Choose one among the encoders.")
        if self.tests and self.experiment != "model-written":
            raise UserError(f"Your test files replace the sentences of {self.experiment}. Give one or the other.")
        if self.model and SKIPTHOUGHT not in self.networks and self.settings.keys() & {"window", "fixed_window"}:
            raise UserError("A window is for training CBOW, which your model replaces. Give one or the other.")

    @property
    def text(self) -> CorpusRef:
        return self.corpus or catalogue_corpus(EXAMPLE_CORPUS)

    @property
    def networks(self) -> list[str]:
        """The titles of the chosen neural encoders."""
        return [title for title in NETWORKS if title.lower() in map(str.lower, self.encoders)]

    @property
    def triplets(self) -> Triplets:
        if self.tests:
            return Triplets.of(*self.tests)
        return Triplets.of(own_sentences() if self.experiment == "model-written" else dataset(self.experiment))

    def table_reader(self, name: str) -> tuple[TableReader | None, str]:
        _, language = super().table_reader(name)
        return (entailment_table if name == "pairs" else sentence_table), language

    def columns_for(self, name: str, columns: Columns) -> Columns:
        for_pairs = {role: column for role, column in columns.items() if role in COLUMNS and INFERSENT in self.networks}
        return for_pairs if name == "pairs" else {role: columns[role] for role in columns if role not in for_pairs}

    def resolved(self, session: Session) -> Self:
        return replace(super().resolved(session), pretrained=transformer_files(session, self.transformer))

    def settled(self) -> dict[str, Any]:
        return {} if self.pretrained else {"transformer": ""}


def read_triplet_options(session: Session, keywords: Mapping[str, Any]) -> TripletOptions:
    return cast(TripletOptions, read_options(session, TripletOptions, "triplets", keywords))


def transformer_download(session: Session, name: str) -> TransformerDownload:
    if name != DEFAULT_TRANSFORMER:
        session.workspace.owner_only("name another transformer")
    return TransformerDownload(name)


def transformer_files(session: Session, name: str) -> Pretrained | None:
    """None for an empty name, after a failed download, and on a page while it is on its way."""
    if not name:
        return None
    download = transformer_download(session, name)
    if isinstance(session, StoredSession):  # the study can do without it, so it never counts as missing
        return local_pretrained(name)
    if (fetched := session.result_if_ready(download)) is None:
        return None
    if fetched.failure:
        session.notice(f"{fetched.failure} The other encoders run without it.")
    return fetched.files
