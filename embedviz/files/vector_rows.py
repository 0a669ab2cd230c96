"""Words and vectors, gathered as a file is read."""

from dataclasses import dataclass, field

import numpy as np

from embedviz.errors import UserError, listing

MAX_NUMBERS = 1_500_000_000
MAX_DIMENSIONS = 20_000


@dataclass
class Imported:
    words: list[str]
    vectors: np.ndarray
    notices: list[str]
    columns: dict[str, list[str]] = field(default_factory=dict)  # Projector metadata, a value for each word


class Rows:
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
        check_numbers(self.name, len(self.words), self.dim)

    def finish(self, promised: int | None) -> Imported:
        if len(self.skipped) > len(self.words) or not self.words:
            raise not_vectors(self.name)
        notices = []
        if self.garbled:
            notices.append(
                f"A word is not valid UTF-8, and has � for the damaged part, on line {listing(self.garbled)}."
            )
        if self.skipped:
            notices.append(f"Left out, since they are not a word and {self.dim} numbers: line {listing(self.skipped)}.")
        if promised not in (None, len(self.words) + len(self.skipped)):
            notices.append(f"The header promises {promised:,} words, but the file has {len(self.words):,}.")
        return Imported(self.words, np.frombuffer(self.numbers, "<f4").reshape(-1, self.dim), notices)


def check_numbers(name: str, words: int, dim: int) -> None:
    if words * dim > MAX_NUMBERS:
        raise UserError(
            f"{name} has more than {MAX_NUMBERS:,} numbers, which is the limit. Import its first rows only."
        )


def not_vectors(name: str) -> UserError:
    return UserError(
        f"{name} is not a vector file. Each line needs a word and then its numbers, with spaces or tabs between."
    )


def no_words(name: str) -> UserError:
    return UserError(f"{name} has numbers but no words. If it is a Projector file, give its metadata file too.")
