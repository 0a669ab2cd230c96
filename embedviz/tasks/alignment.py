"""Dictionaries, and the alignment of two spaces."""

from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from embedviz.analysis.alignment import Alignment, AlignmentSettings, align
from embedviz.analysis.parallel import induce_pairs
from embedviz.analysis.space import Space
from embedviz.catalogue.datasets import Dataset, catalogue, datasets
from embedviz.errors import UserError, listing
from embedviz.files.dictionaries import Dictionary, read_dictionary
from embedviz.files.user_file import UserFile, open_file
from embedviz.jobs.job import Job
from embedviz.languages import LANGUAGES
from embedviz.tasks.cached import Cached, Parts
from embedviz.tasks.corpora import CorpusRef
from embedviz.tasks.downloads import Download

MUSE, INDUCED = "muse", "induced"
DICTIONARIES = {MUSE: "MUSE", INDUCED: "Induced"}


@dataclass(frozen=True)
class DictionaryTask(Cached[Dictionary]):
    def build(self, parts: Parts) -> Dictionary:
        return Dictionary(self.title, parts["pairs"], parts.get("unusable", []))


@dataclass(frozen=True)
class FileDictionary(DictionaryTask):
    file: UserFile
    language: str  # of the translations

    @property
    def title(self) -> str:
        return self.file.name

    def compute(self, job: Job[Any]) -> Parts:
        _, pairs, unusable = read_dictionary(self.file, self.language)
        return {"pairs": pairs, "unusable": unusable}


@dataclass(frozen=True)
class CatalogueDictionary(DictionaryTask):
    """Words that are spelled alike in both languages are left out, since they test nothing."""

    entry: Dataset

    @property
    def title(self) -> str:
        return self.entry.title

    def compute(self, job: Job[Any]) -> Parts:
        pairs = read_dictionary(open_file(job.need(Download(self.entry))[0]), self.entry.language).pairs
        return {"pairs": [(word, translation) for word, translation in pairs if word != translation]}


@dataclass(frozen=True)
class InducedDictionary(DictionaryTask):
    source: CorpusRef
    target: CorpusRef

    title = "a dictionary induced from lines in step"

    def compute(self, job: Job[Any]) -> Parts:
        texts = job.need_all([self.source, self.target], "Getting the two corpora")
        return {"pairs": job.compute(induce_pairs, *(text.without_text() for text in texts))}


class Aligned(NamedTuple):
    source: Space
    target: Space
    alignment: Alignment
    dictionary: str  # its title
    unusable: list[str]  # the dictionary's lines that are not a word and its translation

    def listed(self, word: str) -> list[str]:
        """The dictionary's translations of a word, as far as the target has them."""
        return [self.target.words[row] for row in self.alignment.listed(self.source.vocabulary.find(word))]


@dataclass(frozen=True)
class SpaceAlignment(Cached[Aligned]):
    source: Space
    target: Space
    dictionary: DictionaryTask
    settings: AlignmentSettings

    title = "Alignment"

    def compute(self, job: Job[Any]) -> Parts:
        _, pairs, unusable = job.need(self.dictionary)
        return vars(job.compute(align, self.source, self.target, pairs, self.settings)) | {"unusable": unusable}

    def build(self, parts: Parts) -> Aligned:
        alignment = Alignment(*(parts[field.name] for field in fields(Alignment)))
        return Aligned(self.source, self.target, alignment, self.dictionary.title, parts["unusable"])


def muse_entry(source_language: str, target_language: str) -> Dataset | None:
    return catalogue().get(f"muse-{target_language}") if source_language == "en" else None


def dictionary_task(
    choice: str | UserFile, languages: tuple[str, str], corpora: tuple[CorpusRef, CorpusRef] | None
) -> DictionaryTask:
    """For MUSE, INDUCED or a file. `corpora` is None where either side was imported."""
    if isinstance(choice, UserFile):
        return FileDictionary(choice, languages[1])
    if choice == INDUCED:
        if corpora is None:
            raise UserError("Imported vectors have no text to induce a dictionary from. Give a dictionary.")
        return InducedDictionary(*corpora)
    if (entry := muse_entry(*languages)) is None:
        targets = listing(LANGUAGES[each.language].name for each in datasets("dictionary"))
        raise UserError(f"MUSE goes only from English to these languages: {targets}. Choose another dictionary.")
    return CatalogueDictionary(entry)
