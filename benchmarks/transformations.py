"""How often each transformation applies to SICK and MSR Paraphrase, and a random sample of its outputs to label.

    python benchmarks/transformations.py held-out > sample.txt

A fixed hash puts half of the sentences in the development part, on which the rules were written. The other half is for
labelling. The sample is third-party text: keep it out of the repository.
"""

import argparse
import hashlib
import random

from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.downloads import fetch
from embedviz.papers.triplets.sentence_sets import read_sentence_pairs
from embedviz.papers.triplets.transformations import TRANSFORMATIONS, transform_all

PARTS = ("development", "held-out")


def sentences_of(source, part):
    entry = dataset(source)
    sentences = read_sentence_pairs(entry, fetch(entry)).paraphrases
    return [text for text in sentences if PARTS[hashlib.sha256(text.encode()).digest()[0] % 2] == part]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("--outputs", type=int, default=100, help="how many to draw for each transformation")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    outputs = {name: [] for name in TRANSFORMATIONS if name != "inversion"}
    for source in ("sick", "msr-paraphrase"):
        sentences = sentences_of(source, options.part)
        variants = list(transform_all(sentences))
        for name, found in outputs.items():
            made = [
                (old, new[name].sentence) for old, new in zip(sentences, variants, strict=True) if new[name].sentence
            ]
            print(f"{source}: {name} applies to {len(made):,} of {len(sentences):,} ({len(made) / len(sentences):.1%})")
            found += made
    for name, found in outputs.items():
        print(f"\n## {name}")
        for number, (old, new) in enumerate(
            random.Random(options.seed).sample(found, min(options.outputs, len(found))), 1
        ):
            print(f"{number}\t{old}\n\t{new}")


if __name__ == "__main__":
    main()
