"""A user's texts with labels, for classifiers."""

import re
import unicodedata
from collections import Counter

from embedviz.errors import UserError, listing
from embedviz.files.cells import is_number
from embedviz.files.columns import TEXT, Role
from embedviz.files.tables import Table, label_key, read_table
from embedviz.files.user_file import UserFile

MOST_LABELS, FEWEST_TEXTS = 50, 5
_LABEL = Role("label", ("label", "labels", "class", "sentiment", "emotion", "category"), "label")

Example = tuple[str, tuple[str, ...]]  # a text and its labels


def labelled_table(file: UserFile, language: str = "en") -> Table:
    return read_table(file, (TEXT, _LABEL), language)


def read_user_labelled(file: UserFile, language: str = "en") -> list[Example]:
    """A column of texts and one of labels, with | or ; between several labels of one text."""
    if len((table := labelled_table(file, language)).places) < 2:
        raise UserError(
            f"{table.name} needs a column of texts and one of labels, and has: {listing(table.header)[:200]}. "
            "Call them “text” and “label”, or choose the columns."
        )
    texts, cells = table.column("text"), table.column("label")
    if not any(texts):
        raise UserError(f"{file.name} has no texts under its header ({listing(table.header)[:200]}).")
    spellings: dict[str, str] = {}  # "Joy" and "joy" are one label, and so are 1 and 1.0

    def labels(cell: str) -> tuple[str, ...]:
        names = filter(None, (" ".join(name.split()) for name in re.split("[|;]", unicodedata.normalize("NFKC", cell))))
        plain = (re.sub(r"[.,]0+$", "", name) if is_number(name) else name for name in names)
        return tuple(sorted({spellings.setdefault(label_key(name), name) for name in plain}))

    examples = [(text, labels(cell)) for text, cell in zip(texts, cells, strict=True) if text]
    # An empty cell means "none of them" only where a text may have several labels. Otherwise it is unlabelled.
    if all(len(own) < 2 for _, own in examples):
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
