"""WordNet 3.0, read from its database files."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from embedviz.catalogue.corpus_readers import member, members
from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.downloads import fetch

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}


class Pointer(NamedTuple):
    symbol: str  # ! antonym, @ hypernym, & similar to, and so on
    offset: int
    pos: str
    source: int  # which lemma it leaves from, counting from 1; 0 for the whole synset
    target: int


class Synset(NamedTuple):
    lemmas: list[str]
    pointers: list[Pointer]
    frames: list[tuple[int, int]]  # for verbs: a sentence frame's number, and the lemma it is for (0 for all)
    gloss: str


class WordNet:
    """Lemmas are in lower case, with spaces between words. `pos` is a key of PARTS_OF_SPEECH."""

    def __init__(self, archive: Path) -> None:
        self._lines = {
            pos: _by_first_field(b"\n".join(data for _, data in members(archive, f"*/dict/data.{name}*")))
            for pos, name in PARTS_OF_SPEECH.items()
        }
        self._index = {
            pos: _by_first_field(member(archive, f"*/dict/index.{name}")) for pos, name in PARTS_OF_SPEECH.items()
        }
        tagged = re.findall(
            r"^([^%]+)%\S+ (\d+) \d+ ([1-9]\d*)", member(archive, "*/dict/index.sense").decode(), re.MULTILINE
        )
        self._uses = {(lemma.replace("_", " "), int(offset)): int(uses) for lemma, offset, uses in tagged}

    def senses(self, lemma: str, pos: str) -> list[int]:
        """The offsets of the lemma's synsets, commonest first."""
        fields = self._index[pos].get(lemma.replace(" ", "_"), "").split()
        return [int(offset) for offset in fields[-int(fields[1]) :]] if fields else []

    def uses(self, lemma: str, offset: int) -> int:
        """How often WordNet's tagged texts use the lemma in this sense."""
        return self._uses.get((lemma, offset), 0)

    def synset(self, offset: int, pos: str) -> Synset:
        record, _, gloss = self._lines[pos][f"{offset:08}"].partition("|")
        fields = iter(record.split()[2:])

        def groups(count: int, size: int) -> list[list[str]]:
            return [[next(fields) for _ in range(size)] for _ in range(count)]

        lemmas = [
            re.sub(r"\(\w+\)$", "", word).replace("_", " ").lower() for word, _ in groups(int(next(fields), 16), 2)
        ]
        pointers = [
            Pointer(symbol, int(target), kind.replace("s", "a"), int(ends[:2], 16), int(ends[2:], 16))
            for symbol, target, kind, ends in groups(int(next(fields)), 4)
        ]
        frames = [(int(frame), int(lemma, 16)) for _, frame, lemma in groups(int(next(fields, 0)), 3)]
        return Synset(lemmas, pointers, frames, gloss.strip())


def wordnet() -> WordNet:
    return _read(fetch(dataset("wordnet"))[0])


_read = cache(WordNet)


def _by_first_field(data: bytes) -> dict[str, str]:
    return dict(line.split(" ", 1) for line in data.decode().splitlines() if line[:1].strip())
