"""Reading other tools' vectors: word2vec text and binary, GloVe, fastText, and the Embedding Projector's TSV.

Files are streamed, memory is never sized from a header, and nothing is unpickled.
"""

import codecs
import re
import tempfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from embedviz.errors import UserError, listing
from embedviz.files.plain_text import lines_of, text_of
from embedviz.files.user_file import BLOCK_BYTES, UserFile, only_file, single
from embedviz.files.vector_rows import Imported, Rows, check_numbers, not_vectors
from embedviz.files.vector_tables import is_table, read_vector_table
from embedviz.files.vector_text import dimensions, text_rows, trailing_numbers
from embedviz.progress import Progress, Update, silent

MAX_FILE_BYTES = 20_000_000_000
_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
_OTHER_FILES = {
    rb"(?i)\s*<(!doctype html|html[\s>]|\?xml )": "a web page. Download the file that it links to",
    rb"\x80[\x02-\x05]": "a pickled model, which could run code when opened. Save it with save_word2vec_format",
    rb"version https://git-lfs": "a Git LFS pointer. Download the file that it stands for",
    rb"\x93NUMPY": "a NumPy array, which has no words. Save it as word2vec text",
}


def read_vectors(file: UserFile, metadata: UserFile | None = None, progress: Progress = silent) -> Imported:
    inner = only_file(file, MAX_FILE_BYTES)

    def blocks() -> Iterator[bytes]:
        for done, block in enumerate(inner.blocks()):
            progress(Update(f"Reading {file.name}", min(done * BLOCK_BYTES / max(inner.size, 1), 1)))
            yield block

    imported = _read(inner, blocks(), labelled=metadata is None)
    if metadata:
        _label(imported, single(metadata))
    return _without_unusable_rows(file.name, imported)


def _read(file: UserFile, blocks: Iterator[bytes], labelled: bool) -> Imported:
    name, size = file.name, file.size
    head = next(blocks, b"").removeprefix(b"\xef\xbb\xbf")
    if not head:
        raise UserError(f"{name} is empty.")
    for pattern, kind in _OTHER_FILES.items():
        if re.match(pattern, head):
            raise UserError(f"{name} is {kind}, and import that.")
    blocks = chain([head], blocks)
    if head.startswith(_FASTTEXT_MAGIC) or head[2:4] == b"\0\0":  # early models start with their dimensions
        check_numbers(name, size // 8, 1)  # it has an input and an output matrix
        return _fasttext(name, blocks)
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        blocks = (text.encode() for text in codecs.iterdecode(blocks, "utf-16", "replace"))
        blocks, size = chain([head := next(blocks, b"")], blocks), size // 2
    header = re.match(rb"\s*(\d{1,18})[ \t]+(\d{1,18})[ \t]*(\r\n|\n|\r)", head) if labelled else None
    if not header and is_table(file, head, labelled):
        return read_vector_table(file, labelled)
    if not header:
        return text_rows(name, blocks, size, dimensions(name, head, labelled), labelled, 1).finish(None)
    promised, dim = int(header[1]), int(header[2])
    body = next(blocks)[header.end() :]
    if trailing_numbers((body.lstrip().splitlines() or [b""])[0]) < min(dim, 2):
        check_numbers(name, min(promised, size // (4 * dim + 2)), dim)
        return _binary(name, chain([body], blocks), dim).finish(promised)
    found = dimensions(name, body, labelled, dim)
    first_line = len(header[0].splitlines()) + 1
    imported = text_rows(name, chain([body], blocks), size, found, labelled, first_line).finish(promised)
    if found != dim:
        imported.notices.append(f"The header promises {dim:,} dimensions, but the rows have {found:,}.")
    return imported


def _binary(name: str, blocks: Iterator[bytes], dim: int) -> Rows:
    rows, data = Rows(name, dim), b""
    for block in blocks:
        data, start = data + block, 0
        while (space := data.find(b" ", start)) >= 0 and (end := space + 1 + 4 * dim) <= len(data):
            rows.add_word(data[start:space].lstrip(b"\n"), len(rows.words) + 2)
            rows.numbers += data[space + 1 : end]
            start = end
        if len(data := data[start:]) > BLOCK_BYTES:
            raise not_vectors(name)
    return rows


def _fasttext(name: str, blocks: Iterator[bytes]) -> Imported:
    from gensim.models.fasttext import load_facebook_vectors

    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "model.bin")).open("wb") as out:
            out.writelines(blocks)
        try:
            vectors = load_facebook_vectors(str(path))
        except Exception as error:  # gensim fails in many ways on a damaged or supervised model
            raise UserError(
                f"{name} is a fastText model that cannot be read ({error}). Import its .vec file."
            ) from None
    return Imported(list(vectors.index_to_key), vectors.vectors, [])


def _label(imported: Imported, metadata: UserFile) -> None:
    """The Projector's rule: metadata of one column has no header, and metadata of several has one."""
    lines, size = lines_of(text_of(metadata, "other")), len(imported.words)
    several = any("\t" in line.strip("\t") for line in lines[:20])
    expected = size + 1 if several else size
    while len(lines) > expected and "" in lines:
        del lines[len(lines) - 1 - lines[::-1].index("")]
    if len(lines) != expected:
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
        raise not_vectors(name)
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
        block = rows[start : start + 10_000]
        vectors[start : start + len(block)] = vectors[block]
    columns = {title: [values[row] for row in rows] for title, values in imported.columns.items()}
    return Imported(list(firsts), vectors[: len(rows)], imported.notices, columns)
