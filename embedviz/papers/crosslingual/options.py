"""What a user can change in the cross-lingual study, and the models and dictionaries that follow from it."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Self

from embedviz.analysis.alignment import AlignmentSettings
from embedviz.api.session import Session
from embedviz.catalogue.datasets import Dataset
from embedviz.errors import UserError, check_choice, listing
from embedviz.files.dictionaries import dictionary_table
from embedviz.files.tables import TableReader
from embedviz.files.user_file import UserFile
from embedviz.languages import LANGUAGES
from embedviz.papers.crosslingual.transfer import labelled_sets
from embedviz.settings import Setting
from embedviz.studies.networks import NetworkOptions
from embedviz.tasks.alignment import DICTIONARIES, INDUCED, MUSE, DictionaryTask, dictionary_task, muse_entry
from embedviz.tasks.corpora import CorpusRef, catalogue_corpus
from embedviz.tasks.training import Training

WINDOWS = (1, 2, 5, 10)
TARGETS = ("fr", "de", "ru", "ja")
EXPERIMENTS = {
    "windows": "Both windows together",
    "grid": "Source × target windows",
    "languages": "Four languages",
    "halves": "Parallel text against disjoint halves",
    "domains": "Same against different domain",
    "updates": "Equal updates",
    "transfer": "Carrying a classifier over",
    "parsing": "Carrying a neural parser over",
}
WITHOUT_RETRIEVAL = ("transfer", "parsing")  # these use the map, and rank no translations
DICTIONARY = Setting(
    "Dictionary",
    "MUSE is a published word list. An induced one is worked out from lines that translate one another.",
    choices=DICTIONARIES,
)
_PROTOCOL = {"dim": 64, "epochs": 8, "learning_rate": 0.05, "subsample": 1e-3}


def bible(language: str) -> CorpusRef:
    return catalogue_corpus(f"bible-{language}")


@dataclass(frozen=True, kw_only=True)
class CrosslingualOptions(AlignmentSettings, NetworkOptions):
    """`corpus` is the source, and `tests` is a dictionary."""

    experiment: Annotated[str, Setting("Experiment", choices=EXPERIMENTS)] = "windows"
    target: Annotated[CorpusRef | None, Setting("The other language's corpus", "By default, bible-fr.")] = None
    target_language: Annotated[str, Setting("The language of the target's files")] = "en"
    dictionary: Annotated[str | None, DICTIONARY] = None
    treebank: Annotated[UserFile | None, Setting("For parsing, an English CoNLL-U file in place of EWT")] = None
    test_treebank: Annotated[UserFile | None, Setting("For parsing, the target's CoNLL-U file in place of PUD")] = None

    refused_settings = ("seed", "window", "fixed_window", "word_ngrams", "dropout")

    def __post_init__(self) -> None:
        NetworkOptions.__post_init__(self)
        AlignmentSettings.__post_init__(self)
        check_choice("language", self.target_language, LANGUAGES)
        if len(self.tests) > 1 or (self.tests and self.dictionary):
            raise UserError("The study takes one dictionary. Leave out the others.")
        if self.experiment != "parsing" and (self.treebank or self.test_treebank or self.sizes_a_network):
            raise UserError(
                "Treebanks and a network's size are for the experiment “parsing”. Choose it, or leave them out."
            )
        if self.experiment == "languages" and (self.corpus or self.target or self.tests):
            raise UserError(
                "The experiment on four languages runs on the catalogue's Bibles. For your own corpora or dictionary, "
                "choose another."
            )
        if self.experiment in WITHOUT_RETRIEVAL and self.retrieval != "cosine":
            raise UserError(f"The experiment “{self.experiment}” ranks no translations. Leave out the retrieval.")

    @property
    def source(self) -> CorpusRef:
        return self.corpus or bible("en")

    @property
    def targets(self) -> list[CorpusRef]:
        """One corpus, except that two of the experiments go into all four Bibles."""
        is_own = self.corpus or self.target or self.tests or self.test_treebank
        if self.experiment in ("languages", "parsing") and not is_own:
            return [bible(language) for language in TARGETS]
        return [self.target or bible(TARGETS[0])]

    @property
    def has_bibles(self) -> bool:
        return self.source == bible("en") and self.targets[0] in map(bible, TARGETS)

    @property
    def alignment_settings(self) -> AlignmentSettings:
        return AlignmentSettings(self.mapping, self.retrieval, self.self_learning, self.seed_pairs)

    def trainings(self, source: CorpusRef, target: CorpusRef, window: int, seed: int) -> tuple[Training, Training]:
        """The two never share a seed, which would start their equally frequent words at the same points."""
        train = partial(self.training, method="skipgram", defaults=_PROTOCOL, window=window, fixed_window=True)
        return train(source, seed=seed), train(target, seed=seed + 100)

    def dictionary_into(self, target: CorpusRef) -> DictionaryTask:
        choice = self.tests[0] if self.tests else self._dictionary_name(target)
        return dictionary_task(choice, (self.source.language, target.language), (self.source, target))

    def transfer_sets(self) -> list[Dataset]:
        """The catalogue's labelled texts that the experiment “transfer” uses."""
        left_out = [entry for entry in self.optional_data() if not self.used([entry])]
        return [entry for entry in self._labelled_sets() if entry not in left_out]

    def optional_data(self) -> list[Dataset]:
        # The Bibles' own divisions are a task for transfer. Other corpora cannot do without the first labelled set.
        labelled = self._labelled_sets() if self.has_bibles else self._labelled_sets()[1:]
        if self.tests or self.dictionary:
            return labelled
        dictionaries = (muse_entry(self.source.language, target.language) for target in self.targets)
        return [*filter(None, dictionaries), *labelled]

    def table_reader(self, name: str) -> tuple[TableReader | None, str]:
        return (dictionary_table if name == "tests" else None), self.targets[0].language

    def resolved(self, session: Session) -> Self:
        if self.target is None and self.target_language != "en":
            raise UserError("The target's language is for a target of your own. Give one, or leave it out.")
        options = super().resolved(session)
        if not (self.tests or self.dictionary):
            titles = dict.fromkeys(options.dictionary_into(target).title for target in self.targets)
            session.notice(f"This uses {listing(titles)}.")
        return options

    def settled(self) -> dict[str, Any]:
        """`data` names the MUSE dictionaries that are used, so only an induced one needs naming."""
        if not self.tests and all(self._dictionary_name(target) == INDUCED for target in self.targets):
            return super().settled() | {"dictionary": INDUCED}
        return super().settled()

    def _dictionary_name(self, target: CorpusRef) -> str:
        entry = muse_entry(self.source.language, target.language)
        return self.dictionary or (MUSE if entry and self.used([entry]) else INDUCED)

    def _labelled_sets(self) -> list[Dataset]:
        if self.experiment != "transfer" or self.source.language != "en":
            return []
        return labelled_sets(self.targets[0].language)
