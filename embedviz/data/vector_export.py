"""Writing vectors for other tools, and tables for spreadsheets."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from embedviz.errors import check_choice
from embedviz.paths import atomic

# For each format, the characters that a word in it cannot hold.
FORMATS = {"word2vec": "[ \t\r\n]", "word2vec-binary": "[ \r\n]"}
_ROWS_AT_ONCE = 5000


def write_vectors(path: Path, words: list[str], vectors: np.ndarray, format: str = "word2vec") -> list[str]:
    """Returns the words that the format cannot hold, which are left out."""
    check_choice("format", format, FORMATS)
    fits = np.array([not re.search(FORMATS[format], word) for word in words], bool)
    kept = [word for word, fit in zip(words, fits, strict=True) if fit]
    vectors = vectors if fits.all() else vectors[fits]
    with atomic(path) as draft, draft.open("wb") as out:
        out.write(f"{len(kept)} {vectors.shape[1]}\n".encode())
        rows = _as_text(vectors, " ") if format == "word2vec" else (row.astype("<f4").tobytes() for row in vectors)
        out.writelines(b"%s %s\n" % (word.encode(), row) for word, row in zip(kept, rows, strict=True))
    return [word for word, fit in zip(words, fits, strict=True) if not fit]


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
