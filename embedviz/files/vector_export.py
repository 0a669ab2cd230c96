"""Writing vectors for other tools, and tables for spreadsheets.

The command line's help lists the formats, so heavy imports wait until something is written.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import compress
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from embedviz.errors import check_choice

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from gensim.models import KeyedVectors

_ROWS_AT_ONCE = 5000


class Format(NamedTuple):
    title: str
    suffix: str
    unfit: str  # a pattern for the words that it cannot hold
    write: Callable[[IO[bytes], list[str], np.ndarray], None]
    has_metadata: bool = False  # the words go in a second file


def _word2vec(out: IO[bytes], words: list[str], vectors: np.ndarray) -> None:
    _write_rows(out, words, vectors.shape[1], _as_text(vectors, " "))


def _word2vec_binary(out: IO[bytes], words: list[str], vectors: np.ndarray) -> None:
    _write_rows(out, words, vectors.shape[1], (row.astype("<f4").tobytes() for row in vectors))


def _gensim(out: IO[bytes], words: list[str], vectors: np.ndarray) -> None:
    keyed_vectors(words, vectors).save(out)


def _projector(out: IO[bytes], words: list[str], vectors: np.ndarray) -> None:
    out.writelines(row + b"\n" for row in _as_text(vectors, "\t"))


FORMATS = {
    "word2vec": Format("word2vec text", ".txt", "[ \t\r\n\v\f]|^$", _word2vec),
    "word2vec-binary": Format("word2vec binary", ".bin", "[ \r\n]|^$", _word2vec_binary),
    "gensim": Format("gensim KeyedVectors", ".kv", "(?!)", _gensim),
    "projector": Format(
        "Embedding Projector (two files, zipped)", ".tsv", "[\t\r\n\0\x1b]|^$|^\ufeff", _projector, has_metadata=True
    ),
}


def write_vectors(
    path: Path, words: list[str], vectors: np.ndarray, format: str = "word2vec", force: bool = False
) -> list[str]:
    """Returns the words that the format cannot hold, which are left out."""
    from smart_open.compression import compression_wrapper

    from embedviz.files.outputs import outputs
    from embedviz.files.user_file import COMPRESSED

    check_choice("format", format, FORMATS)
    chosen = FORMATS[format]
    fits = [not re.search(chosen.unfit, word) for word in words]
    kept = list(compress(words, fits))
    kinds = {path: "an export of vectors"}
    if chosen.has_metadata:
        kinds[metadata_path(path)] = "an export's list of words"
    with outputs(kinds, force) as drafts:
        compression = path.suffix.lower() if path.suffix.lower() in COMPRESSED else "disable"
        with drafts[0].open("wb") as raw, compression_wrapper(raw, "wb", compression) as out:
            chosen.write(out, kept, vectors if all(fits) else vectors[fits])
        if chosen.has_metadata:
            drafts[1].write_bytes("".join(f"{word}\n" for word in kept).encode())
    return [word for word, fit in zip(words, fits, strict=True) if not fit]


def metadata_path(vectors: Path) -> Path:
    return vectors.parent / f"{vectors.stem}_metadata.tsv"


def keyed_vectors(words: list[str], vectors: np.ndarray) -> KeyedVectors:
    from gensim.models import KeyedVectors

    keyed = KeyedVectors(vectors.shape[1])
    keyed.add_vectors(words, vectors)
    return keyed


def _write_rows(out: IO[bytes], words: list[str], dim: int, rows: Iterator[bytes]) -> None:
    out.write(f"{len(words)} {dim}\n".encode())
    out.writelines(b"%s %s\n" % (word.encode(), row) for word, row in zip(words, rows, strict=True))


def _as_text(vectors: np.ndarray, separator: str) -> Iterator[bytes]:
    """Each row in the fewest digits that read back exactly."""
    import pyarrow as pa
    import pyarrow.compute as pc

    for start in range(0, len(vectors), _ROWS_AT_ONCE):
        block = vectors[start : start + _ROWS_AT_ONCE]
        numbers = pa.array(block.ravel()).cast(pa.string())
        rows = pa.ListArray.from_arrays(range(0, block.size + 1, block.shape[1]), numbers)
        yield from pc.binary_join(rows, separator).cast(pa.binary()).to_pylist()


def csv_bytes(table: pd.DataFrame) -> bytes:
    """CSV for a spreadsheet. Excel needs the byte-order mark to read UTF-8, and the apostrophe not to run a formula."""

    def defused(cell: object) -> object:
        return f"'{cell}" if isinstance(cell, str) and re.match(r"[=+\-@\t\r].", cell, re.DOTALL) else cell

    return table.map(defused).rename(columns=defused).to_csv(index=False, lineterminator="\n").encode("utf-8-sig")
