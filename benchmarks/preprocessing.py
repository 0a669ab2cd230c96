"""The time that all six steps take the first time, and how often the filter agrees with EWT's gold tags."""

import time
from pathlib import Path

import conllu
import numpy as np

from embedviz.api.session import script_session
from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.downloads import fetch
from embedviz.tasks.corpora import catalogue_corpus
from embedviz.text.steps import STEPS, preprocess, preprocess_text

CONTENT_TAGS = {"NOUN", "PROPN", "VERB", "ADJ", "ADV"}


def filter_agreement(treebank: Path, punctuation: bool = True) -> tuple[float, int]:
    """The share of gold tokens that are rightly kept or dropped. Both halves of "don't" share its fate."""
    right = []
    for sentence in conllu.parse(treebank.read_text(encoding="utf-8")):
        spans = [token for token in sentence if isinstance(token["id"], tuple) and token["id"][1] == "-"]
        written = {n: span["form"] for span in spans for n in range(span["id"][0], span["id"][2] + 1)}
        for token in sentence:
            if isinstance(token["id"], int) and (punctuation or token["upos"] != "PUNCT"):
                kept = preprocess_text(written.get(token["id"], token["form"]), "en", ("pos",))
                right.append(bool(kept) == (token["upos"] in CONTENT_TAGS))
    return float(np.mean(right)), len(right)


def main() -> None:
    fetch(dataset("wordnet"))
    corpus = script_session().result(catalogue_corpus("film-reviews"))
    started, cpu_started = time.perf_counter(), time.process_time()
    preprocess(corpus, tuple(step for step in STEPS if step != "lemma"))
    seconds, cpu_seconds = time.perf_counter() - started, time.process_time() - cpu_started
    print(f"All six steps on {corpus.word_count:,} words: {seconds:.1f} s ({cpu_seconds:.1f} s of CPU)")
    for treebank in fetch(dataset("ewt")):
        (share, tokens), (of_words, _) = filter_agreement(treebank), filter_agreement(treebank, punctuation=False)
        print(f"The filter on {treebank.name}: {share:.1%} of {tokens:,} tokens; {of_words:.1%} without punctuation")


if __name__ == "__main__":
    main()
