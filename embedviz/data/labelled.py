"""Texts with labels, for classifiers: the catalogue's tasks and the user's own table."""

import csv
import io
import re
import tarfile
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from embedviz.data.catalogue import Dataset
from embedviz.data.corpus_readers import member
from embedviz.data.files import UserFile, lines_of, open_file
from embedviz.data.tables import Table, is_number, label_key, read_table
from embedviz.errors import UserError, listing

MOST_LABELS, FEWEST_TEXTS = 50, 5
TWO_CLASS_TASKS = ("imdb", "rotten-tomatoes", "onion", "iac")
_LABEL_COLUMNS = ("label", "labels", "class", "sentiment", "emotion", "category")
_SENTIMENTS = ("negative", "neutral", "positive")
_NEUTRAL_WITHIN = 0.5  # of VADER's mean ratings, which run from -4 to 4

Example = tuple[str, tuple[str, ...]]  # a text and its labels


def read_labelled(entry: Dataset, files: list[Path]) -> list[Example]:
    return list(_READERS[entry.reader](files))


def read_user_labelled(file: UserFile, language: str = "en", label_column: str | None = None) -> list[Example]:
    """A column of texts and one of labels, with | or ; between several labels of one text."""
    table = read_table(file, language)
    texts = table.column(table.text_column())
    if not any(texts):
        raise UserError(f"{file.name} has no texts under its header ({listing(table.header)[:200]}).")
    cells = table.column(label_column or _label_column(table))
    spellings: dict[str, str] = {}  # "Joy" and "joy" are one label, and so are 1 and 1.0

    def labels(cell: str) -> tuple[str, ...]:
        names = filter(None, (" ".join(name.split()) for name in re.split("[|;]", unicodedata.normalize("NFKC", cell))))
        plain = (re.sub(r"[.,]0+$", "", name) if is_number(name) else name for name in names)
        return tuple(sorted({spellings.setdefault(label_key(name), name) for name in plain}))

    examples = [(text, labels(cell)) for text, cell in zip(texts, cells, strict=True) if text]
    if all(len(own) < 2 for _, own in examples):  # only among several labels is "none of them" an answer
        examples = [(text, own) for text, own in examples if own]
    counts = Counter(label for _, own in examples for label in own)
    if not 2 <= len(counts) <= MOST_LABELS:
        raise UserError(
            f"{file.name} has {len(counts):,} different labels ({listing(counts, 4)[:80] or 'none'}), and a task needs from 2 to "
            f"{MOST_LABELS}. Check that the column of labels is called “label”."
        )
    if rare := [repr(label) for label, count in counts.items() if count < FEWEST_TEXTS]:
        raise UserError(
            f"In {file.name}, fewer than {FEWEST_TEXTS} texts have the label {listing(rare, 5)}, too few to learn and "
            "test it. Add texts, or mend or remove those rows."
        )
    return examples


def likely_label_column(table: Table) -> str | None:
    """The one with a label's usual name, or the only one beside the text."""
    others = [title for title in table.header if title != table.text_column()]
    candidates = [name for name in _LABEL_COLUMNS if table.has(name)][:1] or others
    return candidates[0] if others and len(candidates) == 1 else None


def _label_column(table: Table) -> str:
    if not (likely := likely_label_column(table)):
        raise UserError(
            f"{table.name} needs a column of texts and one of labels, and has: {listing(table.header)[:200]}. "
            "Call them “text” and “label”."
        )
    return likely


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
        yield text, (_SENTIMENTS[(float(rating) > -_NEUTRAL_WITHIN) + (float(rating) >= _NEUTRAL_WITHIN)],)


def _lines(path: Path) -> list[str]:
    return lines_of(open_file(path).text().rstrip("\r\n"))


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
    return iter(read_user_labelled(open_file(files[0]), label_column=label_column))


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
