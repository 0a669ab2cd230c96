"""Reading other tools' vectors: word2vec text and binary, GloVe, fastText, and the Embedding Projector's TSV.

Files are streamed, memory is never sized from a header, and nothing is unpickled.
"""

import codecs
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path

import numpy as np

from embedviz.data.files import BLOCK_BYTES, UserFile, lines_of, only_file, single
from embedviz.errors import UserError, listing
from embedviz.progress import Progress, Update, silent

MAX_NUMBERS = 1_500_000_000
MAX_DIMENSIONS = 20_000
MAX_FILE_BYTES = 20_000_000_000
_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
_OTHER_FILES = {
    rb"(?i)\s*<(!doctype html|html[\s>]|\?xml )": "a web page. Download the file that it links to",
    rb"\x80[\x02-\x05]": "a pickled model, which could run code when opened. Save it with save_word2vec_format",
    rb"version https://git-lfs": "a Git LFS pointer. Download the file that it stands for",
    rb"\x93NUMPY": "a NumPy array, which has no words. Save it as word2vec text",
}


@dataclass
class Imported:
    words: list[str]
    vectors: np.ndarray
    notices: list[str]
    columns: dict[str, list[str]] = field(default_factory=dict)  # Projector metadata, a value for each word


class _Rows:
    """Rows as they are read, and what was wrong with some."""

    def __init__(self, name: str, dim: int) -> None:
        if not 1 <= dim <= MAX_DIMENSIONS:
            raise UserError(f"{name} has vectors of {dim:,} dimensions, and the limit is {MAX_DIMENSIONS:,}.")
        self.name, self.dim = name, dim
        self.words: list[str] = []
        self.numbers = bytearray()
        self.garbled: list[int] = []
        self.skipped: list[int] = []

    def add_word(self, word: bytes, line: int) -> None:
        try:
            self.words.append(word.decode())
        except UnicodeDecodeError:
            self.words.append(word.decode(errors="replace"))
            self.garbled.append(line)
        _check_size(self.name, len(self.words), self.dim)

    def finish(self, promised: int | None) -> Imported:
        if len(self.skipped) > len(self.words) or not self.words:
            raise _not_vectors(self.name)
        notices = []
        if self.garbled:
            notices.append(
                f"A word is not valid UTF-8, and has � for the damaged part, on line {listing(self.garbled)}."
            )
        if self.skipped:
            notices.append(f"Left out, for want of a word and {self.dim} numbers: line {listing(self.skipped)}.")
        if promised not in (None, len(self.words) + len(self.skipped)):
            notices.append(f"The header promises {promised:,} words, but the file has {len(self.words):,}.")
        return Imported(self.words, np.frombuffer(self.numbers, "<f4").reshape(-1, self.dim), notices)


def read_vectors(file: UserFile, metadata: UserFile | None = None, progress: Progress = silent) -> Imported:
    inner = only_file(file, MAX_FILE_BYTES)

    def blocks() -> Iterator[bytes]:
        for done, block in enumerate(inner.blocks()):
            progress(Update(f"Reading {file.name}", min(done * BLOCK_BYTES / max(inner.size, 1), 1)))
            yield block

    imported = _read(file.name, blocks(), inner.size, labelled=metadata is None)
    if metadata:
        _label(imported, single(metadata))
    return _without_unusable_rows(file.name, imported)


def _read(name: str, blocks: Iterator[bytes], size: int, labelled: bool) -> Imported:
    head = next(blocks, b"").removeprefix(b"\xef\xbb\xbf")
    for pattern, kind in _OTHER_FILES.items():
        if re.match(pattern, head):
            raise UserError(f"{name} is {kind}, and import that.")
    blocks = chain([head], blocks)
    if head.startswith(_FASTTEXT_MAGIC) or head[2:4] == b"\0\0":  # early models start with their dimensions
        _check_size(name, size // 8, 1)  # it has an input and an output matrix
        return _fasttext(name, blocks)
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        blocks = (text.encode() for text in codecs.iterdecode(blocks, "utf-16", "replace"))
        blocks, size = chain([head := next(blocks)], blocks), size // 2
    header = re.match(rb"\s*(\d{1,18})[ \t]+(\d{1,18})[ \t]*(\r\n|\n|\r)", head) if labelled else None
    if not header:
        return _text(name, blocks, size, _dimensions(name, head, labelled), labelled, 1).finish(None)
    promised, dim = int(header[1]), int(header[2])
    body = next(blocks)[header.end() :]
    if _trailing_numbers((body.lstrip().splitlines() or [b""])[0]) < min(dim, 2):
        _check_size(name, min(promised, size // (4 * dim + 2)), dim)
        return _binary(name, chain([body], blocks), dim).finish(promised)
    found = _dimensions(name, body, labelled, dim)
    imported = _text(name, chain([body], blocks), size, found, labelled, len(header[0].splitlines()) + 1).finish(
        promised
    )
    if found != dim:
        imported.notices.append(f"The header promises {dim:,} dimensions, but the rows have {found:,}.")
    return imported


def _number(text: bytes) -> float | None:
    try:
        return float(text.replace(b",", b"."))
    except ValueError:
        return None


def _trailing_numbers(line: bytes) -> int:
    fields = line.split()
    return next((n for n, text in enumerate(reversed(fields)) if _number(text) is None), len(fields))


def _dimensions(name: str, head: bytes, labelled: bool, promised: int | None = None) -> int:
    """The usual count of numbers at the end of a row, apart from a word that is itself a number."""
    lines = [line for line in head[:2_000_000].splitlines()[:50] if line.strip()]
    unlabelled = [line for line in lines if _trailing_numbers(line) == len(line.split()) and b"." in line.split()[0]]
    if labelled and lines and 2 * len(unlabelled) > len(lines):
        raise UserError(f"{name} has numbers but no words. If it is a Projector file, give its metadata file too.")
    counts = Counter(min(_trailing_numbers(line), len(line.split()) - labelled) for line in lines)
    del counts[0]
    if not counts:
        raise _not_vectors(name)
    return max(counts, key=lambda dim: (dim == promised, counts[dim]))


def _text(name: str, blocks: Iterator[bytes], size: int, dim: int, labelled: bool, first_line: int) -> _Rows:
    rows, numbering, rest = _Rows(name, dim), count(first_line), b""
    head = next(blocks)
    _check_size(name, head.count(b"\n") * size // max(len(head), 1), dim)  # if the rest is like the start
    for block in chain([head], blocks, [b"\n"]):
        lines = (rest + block).splitlines(keepends=True)
        rest = lines.pop() if lines and not lines[-1].endswith(b"\n") else b""
        if len(rest) > BLOCK_BYTES:
            raise _not_vectors(name)
        numbered = [(number, line.rstrip()) for line, number in zip(lines, numbering, strict=False) if line.strip()]
        if numbered and not _add_regular_lines(rows, numbered, labelled):
            for number, line in numbered:
                _add_any_line(rows, number, line, labelled)
    return rows


def _add_regular_lines(rows: _Rows, lines: list[tuple[int, bytes]], labelled: bool) -> bool:
    """The quick way, which gives up on anything unusual."""
    import pyarrow as pa
    from pyarrow import csv

    separator = b"\t" if b"\t" in lines[0][1] else b" "
    split = [line.split(separator, 1) if labelled else [b"", line] for _, line in lines]
    if not all(len(parts) == 2 and (parts[0] or not labelled) for parts in split):
        return False
    columns = [str(column) for column in range(rows.dim)]
    try:
        table = csv.read_csv(
            pa.BufferReader(b"\n".join(numbers for _, numbers in split) + b"\n"),
            csv.ReadOptions(column_names=columns, block_size=BLOCK_BYTES // 2),
            csv.ParseOptions(delimiter=separator.decode(), quote_char=False),
            csv.ConvertOptions(column_types=dict.fromkeys(columns, pa.float32()), null_values=[]),
        )
    except pa.ArrowInvalid:
        return False
    rows.numbers += np.stack([column.to_numpy() for column in table.columns]).T.tobytes()
    for (number, _), (word, _) in zip(lines, split, strict=True):
        rows.add_word(word, number)
    return True


def _add_any_line(rows: _Rows, number: int, line: bytes, labelled: bool) -> None:
    fields = line.strip().rsplit(None, rows.dim) if labelled else [b"", *line.split()]
    values = [_number(text) for text in fields[1:]]
    too_many = re.search(rb"\s-?\d*\.\d+(e-?\d+)?$", fields[0])
    if len(values) != rows.dim or None in values or too_many:
        if not labelled:
            raise UserError(f"Line {number} of {rows.name} is not {rows.dim} numbers, so the metadata cannot line up.")
        rows.skipped.append(number)
        return
    rows.add_word(fields[0], number)
    with np.errstate(over="ignore"):
        rows.numbers += np.array(values, "<f4").tobytes()


def _binary(name: str, blocks: Iterator[bytes], dim: int) -> _Rows:
    rows, data = _Rows(name, dim), b""
    for block in blocks:
        data, start = data + block, 0
        while (space := data.find(b" ", start)) >= 0 and (end := space + 1 + 4 * dim) <= len(data):
            rows.add_word(data[start:space].lstrip(b"\n"), len(rows.words) + 2)
            rows.numbers += data[space + 1 : end]
            start = end
        if len(data := data[start:]) > BLOCK_BYTES:
            raise _not_vectors(name)
    return rows


def _fasttext(name: str, blocks: Iterator[bytes]) -> Imported:
    from gensim.models.fasttext import load_facebook_vectors

    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "model.bin")).open("wb") as out:
            for block in blocks:
                out.write(block)
        try:
            vectors = load_facebook_vectors(str(path))
        except Exception as error:  # gensim fails in many ways on a damaged or supervised model
            raise UserError(
                f"{name} is a fastText model that cannot be read ({error}). Import its .vec file."
            ) from None
    return Imported(list(vectors.index_to_key), vectors.vectors, [])


def _label(imported: Imported, metadata: UserFile) -> None:
    """The Projector's rule: metadata of one column has no header, and metadata of several has one."""
    lines, size = lines_of(metadata.text("other")), len(imported.words)
    several = any("\t" in line.strip("\t") for line in lines[:20])
    while len(lines) > size + several and "" in lines:
        del lines[len(lines) - 1 - lines[::-1].index("")]
    if len(lines) != size + several:
        rule = "Metadata of several columns needs a header" if several else "Metadata of one column has no header"
        raise UserError(
            f"{metadata.name} has {len(lines):,} lines for {size:,} vectors. {rule}, and a line for each vector."
        )
    if not several:
        imported.words = [line.strip("\t") for line in lines]
        return
    header, *table = (line.split("\t") for line in lines)
    columns = {title: [row[n] if n < len(row) else "" for row in table] for n, title in enumerate(header)}
    named = [title for title in columns if title.strip().lower() in ("word", "label", "token", "name", "text")]
    imported.words, imported.columns = columns.pop((named or header)[0]), columns


def _without_unusable_rows(name: str, imported: Imported) -> Imported:
    words, vectors = imported.words, imported.vectors
    with np.errstate(all="ignore"):
        finite = np.isfinite(np.einsum("ij,ij->i", vectors, vectors))
    firsts: dict[str, int] = {}
    repeated = [words[row] for row in np.flatnonzero(finite).tolist() if firsts.setdefault(words[row], row) != row]
    if not firsts:
        raise _not_vectors(name)
    if not finite.all():
        imported.notices.append(
            f"Left out, since their numbers are not finite: {listing(np.array(words, object)[~finite])}."
        )
    if repeated:
        imported.notices.append(
            f"Listed more than once, and kept only the first time: {listing(dict.fromkeys(repeated))}."
        )
    if len(firsts) == len(words):
        return imported
    rows = np.array(list(firsts.values()))
    for start in range(0, len(rows), 10_000):  # in place, as the matrix may be most of memory
        vectors[start : start + len(rows[start : start + 10_000])] = vectors[rows[start : start + 10_000]]
    columns = {title: [values[row] for row in rows] for title, values in imported.columns.items()}
    return Imported(list(firsts), vectors[: len(rows)], imported.notices, columns)


def _check_size(name: str, words: int, dim: int) -> None:
    if words * dim > MAX_NUMBERS:
        raise UserError(
            f"{name} has more than {MAX_NUMBERS:,} numbers, which is the limit. Import its first rows only."
        )


def _not_vectors(name: str) -> UserError:
    return UserError(
        f"{name} is not a vector file. Each line needs a word and then its numbers, with spaces or tabs between."
    )
