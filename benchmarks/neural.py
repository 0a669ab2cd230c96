"""Trains each neural model at its default size, in an empty workspace, and prints its time and its held-out score."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from timing import report, timed

from embedviz.analysis.samples import f1_sample
from embedviz.api.session import script_session
from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.downloads import fill_mirror
from embedviz.neural import recipe
from embedviz.papers.crosslingual import parser
from embedviz.papers.crosslingual.options import CrosslingualOptions, bible
from embedviz.papers.crosslingual.parsing import Treebank
from embedviz.papers.crosslingual.trees import attachment_scores, chain
from embedviz.papers.preprocessing import bert, lstm
from embedviz.papers.preprocessing.classifier import predict_majority
from embedviz.papers.preprocessing.corpora import LabelledSet, LeakFree
from embedviz.papers.preprocessing.options import DEFAULT_WORDS
from embedviz.papers.preprocessing.splits import labels_of
from embedviz.papers.preprocessing.study import recipe_defaults
from embedviz.papers.triplets.families import families
from embedviz.papers.triplets.options import TripletOptions
from embedviz.papers.triplets.transformations import RESOURCES
from embedviz.progress import silent
from embedviz.tasks.corpora import catalogue_corpus
from embedviz.tasks.training import Training

DATA = ("style-mix", "film-reviews", "sick", "bible-en", "ewt", "pud", *RESOURCES)
Row = dict[str, Any]


def run(task: Any) -> Any:
    return script_session().result(task)


def clocked(train: Callable[..., recipe.Trained], *data: object) -> tuple[recipe.Trained, Row]:
    started = time.process_time()
    trained, seconds = timed(train, *data)
    return trained, {"model": trained.recipe.title, "seconds": seconds, "of CPU": time.process_time() - started}


def encoders() -> Iterator[Row]:
    options = TripletOptions(encoders=("skipthought", "infersent"))
    run(options.triplets)
    plans = [family for family in families(options) if family.network]
    for planned, measure in zip(plans, ("next sentence", "SICK accuracy"), strict=True):
        run(planned.model)
        trained, row = clocked(run, planned.network)
        own, baseline = np.nanmean(trained.held_out, axis=0)
        yield row | {"measure": measure, "score": own, "baseline": baseline, "n": len(trained.held_out)}


def classifiers() -> Iterator[Row]:
    task = LabelledSet(None, dataset("imdb"))
    corpus = LeakFree(catalogue_corpus("film-reviews"), (task,), DEFAULT_WORDS)
    space = run(Training.of(corpus, steps=(), **recipe_defaults(corpus))).space()
    labels = labels_of(texts := run(task))
    trained, row = clocked(lstm.train, space, texts, labels, recipe.LSTM, silent)
    true = labels.table[labels.is_test]
    own, baseline = (
        f1_sample(each, true).score
        for each in (lstm.predict(trained, space, texts, labels, silent), predict_majority(labels))
    )
    yield row | {"measure": "IMDB F1", "score": own, "baseline": baseline, "n": len(true)}
    trained, row = clocked(bert.train, run(corpus), recipe.BERT, silent)
    words, own, unigram = trained.held_out.sum(axis=0)
    yield row | {"measure": "masked-word loss", "score": own / words, "baseline": unigram / words, "n": int(words)}


def parsers() -> Iterator[Row]:
    space = run(CrosslingualOptions().trainings(bible("en"), bible("fr"), 1, 1)[0]).space()
    ewt, pud = (run(Treebank(dataset(name), "en")) for name in ("ewt", "pud"))
    trained, row = clocked(parser.train, ewt, space, recipe.PARSER, silent)
    own, baseline = (
        attachment_scores(trees, pud)["UAS"].score
        for trees in (
            parser.parse(trained, pud, space.vocabulary, space.centred, silent),
            [chain(tree, 1) for tree in pud],
        )
    )
    yield row | {"measure": "English PUD UAS", "score": own, "baseline": baseline, "n": len(pud)}


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for name in DATA:
            fill_mirror(dataset(name), Path(scratch, "mirror"))
        os.environ.update(EMBEDVIZ_HOME=scratch, EMBEDVIZ_MIRROR=str(Path(scratch, "mirror")))
        report([*encoders(), *classifiers(), *parsers()])


if __name__ == "__main__":
    main()
