"""Sentences to transform, with their paraphrases, and ready-made triplets."""

from functools import cache
from typing import NamedTuple

from embedviz.errors import UserError, listing
from embedviz.files.columns import Role, by_title
from embedviz.files.plain_text import Text, lines_of
from embedviz.files.tables import Table, read_table
from embedviz.files.user_file import TABLES, UserFile, open_file
from embedviz.paths import SAMPLE_DATA

TRIPLET_COLUMNS = ("sentence", "similar", "different")
_ROLES = (
    Role("sentence", ("sentences?|anchor", "text|query|original|s"), "text"),
    Role("paraphrase", ("paraphrases?",), optional=True),
    Role("similar", (r"similar|positive|pos|s\+",), optional=True),
    Role("different", ("different|dissimilar|(hard )?(negative|neg)",), optional=True),
    Role("test", ("test",), optional=True),
)


class Triplet(NamedTuple):
    test: str  # empty where a user's file names none
    sentence: str  # S
    similar: str  # S+
    different: str  # S*


class Sentences(NamedTuple):
    """Either sentences, each with a paraphrase or an empty string, or triplets."""

    name: str
    paraphrases: dict[str, str]
    triplets: tuple[Triplet, ...] = ()


@cache
def own_sentences() -> Sentences:
    return read_user_sentences(open_file(SAMPLE_DATA / "sentences.tsv"))._replace(name="Model-written sentences")


def sentence_table(file: UserFile, language: str = "en") -> Table:
    """A text file is one column of sentences, unless its first line has tabs or titles."""
    has_choices = file.choices.header or any(column for role, column in file.choices.columns if role != "sentence")
    if file.suffix not in TABLES and not has_choices:
        text = Text(file, language)
        lines = [line for line in lines_of("".join(text)) if line.strip()]
        if not lines or not ("\t" in lines[0].strip() or by_title(lines[0].split(",")[:1], _ROLES[:1], set())):
            rows = [[line] for line in lines]
            return Table(file.name, ["column 1"], rows, False, "", text.encoding_name, (), _ROLES, {"sentence": 0})
    return read_table(file, _ROLES, language)


def read_user_sentences(file: UserFile) -> Sentences:
    """A sentence a line; or a table with the column `sentence`, and either `paraphrase` or `similar` and `different`."""
    table = sentence_table(file)
    is_known = "sentence" in dict(file.choices.columns) or by_title(table.header, _ROLES, set())
    if not is_known and sum(" " in cell for row in table.rows[:1] for cell in row) > 1:
        raise UserError(
            f"{table.name} has no column “sentence”. Its columns are: {listing(table.header)}. Choose the columns, or "
            f"for triplets head three columns {listing(TRIPLET_COLUMNS)}."
        )
    if "similar" in table.places or "different" in table.places:
        found = Sentences(file.name, {}, _triplets(table))
    else:
        pairs = zip(table.column("sentence"), _optional(table, "paraphrase"), strict=True)
        found = Sentences(file.name, {one_line(sentence): one_line(other) for sentence, other in pairs if sentence})
    if not found.paraphrases and not found.triplets:
        raise UserError(f"{file.name} holds no sentences. Give one a line, or a table with the column “sentence”.")
    return found


def _triplets(table: Table) -> tuple[Triplet, ...]:
    rows = zip(_optional(table, "test"), *map(table.column, TRIPLET_COLUMNS), strict=True)
    triplets = tuple(Triplet(*map(one_line, row)) for row in rows)
    for triplet in triplets:
        if missing := [name for name in TRIPLET_COLUMNS if not getattr(triplet, name)]:
            shown = listing(filter(None, triplet))[:80]
            raise UserError(f"{table.name} has a row with nothing under “{missing[0]}”: {shown!r}. Fill or remove it.")
    return triplets


def _optional(table: Table, column: str) -> list[str]:
    return table.column(column) if column in table.places else [""] * len(table.rows)


def one_line(text: str) -> str:
    return " ".join(text.split())
