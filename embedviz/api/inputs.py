"""From what a caller or an address names to the thing itself: a model, a corpus, a table, some benchmarks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from embedviz.analysis.model import Model
from embedviz.analysis.space import Space
from embedviz.api.session import Session
from embedviz.catalogue.datasets import datasets
from embedviz.catalogue.downloads import at_hand
from embedviz.errors import UserError, listing
from embedviz.files.benchmarks import benchmark_table
from embedviz.files.preview import preview
from embedviz.files.tables import TableReader
from embedviz.files.user_corpus import Reading
from embedviz.files.user_file import Choices, UserFile, open_file, open_files
from embedviz.store import attachments, names, uploads
from embedviz.tasks.corpora import CatalogueCorpus, CorpusRef, StoredCorpus
from embedviz.tasks.evaluation import Benchmarks, benchmark_entries
from embedviz.tasks.examples import EXAMPLES, example_training
from embedviz.tasks.links import read_setting
from embedviz.tasks.uploads import CorpusUpload

Columns = Mapping[str, str | int]  # for a role such as "rating", its column's title, or its number from 1


def model_named(session: Session, model: str | Model) -> Model:
    return model if isinstance(model, Model) else names.open_model(session.workspace, model)


def spaces_named(session: Session, models: Sequence[str | Model], parts: Sequence[str | None]) -> list[Space]:
    """The spaces of two models or more. A model that has only one gives it, whatever part is named."""
    if len(models) < 2 or len(parts) not in (0, len(models)):
        raise UserError("Give two models or more, and either no parts or one for each.")
    opened = zip((model_named(session, model) for model in models), parts or [None] * len(models), strict=True)
    return [model.space(part if model.parts else None) for model, part in opened]


def corpus_named(session: Session, corpus: str | Path | CorpusRef, reading: Reading) -> CorpusRef:
    """A catalogue name, a file or a folder. A notice says how a user's files were read, if there was a choice."""
    if isinstance(corpus, CorpusRef):
        return corpus
    entries = {entry.name: entry for entry in datasets("corpus")}
    if isinstance(corpus, str) and corpus in entries:
        listed = CatalogueCorpus(entries[corpus])
        if listed.is_stored(session.workspace):
            session.result(listed)  # a damaged copy is made again
        return listed
    if not (path := own_path(session, corpus)).exists():
        raise UserError(
            f"{corpus} is not a file, a folder or a catalogue corpus. The catalogue has: {listing(entries, 40)}."
        )
    files = open_files(path)
    uploaded = session.result(CorpusUpload(tuple(files), reading, path.resolve().name, session.workspace.person))
    seen = preview(files, reading)
    if seen.left_out:
        session.notice(seen.left_out)
    if not seen.is_plain:
        _tell_how_read(session, seen.name, seen.facts)
    return uploaded


def file_named(
    session: Session,
    file: str | Path | UserFile,
    reader: TableReader | None = None,
    language: str = "en",
    header: bool | None = None,
    columns: Columns | None = None,
) -> UserFile:
    """A file, read whole. If `reader` takes it as a table, a notice says what was chosen, where there was a choice."""
    if isinstance(file, UserFile):
        return file
    opened = open_file(own_path(session, file))
    if reader:
        opened = replace(opened, choices=table_choices(header, columns))
        if not (table := reader(opened, language)).is_plain:
            _tell_how_read(session, opened.name, table.facts)
    return opened


def table_choices(header: bool | None, columns: Columns | None) -> Choices:
    return Choices(header, tuple((role, str(column)) for role, column in (columns or {}).items()))


def own_path(session: Session, path: str | Path) -> Path:
    """Every path that a caller gives passes here, so that no visitor reaches the server's files."""
    session.workspace.owner_only("name a file on its computer")
    return Path(path).expanduser()


def benchmarks_named(
    session: Session,
    wanted: Sequence[str | Path] | None,
    language: str,
    header: bool | None = None,
    columns: Columns | None = None,
) -> Benchmarks:
    """Catalogue names and users' files, told apart. For None, all of the language's that need no download."""
    if wanted is None:
        return Benchmarks(tuple(filter(at_hand, benchmark_entries(language))), (), language)
    known = {_bare(entry.name): entry for entry in datasets("similarity", "analogy", "style")}
    entries, files = [], []
    for name in wanted:
        if session.workspace.is_owner and Path(name).expanduser().is_file():
            files.append(file_named(session, name, benchmark_table, language, header, columns))
        elif entry := known.get(_bare(str(name))):
            entries.append(entry)
        else:
            choices = listing((entry.name for entry in known.values()), 40)
            raise UserError(f"{name} is not a file or a benchmark. Choose from: {choices}.")
    return Benchmarks(tuple(entries), tuple(files), language)


def corpus_choices(session: Session) -> dict[str, CorpusRef]:
    """The corpora that a page offers, by what an address calls them: a catalogue name, or the key of an upload."""
    listed: dict[str, CorpusRef] = {entry.name: CatalogueCorpus(entry) for entry in datasets("corpus")}
    return listed | {record.key: StoredCorpus(record) for record in uploads.user_corpora(session.workspace)}


def corpus_in_address(session: Session, name: str) -> CorpusRef:
    if (corpus := corpus_choices(session).get(name)) is None:
        raise UserError(
            f"The address names the corpus {name[:60]!r}, which you do not have here. Choose another corpus, or upload "
            "that one on the Train page."
        )
    return corpus


def model_in_address(session: Session, name: str) -> Model:
    """An example, which is trained now if need be, or one of this person's models."""
    if name in EXAMPLES:
        return session.result(example_training(name, session.example_corpus))
    if name not in names.model_keys(session.workspace):
        raise UserError(
            f"The address names the model {name[:100]!r}, which you do not have here. Choose another model."
        )
    return model_named(session, name)


def settings_in_address(session: Session, texts: Sequence[str]) -> dict[str, Any]:
    """A recipe's settings by name, from texts such as "dim.50". A notice names any that cannot be read."""
    settings = []
    for text in texts:
        try:
            settings.append(read_setting(text))
        except UserError as error:
            session.notice(f"A setting in the address is left out. {error}")
    return dict(settings)


def files_in_address(session: Session, keys: Sequence[str]) -> tuple[UserFile, ...]:
    return tuple(attachments.load_attachment(session.workspace, key) for key in keys)


def _tell_how_read(session: Session, name: str, facts: list[str]) -> None:
    session.notice(f"{name} is read as: {', '.join(facts)}.")


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
