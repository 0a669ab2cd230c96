"""A user's file, from a path or an upload. It is unpacked as it is read, and refused early if it is too large."""

import bz2
import gzip
import hashlib
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from embedviz.data.decoding import Decoder
from embedviz.errors import UserError, listing

MAX_TEXT_BYTES = 2_000_000_000  # of a corpus, which is streamed
MAX_WHOLE_BYTES = 500_000_000  # of a file that is read whole, such as a dictionary or a workbook
MAX_PACKING, ANY_PACKING_BYTES = 200, 100_000_000  # real text packs less than tenfold
BLOCK_BYTES = 1 << 23
SPREADSHEETS = (".xlsx", ".xls", ".ods")
JSON_LINES = (".jsonl", ".ndjson", ".json")
TABLES = (".csv", ".tsv", *JSON_LINES, *SPREADSHEETS)
DECOMPRESSORS: dict[str, Callable[..., IO[bytes]]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}  # type: ignore[dict-item]
_DAMAGED = (OSError, EOFError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, RuntimeError)
_READ_IN_FOLDERS = {"", ".txt", ".text", ".md", ".zip", *TABLES, *DECOMPRESSORS} - {".json"}  # mostly settings
_PROBE_BYTES = 1 << 21


class Packed(NamedTuple):
    """A file inside another."""

    open: Callable[[], AbstractContextManager[IO[bytes]]]
    size: int  # an estimate, for a large compressed file
    most: int  # reading stops with an error past this


@dataclass(frozen=True)
class UserFile:
    name: str  # with its folders, where it came from a folder or an archive
    content: bytes | Path | Packed

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def size(self) -> int:
        if isinstance(self.content, Path):
            return self.content.stat().st_size
        return len(self.content) if isinstance(self.content, bytes) else self.content.size

    @property
    def data(self) -> bytes:
        check_size(self.name, self.size, MAX_WHOLE_BYTES)
        return self.content if isinstance(self.content, bytes) else b"".join(self.blocks(MAX_WHOLE_BYTES))

    def open(self) -> AbstractContextManager[IO[bytes]]:
        if isinstance(self.content, bytes):
            return io.BytesIO(self.content)
        return self.content.open("rb") if isinstance(self.content, Path) else self.content.open()

    def blocks(self, limit: int | None = None) -> Iterator[bytes]:
        most = min(limit or self.content.most, self.content.most) if isinstance(self.content, Packed) else limit
        with _unpacking(self.name), self.open() as stream:
            while block := stream.read(BLOCK_BYTES):
                if most:
                    check_size(self.name, stream.tell(), most)
                yield block

    def text(self, language: str = "en", encoding: str | None = None) -> str:
        return "".join(Decoder(self.name, language, encoding).texts([self.data]))

    def fingerprint(self) -> str:
        digest = hashlib.sha256()
        for block in self.blocks():
            digest.update(block)
        return digest.hexdigest()


def lines_of(text: str) -> list[str]:
    """Unlike str.splitlines, this leaves U+0085, form feeds and their kin inside the line."""
    return (text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text).split("\n")


def file_at(path: Path) -> UserFile:
    """A file that stays on disk until it is read."""
    if not path.is_file():
        raise UserError(f"There is no file {path}.")
    return UserFile(path.name, path)


def open_file(path: Path) -> UserFile:
    """One file in memory, unpacked if it is compressed."""
    return single(file_at(path))


def single(file: UserFile) -> UserFile:
    inner = only_file(file, MAX_WHOLE_BYTES)
    return UserFile(inner.name, inner.data)


def only_file(file: UserFile, limit: int) -> UserFile:
    """The file itself, or the one file that is packed in it."""
    found = unpack([file], limit, lambda name: not _is_hidden(name))
    if len(found) != 1:
        names = f" ({listing(inner.name for inner in found)})" * bool(found)
        raise UserError(f"{file.name} holds {len(found)} files{names}. Unpack it and give the one that you mean.")
    return found[0]


def open_files(path: Path) -> list[UserFile]:
    """A file, or the text files and tables anywhere inside a folder, still packed and unread."""
    if not path.is_dir():
        return [file_at(path)]
    names = sorted(entry.relative_to(path).as_posix() for entry in path.rglob("*") if entry.is_file())
    if not (files := [UserFile(name, path / name) for name in names if _is_text(name)]):
        raise UserError(f"The folder {path} holds no text files or tables (.txt, .md, .csv, .tsv, .jsonl, .xlsx).")
    return files


def unpack(files: list[UserFile], limit: int = 0, wanted: Callable[[str], bool] | None = None) -> list[UserFile]:
    """The files, with each archive or compressed file replaced by what it holds, if all that is within the limit."""
    limit, found, size = limit or MAX_TEXT_BYTES, [], 0
    whole = files[0].name + f" and {len(files) - 1:,} more" * (len(files) > 1)
    check_size(whole, sum(file.size for file in files), limit)
    for file in files:
        most = _most_unpacked(file, limit)
        with _unpacking(file.name):
            members = _members(file, most, wanted or _is_text) if file.suffix == ".zip" else [file]
            own = 0
            for member in members:
                found.append(_decompressed(member, most) if member.suffix in DECOMPRESSORS else member)
                own += found[-1].size
                check_size(file.name, own, limit)
                _check_packing(file, own)
                check_size(whole, size + own, limit)
            size += own
    return found


def check_workbook(file: UserFile) -> None:
    """Most workbooks are zip archives, which the library that reads them would unpack whatever their size."""
    with _unpacking(file.name):
        if zipfile.is_zipfile(data := io.BytesIO(file.data)):
            size = sum(entry.file_size for entry in zipfile.ZipFile(data).infolist())
            check_size(file.name, size, MAX_WHOLE_BYTES)
            _check_packing(file, size)


def check_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise UserError(
            f"{name}: that is more than {limit / 1e9:.3g} GB unpacked, which is the limit. Use a part of it."
        )


def _most_unpacked(file: UserFile, limit: int) -> int:
    return min(limit, max(ANY_PACKING_BYTES, MAX_PACKING * file.size))


def _check_packing(file: UserFile, size: int) -> None:
    if size > _most_unpacked(file, size):
        raise UserError(
            f"{file.name} unpacks to more than {MAX_PACKING} times its size, which is the limit. If it is what you "
            "meant, unpack it yourself."
        )


def _members(file: UserFile, most: int, wanted: Callable[[str], bool]) -> list[UserFile]:
    """The zip module never gives more bytes than an entry declares."""
    assert not isinstance(file.content, Packed)
    archive = zipfile.ZipFile(file.content if isinstance(file.content, Path) else io.BytesIO(file.content))
    entries = sorted((entry for entry in archive.infolist() if wanted(entry.filename)), key=lambda each: each.filename)
    return [UserFile(entry.filename, Packed(partial(archive.open, entry), entry.file_size, most)) for entry in entries]


def _decompressed(file: UserFile, most: int) -> UserFile:
    """Such a file does not say how large it is, so we unpack its start and scale that up."""
    decompressor = DECOMPRESSORS[file.suffix]

    @contextmanager
    def opened() -> Iterator[IO[bytes]]:
        with file.open() as packed, decompressor(packed) as stream:
            yield stream

    with file.open() as packed, decompressor(packed) as stream:
        while stream.read(_PROBE_BYTES) and packed.tell() < _PROBE_BYTES and stream.tell() <= ANY_PACKING_BYTES:
            pass
        size = stream.tell() * file.size // max(packed.tell(), 1)
    return UserFile(file.name[: -len(file.suffix)], Packed(opened, size, most))


@contextmanager
def _unpacking(name: str) -> Iterator[None]:
    try:
        yield
    except PermissionError:
        raise
    except _DAMAGED as error:
        raise UserError(f"{name} could not be unpacked ({error}). Unpack it yourself, or get it again.") from None


def _is_hidden(name: str) -> bool:
    return re.search(r"(^|/)(\.|__MACOSX|~\$)|/$", name) is not None


def _is_text(name: str) -> bool:
    return not _is_hidden(name) and PurePosixPath(name).suffix.lower() in _READ_IN_FOLDERS
