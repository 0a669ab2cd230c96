"""The catalogue's texts with labels."""

import csv
import io
import re
import tarfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from embedviz.catalogue.corpus_readers import member
from embedviz.catalogue.datasets import Dataset
from embedviz.files.labelled import Example, read_user_labelled
from embedviz.files.plain_text import lines_of, text_of
from embedviz.files.user_file import Choices, open_file

TWO_CLASS_TASKS = ("imdb", "rotten-tomatoes", "onion", "iac")
_SENTIMENTS = ("negative", "neutral", "positive")
_NEUTRAL_WITHIN = 0.5  # of VADER's mean ratings, which run from -4 to 4


def read_labelled(entry: Dataset, files: list[Path]) -> list[Example]:
    return list(_READERS[entry.reader](files))


def _films(site: str, files: list[Path]) -> Iterator[Example]:
    for row in csv.DictReader(io.StringIO(member(files[0], "*/combined_movie_reviews.csv").decode(), newline="")):
        if row["source"] == site:
            yield row["text"], ("positive" if row["label"] == "1" else "negative",)


def _vader(name: str, files: list[Path]) -> Iterator[Example]:
    def inside(archive: bytes, ending: str) -> bytes:
        with tarfile.open(fileobj=io.BytesIO(archive)) as opened:
            stream = opened.extractfile(next(each for each in opened if each.name.endswith(ending)))
            assert stream
            return stream.read()

    rated = inside(inside(files[0].read_bytes(), "/hutto_ICWSM_2014.tar.gz"), f"/{name}_GroundTruth.txt")
    for line in filter(None, lines_of(rated.decode())):
        _, rating, text = line.split("\t", 2)
        if abs(float(rating)) < _NEUTRAL_WITHIN:
            yield text, ("neutral",)
        else:
            yield text, ("positive" if float(rating) > 0 else "negative",)


def _lines(path: Path) -> list[str]:
    return lines_of(text_of(open_file(path)).rstrip("\r\n"))


def _semeval(files: list[Path]) -> Iterator[Example]:
    for texts in (path for path in files if path.name.endswith("_text.txt")):
        labels = texts.with_name(texts.name.replace("_text", "_labels"))
        for text, label in zip(_lines(texts), _lines(labels), strict=True):
            unescaped = re.sub(r"\\u([0-9a-f]{4})", lambda code: chr(int(code[1], 16)), text)
            yield unescaped.encode(errors="ignore").decode(), (_SENTIMENTS[int(label)],)


def _isear(files: list[Path]) -> Iterator[Example]:
    for fields in (line.split("|") for line in _lines(files[0])[1:]):
        yield " ".join(fields[40:-2]).replace("á", ""), (fields[36],)


def _ssec(files: list[Path]) -> Iterator[Example]:
    for *emotions, text in (line.split("\t", 8) for path in files for line in _lines(path)):
        yield text, tuple(emotion.lower() for emotion in emotions if emotion != "---")


def _onion(files: list[Path]) -> Iterator[Example]:
    for label, text in csv.reader(_lines(files[0])):
        yield text, ("sarcastic" if label == "1" else "not sarcastic",)


def _table(label_column: str, files: list[Path]) -> Iterator[Example]:
    choices = Choices(columns=(("label", label_column),))
    return iter(read_user_labelled(replace(open_file(files[0]), choices=choices)))


_READERS: dict[str, Callable[[list[Path]], Iterator[Example]]] = {
    "imdb": partial(_films, "imdb"),
    "rotten_tomatoes": partial(_films, "rotten_tomatoes"),
    "vader_tweets": partial(_vader, "tweets"),
    "vader_films": partial(_vader, "movieReviewSnippets"),
    "vader_products": partial(_vader, "amazonReviewSnippets"),
    "vader_editorials": partial(_vader, "nytEditorialSnippets"),
    "airline": partial(_table, "airline_sentiment"),
    "semeval": _semeval,
    "isear": _isear,
    "ssec": _ssec,
    "onion": _onion,
    "iac": partial(_table, "class"),
}
