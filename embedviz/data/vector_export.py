"""Writing vectors for other tools, and tables for spreadsheets."""

import re
from collections.abc import Iterator
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from embedviz.data.files import DECOMPRESSORS
from embedviz.errors import check_choice
from embedviz.paths import atomic

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

# For each format, what a word in it cannot hold.
FORMATS = {
    "word2vec": "[ \t\r\n\v\f]|^$",
    "word2vec-binary": "[ \r\n]|^$",
    "gensim": "(?!)",
    "projector": "[\t\r\n\0\x1b]|^$|^\ufeff",
}
_ROWS_AT_ONCE = 5000


def write_vectors(path: Path, words: list[str], vectors: np.ndarray, format: str = "word2vec") -> list[str]:
    """Returns the words that the format cannot hold, which are left out."""
    check_choice("format", format, FORMATS)
    fits = np.array([not re.search(FORMATS[format], word) for word in words], bool)
    kept = list(compress(words, fits))
    vectors = vectors if fits.all() else vectors[fits]
    with atomic(path) as draft, DECOMPRESSORS.get(path.suffix.lower(), open)(draft, "wb") as out:
        if format == "gensim":
            keyed_vectors(kept, vectors).save(out)
        elif format == "projector":
            out.writelines(row + b"\n" for row in _as_text(vectors, "\t"))
            with atomic(metadata_path(path)) as labels:
                labels.write_bytes("".join(f"{word}\n" for word in kept).encode())
        else:
            out.write(f"{len(kept)} {vectors.shape[1]}\n".encode())
            rows = _as_text(vectors, " ") if format == "word2vec" else (row.astype("<f4").tobytes() for row in vectors)
            out.writelines(b"%s %s\n" % (word.encode(), row) for word, row in zip(kept, rows, strict=True))
    return list(compress(words, ~fits))


def metadata_path(vectors: Path) -> Path:
    return vectors.with_name(f"{vectors.stem}_metadata.tsv")


def keyed_vectors(words: list[str], vectors: np.ndarray) -> "KeyedVectors":
    from gensim.models import KeyedVectors

    keyed = KeyedVectors(vectors.shape[1])
    keyed.add_vectors(words, vectors)
    return keyed


def _as_text(vectors: np.ndarray, separator: str) -> Iterator[bytes]:
    """Each row in the fewest digits that read back exactly."""
    import pyarrow as pa
    import pyarrow.compute as pc

    for start in range(0, len(vectors), _ROWS_AT_ONCE):
        block = vectors[start : start + _ROWS_AT_ONCE]
        numbers = pa.array(block.ravel()).cast(pa.string())
        rows = pa.ListArray.from_arrays(np.arange(0, block.size + 1, block.shape[1], dtype=np.int32), numbers)
        yield from pc.binary_join(rows, separator).cast(pa.binary()).to_pylist()


def csv_bytes(table: pd.DataFrame) -> bytes:
    """CSV in which a spreadsheet finds no formula: text that could be one gets a leading apostrophe."""

    def defused(cell: object) -> object:
        return f"'{cell}" if isinstance(cell, str) and re.match(r"[=+\-@\t\r].", cell, re.DOTALL) else cell

    return table.map(defused).rename(columns=defused).to_csv(index=False, lineterminator="\n").encode()
