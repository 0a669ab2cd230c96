"""Opening a user's table as the caller chose, and saying how it was read."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from embedviz.api.common import notice
from embedviz.files.user_file import Choices, UserFile, open_file, open_files
from embedviz.files.preview import preview
from embedviz.files.tables import TableReader
from embedviz.files.user_corpus import Reading

Columns = Mapping[str, str | int]  # for a role such as "rating", its column's title, or its number from 1


def choices(header: bool | None, columns: Columns | None) -> Choices:
    return Choices(header, tuple((role, str(column)) for role, column in (columns or {}).items()))


def open_table(path: str | Path, reader: TableReader, language: str, chosen: Choices) -> UserFile:
    file = replace(open_file(Path(path)), choices=chosen)
    if not (table := reader(file, language)).is_plain:
        _tell(file.name, table.facts)
    return file


def tell_how_read(corpus: str | Path, reading: Reading) -> None:
    seen = preview(open_files(Path(corpus).expanduser()), reading)
    if seen.left_out:
        notice(seen.left_out)
    if not seen.is_plain:
        _tell(seen.name, seen.facts)


def _tell(name: str, facts: list[str]) -> None:
    notice(f"{name} is read as: {', '.join(facts)}.")
