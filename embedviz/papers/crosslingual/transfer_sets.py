"""Texts labelled alike in English and in other languages."""

from pathlib import Path
from typing import NamedTuple

from embedviz.files.labelled import labelled_table
from embedviz.files.user_file import open_file

_FOLDERS = {
    "sib200": {"en": "eng_Latn", "fr": "fra_Latn", "de": "deu_Latn", "ru": "rus_Cyrl", "ja": "jpn_Jpan"},
    "multilingual-sentiment": {"en": "english", "fr": "french", "de": "german", "ja": "japanese"},
}


class Labelled(NamedTuple):
    texts: list[str]
    labels: list[str]


def has_language(name: str, language: str) -> bool:
    return language in _FOLDERS[name]


def read_transfer_task(name: str, files: list[Path], language: str) -> list[Labelled]:
    """The English training texts, the English test texts, and the other language's test texts."""

    def read(code: str, part: str) -> Labelled:
        path = next(path for path in files if (path.parent.name, path.stem) == (_FOLDERS[name][code], part))
        table = labelled_table(open_file(path), code)
        return Labelled(table.column("text"), table.column("label"))

    return [read("en", "train"), read("en", "test"), read(language, "test")]
