"""Vectors written as text: a word and its numbers on each line."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, count

import numpy as np

from embedviz.errors import UserError
from embedviz.files import cells
from embedviz.files.user_file import BLOCK_BYTES
from embedviz.files.vector_rows import Rows, check_numbers, no_words, not_vectors


def _number(text: bytes) -> float | None:
    try:
        return cells.number(text.decode())
    except ValueError:
        return None


def trailing_numbers(line: bytes) -> int:
    fields = line.split()
    return next((n for n, text in enumerate(reversed(fields)) if _number(text) is None), len(fields))


def dimensions(name: str, head: bytes, labelled: bool, promised: int | None = None) -> int:
    """The usual count of numbers at the end of a row, apart from a word that is itself a number."""
    lines = [line for line in head[:2_000_000].splitlines()[:50] if line.strip()]
    unlabelled = [line for line in lines if trailing_numbers(line) == len(line.split()) and b"." in line.split()[0]]
    unlabelled = [line for line in unlabelled if len(line.split()) - 1 != promised]
    if labelled and lines and 2 * len(unlabelled) > len(lines):
        raise no_words(name)
    words = 1 if labelled else 0
    counts = Counter(min(trailing_numbers(line), len(line.split()) - words) for line in lines)
    del counts[0]
    if not counts:
        raise not_vectors(name)
    return max(counts, key=lambda dim: (dim == promised, counts[dim]))


def text_rows(name: str, blocks: Iterator[bytes], size: int, dim: int, labelled: bool, first_line: int) -> Rows:
    rows, numbering, rest = Rows(name, dim), count(first_line), b""
    head = next(blocks)
    check_numbers(name, head.count(b"\n") * size // max(len(head), 1), dim)  # if the rest is like the start
    for block in chain([head], blocks, [b"\n"]):
        lines = (rest + block).splitlines(keepends=True)
        rest = lines.pop() if lines and not lines[-1].endswith(b"\n") else b""
        if len(rest) > BLOCK_BYTES:
            raise not_vectors(name)
        numbered = [(number, line.rstrip()) for line, number in zip(lines, numbering, strict=False) if line.strip()]
        if numbered and not _add_regular_lines(rows, numbered, labelled):
            for number, line in numbered:
                _add_any_line(rows, number, line, labelled)
    return rows


def _add_regular_lines(rows: Rows, lines: list[tuple[int, bytes]], labelled: bool) -> bool:
    """Adds the lines in one go, or returns False if any of them is unusual."""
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


def _add_any_line(rows: Rows, number: int, line: bytes, labelled: bool) -> None:
    fields = line.strip().rsplit(None, rows.dim) if labelled else [b"", *line.split()]
    values = [_number(text) for text in fields[1:]]
    too_many = re.search(rb"\t|\s-?\d*\.\d+(e-?\d+)?$", fields[0])
    if len(values) != rows.dim or None in values or too_many:
        if not labelled:
            raise UserError(f"Line {number} of {rows.name} is not {rows.dim} numbers, so the metadata cannot line up.")
        rows.skipped.append(number)
        return
    rows.add_word(fields[0], number)
    with np.errstate(over="ignore"):
        rows.numbers += np.array(values, "<f4").tobytes()
