"""The data sets that embedviz knows by name, read from `sample_data/`."""

import csv
import tomllib
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache, cached_property
from typing import Any

from embedviz.errors import check_choice
from embedviz.keys import READERS_VERSION, TOKENIZER_VERSION, digest
from embedviz.paths import SAMPLE_DATA


@dataclass(frozen=True)
class File:
    path: str  # inside a mirror or the downloads folder, or inside the installed package
    size: int
    sha256: str
    origin: str  # installed:MODULE, pypi:REQUIREMENT, conda-forge:PLATFORM or an address


@dataclass(frozen=True)
class Dataset:
    name: str
    kind: str
    title: str
    files: tuple[File, ...]
    credit: str
    licence: str
    about: str = ""
    language: str = "en"
    reader: str = ""
    words: int = 0
    parts: tuple["Dataset", ...] = ()
    words_per_part: int | None = None

    @cached_property
    def key(self) -> str:
        return digest([self.name, self.corpus_key])

    @cached_property
    def corpus_key(self) -> str:
        """It comes from the files' checksums, so a recipe can name the corpus before it is downloaded."""
        content = [self.reader, self.words_per_part, [file.sha256 for file in self.files]]
        return digest([content, READERS_VERSION, TOKENIZER_VERSION])


@cache
def catalogue() -> dict[str, Dataset]:
    with (SAMPLE_DATA / "files.tsv").open(encoding="utf-8", newline="") as table:
        rows = csv.DictReader(table, delimiter="\t")
        files = [File(row["path"], int(row["bytes"]), row["sha256"], row["origin"]) for row in rows]
    entries = tomllib.loads((SAMPLE_DATA / "catalogue.toml").read_text(encoding="utf-8"))

    def build(name: str) -> Dataset:
        entry = dict(entries[name])
        if "parts" in entry:
            return _combine(name, tuple(build(part) for part in entry.pop("parts")), **entry)
        patterns = entry.pop("files")
        matches = tuple(file for pattern in patterns for file in files if fnmatchcase(file.path, pattern))
        return Dataset(name, files=matches, **entry)

    return {name: build(name) for name in entries}


def dataset(name: str) -> Dataset:
    check_choice("data set", name, catalogue())
    return catalogue()[name]


def datasets(*kinds: str) -> list[Dataset]:
    return [entry for entry in catalogue().values() if entry.kind in kinds]


def corpus_entry(key: str) -> Dataset | None:
    """The catalogue's corpus with this key, if it has one."""
    return next((entry for entry in datasets("corpus") if entry.corpus_key == key), None)


def narrowed(mix: Dataset, parts: tuple[Dataset, ...]) -> Dataset:
    """The same mix made of only some of its parts."""
    return _combine(
        "+".join(part.name for part in parts),
        parts,
        kind=mix.kind,
        title=" + ".join(part.title for part in parts),
        words=sum(min(part.words, mix.words_per_part or part.words) for part in parts),
        words_per_part=mix.words_per_part,
    )


def _combine(name: str, parts: tuple[Dataset, ...], **details: Any) -> Dataset:
    return Dataset(
        name,
        files=tuple(file for part in parts for file in part.files),
        credit="; ".join(part.credit for part in parts),
        licence="; ".join(dict.fromkeys(part.licence for part in parts)),
        parts=parts,
        **details,
    )
