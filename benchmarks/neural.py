"""Trains each neural model at its default size, in an empty workspace, and prints its time and its held-out score."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from timing import report, timed

from embedviz.papers.preprocessing.classifier import predict_majority
from embedviz.analysis.samples import f1_sample
from embedviz.papers.preprocessing.splits import labels_of
from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.downloads import fill_mirror
from embedviz.papers.preprocessing import bert
from embedviz.papers.preprocessing import lstm as classifying
from embedviz.papers.crosslingual import parser
from embedviz.neural import recipe
from embedviz.papers.crosslingual.trees import attachment_scores, chain
from embedviz.progress import silent
from embedviz.papers.crosslingual import parsing
from embedviz.papers.preprocessing import study as preprocessing
from embedviz.papers.triplets import study as triplets
from embedviz.papers.crosslingual.trials import side
from embedviz.papers.crosslingual.study import bible
from embedviz.studies.study import Options
from embedviz.papers.triplets.networks import Planned
from embedviz.papers.triplets.transformations import RESOURCES
from embedviz.tasks.corpora import catalogue_corpus, corpus_task
from embedviz.jobs.scheduler import Jobs
from embedviz.papers.preprocessing.labelled_corpora import catalogue_task, leak_free
from embedviz.store.models import model_task
from embedviz.papers.triplets.tasks import triplets_task

DATA = ("style-mix", "film-reviews", "sick", "bible-en", "ewt", "pud", *RESOURCES)
Row = dict[str, Any]
run = Jobs().run


def clocked(train: Callable[..., recipe.Trained], *data: object) -> tuple[recipe.Trained, Row]:
    started = time.process_time()
    trained, seconds = timed(train, *data)
    return trained, {"model": trained.recipe.title, "seconds": seconds, "of CPU": time.process_time() - started}


def encoders() -> Iterator[Row]:
    options = Options(settings={"encoders": "skipthought,infersent"})
    run(triplets_task(triplets.sentence_sources(options)))
    plans = [family.source for family in triplets.families(options) if isinstance(family.source, Planned)]
    for planned, measure in zip(plans, ("next sentence", "SICK accuracy"), strict=True):
        run(planned.vectors)
        trained, row = clocked(run, planned.network)
        own, baseline = np.nanmean(trained.held_out, axis=0)
        yield row | {"measure": measure, "score": own, "baseline": baseline, "n": len(trained.held_out)}


def classifiers() -> Iterator[Row]:
    task = catalogue_task(dataset("imdb"))
    corpus = leak_free(catalogue_corpus(dataset("film-reviews")), [task], preprocessing.Design.words)
    space = run(
        model_task(corpus, Options().recipe(corpus, "cbow", preprocessing.recipe_defaults(corpus), steps=()))
    ).space()
    labels = labels_of(texts := run(corpus_task(task.texts)))
    trained, row = clocked(classifying.train, space, texts, labels, recipe.LSTM, silent)
    true = labels.table[labels.is_test]
    own, baseline = (
        f1_sample(each, true).score
        for each in (classifying.predict(trained, space, texts, labels, silent), predict_majority(labels))
    )
    yield row | {"measure": "IMDB F1", "score": own, "baseline": baseline, "n": len(true)}
    trained, row = clocked(bert.train, run(corpus_task(corpus)), recipe.BERT, silent)
    words, own, unigram = trained.held_out.sum(axis=0)
    yield row | {"measure": "masked-word loss", "score": own / words, "baseline": unigram / words, "n": int(words)}


def parsers() -> Iterator[Row]:
    space = run(model_task(*side(Options(), bible("en"), 1, 1))).space()
    ewt, pud = (run(parsing.treebank_task(dataset(name), "en")) for name in ("ewt", "pud"))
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
