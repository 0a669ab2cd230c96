"""A user's file, from a path or an upload: unpacked, and turned into text."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from embedviz.data.languages import LANGUAGES
from embedviz.errors import UserError

MAX_TEXT_BYTES = 2_000_000_000
SPREADSHEETS = (".xlsx", ".xls", ".ods")
TABLES = (".csv", ".tsv", ".jsonl", ".ndjson", *SPREADSHEETS)
DECOMPRESSORS = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
DAMAGED_ARCHIVE = (OSError, EOFError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, RuntimeError)
_READ_IN_FOLDERS = ("", ".txt", ".text", ".md", ".zip", *TABLES, *DECOMPRESSORS)


@dataclass(frozen=True)
class UserFile:
    name: str  # with its folders, where it came from a folder or an archive
    data: bytes

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    def text(self, language: str = "en", encoding: str | None = None) -> str:
        from charset_normalizer import from_bytes

        if encoding:
            try:
                return self.data.decode(encoding).removeprefix("\ufeff")
            except (LookupError, UnicodeError) as error:
                raise UserError(f"{self.name} cannot be read as {encoding} ({error}). Try another encoding.") from None
        candidates = ["utf_8", "utf_16", *LANGUAGES[language].encodings]
        matches = from_bytes(self.data, cp_isolation=candidates, threshold=100, preemptive_behaviour=False)
        # Valid UTF-8 is no accident, however odd it looks. Any other reading has to look like text.
        best = next((match for match in matches if match.encoding == "utf_8"), matches.best())
        if best is None or (best.encoding != "utf_8" and best.chaos > 0.2) or "\0" in (text := str(best)):
            raise UserError(
                f"{self.name} is not {LANGUAGES[language].name} text in a usual encoding. If it is text, choose its "
                "language or its encoding, or save it as UTF-8."
            )
        return text.removeprefix("\ufeff")


def lines_of(text: str) -> list[str]:
    """Unlike str.splitlines, this leaves U+0085, form feeds and their kin inside the line."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def open_file(path: Path) -> UserFile:
    """One file, unpacked if it is compressed."""
    return single(UserFile(path.name, _read_path(path)))


def single(file: UserFile) -> UserFile:
    found = list(unpack(file))
    if len(found) != 1:
        raise UserError(f"{file.name} holds {len(found)} readable files. Unpack it and give the one that you mean.")
    return found[0]


def open_files(path: Path) -> list[UserFile]:
    """A file, or the text files and tables anywhere inside a folder, still packed."""
    if not path.is_dir():
        return [UserFile(path.name, _read_path(path))]
    names = sorted(entry.relative_to(path).as_posix() for entry in path.rglob("*") if entry.is_file())
    names = [name for name in names if _worth_reading(name)]
    _check_size(path.name, sum((path / name).stat().st_size for name in names))
    if not names:
        raise UserError(f"The folder {path} holds no text files or tables (.txt, .md, .csv, .tsv, .jsonl, .xlsx).")
    return [UserFile(name, _read_path(path / name)) for name in names]


def unpack(file: UserFile) -> Iterator[UserFile]:
    try:
        if opener := DECOMPRESSORS.get(file.suffix):
            with opener(io.BytesIO(file.data)) as stream:  # type: ignore[operator]
                yield UserFile(file.name[: -len(file.suffix)], _read_limited(file.name, stream))
        elif file.suffix == ".zip":
            with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
                _check_size(file.name, sum(entry.file_size for entry in archive.infolist()))
                for name in sorted(filter(_worth_reading, archive.namelist())):
                    yield UserFile(name, archive.read(name))
        else:
            yield file
    except DAMAGED_ARCHIVE as error:
        raise UserError(f"{file.name} could not be unpacked ({error}). Unpack it yourself, or get it again.") from None


def _worth_reading(name: str) -> bool:
    hidden = re.search(r"(^|/)(\.|__MACOSX|~\$)", name)
    return not hidden and not name.endswith("/") and PurePosixPath(name).suffix.lower() in _READ_IN_FOLDERS


def _read_path(path: Path) -> bytes:
    if not path.is_file():
        raise UserError(f"There is no file {path}.")
    _check_size(path.name, path.stat().st_size)
    return path.read_bytes()


def _read_limited(name: str, stream: IO[bytes]) -> bytes:
    data = io.BytesIO()
    while chunk := stream.read(1 << 24):
        data.write(chunk)
        _check_size(name, data.tell())
    return data.getvalue()


def _check_size(name: str, size: int) -> None:
    if size > MAX_TEXT_BYTES:
        raise UserError(f"{name} holds more than {MAX_TEXT_BYTES / 1e9:g} GB, which is the limit. Use a part of it.")
