"""How many variants each transformation gives, and how many of those are grammatical.

    python benchmarks/transformations.py                         # the everyday sentences, against their labels
    python benchmarks/transformations.py sick msr-paraphrase     # counts only, for sets of the catalogue

The everyday sentences are model-written and their variants model-labelled. Inversion is left out, since it scrambles a
sentence on purpose. A variant without a label is printed and stops the script, so a figure never describes other rules.
Once the rules have been changed to suit these sentences, a fair figure needs new ones.
"""

import argparse
import csv
import sys
from pathlib import Path

from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.downloads import fetch
from embedviz.papers.triplets.sentence_sets import read_sentence_pairs
from embedviz.papers.triplets.transformations import TRANSFORMATIONS, transform_all

SENTENCES = Path(__file__).with_name("everyday_sentences.txt")
LABELS = Path(__file__).with_name("everyday_labels.tsv")
NAMES = [name for name in TRANSFORMATIONS if name != "inversion"]


def variants_of(sentences):
    """Rows of sentence, transformation and variant."""
    made = zip(sentences, transform_all(sentences), strict=True)
    return [(old, name, new[name].sentence) for old, new in made for name in NAMES if new[name].sentence]


def everyday_labels():
    """Whether each variant of the everyday sentences is grammatical, or None if it has no label."""
    with LABELS.open(encoding="utf-8", newline="") as table:
        rows = csv.DictReader(table, delimiter="\t")
        labels = {(row["sentence"], row["transformation"], row["variant"]): row["grammatical"] == "yes" for row in rows}
    return {row: labels.get(row) for row in variants_of(SENTENCES.read_text(encoding="utf-8").splitlines())}


def report_everyday():
    labels = everyday_labels()
    if unlabelled := ["\t".join(row) for row, label in labels.items() if label is None]:
        sys.exit("\n".join([f"These variants have no label in {LABELS.name}:", *unlabelled]))
    groups = {name: [label for row, label in labels.items() if row[1] == name] for name in NAMES}
    for name, group in (groups | {"all": list(labels.values())}).items():
        print(
            f"{name}: {len(group)} variants, {group.count(False)} ungrammatical ({group.count(False) / len(group):.1%})"
        )


def report_counts(source):
    entry = dataset(source)
    sentences = list(read_sentence_pairs(entry, fetch(entry)).paraphrases)
    given = [name for _, name, _ in variants_of(sentences)]
    for name in NAMES:
        count = given.count(name)
        print(f"{source}: {name} applies to {count:,} of {len(sentences):,} ({count / len(sentences):.1%})")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sources", nargs="*", help="sentence sets of the catalogue")
    sources = parser.parse_args().sources
    for source in sources:
        report_counts(source)
    if not sources:
        report_everyday()


if __name__ == "__main__":
    main()
