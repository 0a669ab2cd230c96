"""A user's file, from a path or an upload. It is unpacked as it is read, and refused early if it is too large."""

import hashlib
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from embedviz.errors import UserError, listing
from embedviz.files.decoding import detect_encoding
from embedviz.keys import digest
from embedviz.languages import LANGUAGES

MAX_TEXT_BYTES = 2_000_000_000  # of a corpus, which is streamed
MAX_WHOLE_BYTES = 500_000_000  # of a file that is read whole, such as a dictionary or a workbook
MAX_PACKING, ANY_PACKING_BYTES = 200, 100_000_000  # real text packs less than tenfold
BLOCK_BYTES = 1 << 23
SPREADSHEETS = (".xlsx", ".xls", ".ods")
JSON_LINES = (".jsonl", ".ndjson", ".json")
TABLES = (".csv", ".tsv", *JSON_LINES, *SPREADSHEETS)
COMPRESSED = (".gz", ".bz2", ".xz")
_DAMAGED = (OSError, EOFError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, RuntimeError)
_UTF8_FLAG = 0x800
# Windows writes a zip's names in the DOS code page of its language.
_DOS_ENCODINGS = {"cp1250": "cp852", "cp1251": "cp866", "cp1252": "cp850", "cp1253": "cp737", "cp1254": "cp857"}
_PROBE_BYTES = 1 << 21


class Packed(NamedTuple):
    """A file inside another."""

    open: Callable[[], AbstractContextManager[IO[bytes]]]
    size: int  # an estimate, for a large compressed file
    most: int  # reading stops with an error past this


class Choices(NamedTuple):
    """What the user says about a file. Whatever is left open is worked out from the file."""

    header: bool | None = None
    columns: tuple[tuple[str, str], ...] = ()  # a role, and its column's title or number, or "" for no column
    encoding: str | None = None


@dataclass(frozen=True)
class UserFile:
    name: str  # with its folders, where it came from a folder or an archive
    content: bytes | Path | Packed
    choices: Choices = Choices()  # noqa: RUF009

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
                yield block + _rest_of_character(stream, block)

    def start(self, size: int) -> bytes:
        with _unpacking(self.name), self.open() as stream:
            return stream.read(size)

    @cached_property
    def checksum(self) -> str:
        content = hashlib.sha256()
        for block in self.blocks():
            content.update(block)
        return content.hexdigest()

    @property
    def content_key(self) -> str:
        """Names the file, however it is read."""
        return digest([self.name, self.checksum])

    @property
    def key(self) -> str:
        return digest([self.content_key, self.choices])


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
    return UserFile(inner.name, inner.data, file.choices)


def only_file(file: UserFile, limit: int) -> UserFile:
    """The file itself, or the one file that is packed in it."""
    if len(found := unpack([file], limit)) != 1:
        names = listing(inner.name for inner in found) or "it is empty"
        raise UserError(f"{file.name} holds {len(found)} files ({names}). Unpack it and give the one that you mean.")
    check_size(file.name, found[0].size, limit)
    return replace(found[0], choices=file.choices)


def open_files(path: Path) -> list[UserFile]:
    """A file, or the files anywhere inside a folder, still packed and unread."""
    if not path.is_dir():
        return [file_at(path)]
    names = sorted(entry.relative_to(path).as_posix() for entry in path.rglob("*") if entry.is_file())
    if not (files := [UserFile(name, path / name) for name in names if not _is_hidden(name)]):
        raise UserError(f"The folder {path} holds no files.")
    return files


def unpack(files: list[UserFile], limit: int, language: str = "en") -> list[UserFile]:
    """The files, with each archive or compressed file replaced by what it holds."""
    found = []
    for file in files:
        if file.suffix not in (".zip", *COMPRESSED):
            found.append(file)
            continue
        check_size(file.name, file.size, limit)
        most, size = _most_unpacked(file, limit), 0
        with _unpacking(file.name):
            for member in _members(file, most, language) if file.suffix == ".zip" else [file]:
                found.append(_decompressed(member, most) if member.suffix in COMPRESSED else member)
                size += found[-1].size
                check_size(file.name, size, limit)
                _check_packing(file, size)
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


def _rest_of_character(stream: IO[bytes], block: bytes) -> bytes:
    """In every usual encoding, a byte under 0x30 that brings the length to an even number ends a character."""
    tail = bytearray(block[-1:])
    while (tail[-1] >= 0x30 or (len(block) + len(tail) - 1) % 2) and len(tail) < 100_000 and (byte := stream.read(1)):
        tail += byte
    return bytes(tail[1:])


def _members(file: UserFile, most: int, language: str) -> list[UserFile]:
    """The zip module never gives more bytes than an entry declares."""
    assert not isinstance(file.content, Packed)
    archive = zipfile.ZipFile(file.content if isinstance(file.content, Path) else io.BytesIO(file.content))
    # Python reads a name without the UTF-8 flag as cp437, which gives the bytes back unchanged.
    raw = {each: each.filename.encode("cp437") for each in archive.infolist() if not each.flag_bits & _UTF8_FLAG}
    others = [_DOS_ENCODINGS.get(each, each) for each in LANGUAGES[language].encodings]
    if language == "en":  # it is the default, so it says little about where the zip was made
        others.append("cp932")
    encoding = detect_encoding(b"\n".join(raw.values()), others) or "cp437"
    names = {each: raw[each].decode(encoding) if each in raw else each.filename for each in archive.infolist()}
    return [
        UserFile(names[entry], Packed(partial(archive.open, entry), entry.file_size, most))
        for entry in sorted(names, key=names.__getitem__)
        if not _is_hidden(names[entry])
    ]


def _decompressed(file: UserFile, most: int) -> UserFile:
    """Such a file does not say how large it is, so we unpack its start and scale that up."""
    from smart_open.compression import compression_wrapper

    decompressor = partial(compression_wrapper, mode="rb", compression=file.suffix)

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
