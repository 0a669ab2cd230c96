"""A made-up language in which good and bad words keep different company, so that a classifier must tell them apart."""

import csv
import random

GOOD, BAD = [f"good{n}" for n in range(12)], [f"bad{n}" for n in range(12)]


def feeling_lines(count, seed):
    generator = random.Random(seed)
    return [
        (" ".join(generator.choices(BAD if n % 2 else GOOD, k=7)), "bad" if n % 2 else "good") for n in range(count)
    ]


def write_feelings(folder):
    """A labelled table, and a corpus that holds every text of it among others."""
    labelled = feeling_lines(500, 1)
    with (table := folder / "feelings.csv").open("w", newline="") as stream:
        csv.writer(stream).writerows([("text", "label"), *labelled])
    (corpus := folder / "corpus.txt").write_text("\n".join(text for text, _ in labelled + feeling_lines(500, 2)))
    return corpus, table
