"""What a user can change in a study. The keywords of `study` and the flags of its command follow from these fields."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, ClassVar, Self

from embedviz.analysis.model import Model
from embedviz.api.inputs import Columns, corpus_named, file_named, model_named
from embedviz.api.session import Session
from embedviz.catalogue.datasets import Dataset
from embedviz.catalogue.downloads import at_hand
from embedviz.errors import UserError, check_choice, listing
from embedviz.files.benchmarks import benchmark_table
from embedviz.files.tables import TableReader
from embedviz.files.user_corpus import Reading
from embedviz.files.user_file import UserFile
from embedviz.languages import LANGUAGES
from embedviz.settings import Field, Setting, check_settings, settings_of
from embedviz.tasks.corpora import CorpusRef
from embedviz.tasks.training import Training
from embedviz.training.settings import Settings

FEWEST_SEEDS, MOST_SEEDS = 3, 20
NAMED_TYPES = (CorpusRef, UserFile, Model)  # a caller gives one of these by its name or path
_READING_KEYWORDS = ("text_column", "source_column", "header", "test_header", "columns")


@dataclass(frozen=True, kw_only=True)
class Options:
    """A paper adds its own fields. A second corpus, such as `target`, needs a field `target_language` beside it."""

    corpus: Annotated[
        CorpusRef | None, Setting("Corpus", "A catalogue name, a file or a folder, in place of the study's own.")
    ] = None
    tests: Annotated[tuple[UserFile, ...], Setting("A test file of your own", flag="--test")] = ()
    language: Annotated[str, Setting("The language of your files", "Such as en, fr, de, ru, ja or other.")] = "en"
    seeds: Annotated[
        int,
        Setting(
            "Seeds",
            "Each condition is trained this many times, from different random starts.",
            (FEWEST_SEEDS, MOST_SEEDS),
        ),
    ] = FEWEST_SEEDS
    data: Annotated[
        tuple[str, ...] | None,
        Setting(
            "Optional data sets", "The catalogue's test sets to use, or all. By default, those that need no download."
        ),
    ] = None
    settings: Mapping[str, Any] = field(default_factory=dict)  # of `train`, for every model of the study

    # The settings of `train` that the study sets itself, or that its methods lack. They are refused.
    refused_settings: ClassVar[tuple[str, ...]] = ("seed",)

    def __post_init__(self) -> None:
        settings_of(Options)["seeds"].check(self.seeds)
        check_choice("language", self.language, LANGUAGES)

    @property
    def seed_list(self) -> range:
        return range(1, self.seeds + 1)

    def training(self, corpus: CorpusRef, method: str, defaults: Mapping[str, Any], **fixed: Any) -> Training:
        """The study's defaults, then the user's settings, then what the condition fixes."""
        return Training.of(corpus, method, **{**defaults, **self.settings, **fixed})

    def optional_data(self) -> list[Dataset]:
        """The data sets that the study can use, and can do without. `data` says which of them it does use."""
        return []

    def used(self, entries: Iterable[Dataset]) -> list[Dataset]:
        return [entry for entry in entries if entry.name in (self.data or ())]

    def table_reader(self, name: str) -> tuple[TableReader | None, str]:
        """How the files of this field are read as tables, if they are, and in which language."""
        return benchmark_table, self.corpus.language if self.corpus else self.language

    def columns_for(self, name: str, columns: Columns) -> Columns:
        """Which of the user's choices of columns are meant for the files of this field."""
        return columns

    def resolved(self, session: Session) -> Self:
        """Settles all that depends on this computer, and says so, so that the plan depends on the options alone."""
        optional = {entry.name: entry for entry in self.optional_data()}
        if self.data == ("all",):
            return replace(self, data=tuple(optional))
        if self.data and not optional:
            raise UserError("This study has no optional data sets. Leave them out.")
        if self.data is not None:
            for name in self.data:
                check_choice("optional data set for this study", name, optional)
            return self
        if absent := [entry for entry in optional.values() if not at_hand(entry)]:
            titles = "; ".join(entry.title for entry in absent)
            session.notice(f"The study runs without these test sets, which would have to be downloaded: {titles}.")
        return replace(self, data=tuple(name for name, entry in optional.items() if entry not in absent))

    def settled(self) -> dict[str, Any]:
        """The keywords of `study` that name what `resolved` chose, so that shown code gives the same study anywhere."""
        return {"data": self.data} if self.optional_data() else {}


def option_fields(kind: type[Options]) -> dict[str, Field]:
    """A study's own options, and then the settings of `train` that apply to it."""
    settings = {name: each for name, each in settings_of(Settings).items() if name not in kind.refused_settings}
    return {**settings_of(kind), **settings}


def read_options(session: Session, kind: type[Options], study: str, keywords: Mapping[str, Any]) -> Options:
    """The options for these keywords of `study`. None stands for the default, and a keyword that does not apply is refused."""
    given = {name: value for name, value in keywords.items() if value is not None}
    reading = {name: given.pop(name, None) for name in _READING_KEYWORDS}
    own, allowed = settings_of(kind), option_fields(kind)
    if refused := [name for name in given if name not in allowed]:
        raise UserError(f"The {study} study does not take {listing(refused)}. It takes: {listing(allowed, 40)}.")
    plain = {name: own[name].check(given[name]) for name in given if name in own and own[name].type not in NAMED_TYPES}
    settings = check_settings(Settings, {name: value for name, value in given.items() if name not in own})
    options = kind(**plain, settings=settings)
    # Corpora come before files, because a file is read in its corpus's language.
    for named_type in NAMED_TYPES:
        for name in [name for name in given if name in own and own[name].type is named_type]:
            values = given[name] if own[name].many and isinstance(given[name], list | tuple) else [given[name]]
            found = [_named(session, options, own[name], value, reading) for value in values]
            options = replace(options, **{name: tuple(found) if own[name].many else found[0]})  # type: ignore[arg-type]
    return options.resolved(session)


def _named(session: Session, options: Options, option: Field, value: Any, reading: Mapping[str, Any]) -> object:
    if option.type is Model:
        return model_named(session, value)
    if option.type is UserFile:
        columns = options.columns_for(option.name, reading["columns"] or {})
        return file_named(session, value, *options.table_reader(option.name), reading["test_header"], columns)
    if option.name != "corpus":
        return corpus_named(session, value, Reading(getattr(options, f"{option.name}_language")))
    columns_given = reading["text_column"], reading["source_column"]
    return corpus_named(session, value, Reading(options.language, *columns_given, header=reading["header"]))
