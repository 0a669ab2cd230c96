"""The catalogue's word pairs, analogies and ratings of formality."""

from pathlib import Path

from embedviz.catalogue.datasets import Dataset
from embedviz.files.benchmarks import Analogies, Benchmark, Pairs, read_user_benchmark
from embedviz.files.user_file import open_file


def read_benchmark(entry: Dataset, files: list[Path]) -> list[Benchmark]:
    """A catalogue entry's benchmarks: the whole first, then any halves."""
    parts = [read_user_benchmark(open_file(path), entry.language, entry.name) for path in files]
    if isinstance(first := parts[0][0], Analogies):
        return parts[0]
    pairs = [part[0] for part in parts if isinstance(part[0], Pairs)]
    words = [pair for part in pairs for pair in part.pairs]
    if entry.kind == "style":  # its words are written word/part of speech
        words = [(a.rpartition("/")[0], b.rpartition("/")[0]) for a, b in words]
    return [Pairs(first.name, words, [rating for part in pairs for rating in part.ratings])]


def read_formality(path: Path) -> dict[str, float]:
    """Single words, from 0 (casual) to 100 (formal)."""
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return {phrase: float(rating) for rating, phrase, _ in rows if phrase.isalpha()}
