"""The pages' other views, so that each can be had from Python."""

from collections.abc import Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from embedviz.analysis import contexts
from embedviz.papers.ngrams import phrases
from embedviz.analysis import puzzles
from embedviz.analysis.alignment import Aligning
from embedviz.papers.triplets.encoders import Mean
from embedviz.analysis.model import Model
from embedviz.papers.triplets.triplet_tests import COSINES, similarities
from embedviz.api.common import jobs
from embedviz.api.models import load
from embedviz.api.inputs import Columns, choices, open_table
from embedviz.files.dictionaries import dictionary_table
from embedviz.catalogue.pretrained import DEFAULT_TRANSFORMER
from embedviz.papers.triplets.sentences import Triplet
from embedviz.files.user_corpus import Reading
from embedviz.errors import UserError, check_choice
from embedviz.studies.lesson import listed_corpus
from embedviz.progress import Progress, silent
from embedviz.studies import sweep as sweeping
from embedviz.papers.triplets import study as triplets
from embedviz.studies.study import SEEDS, Options, Result
from embedviz.text.corpus import Corpus
from embedviz.text.steps import check_steps, ordered
from embedviz.training.recipe import Recipe
from embedviz.tasks.alignment import alignment_task, dictionary_task
from embedviz.tasks.comparison import Chosen, chosen_benchmarks, evaluation_task, variant_task
from embedviz.tasks.corpora import named_corpus_task, preprocessed_task
from embedviz.tasks.examples import EXAMPLE_CORPUS, EXAMPLES, JAPANESE_EXAMPLE, example_task, japanese_corpus
from embedviz.tasks.common_map import joint_map_task, joint_space
from embedviz.store.models import corpus_of
from embedviz.papers.triplets.tasks import transformer_task
from embedviz.papers.preprocessing.shrinkage import shrinkage_task

_SETTINGS = [each.name for each in fields(Recipe) if each.name not in ("corpus", "trainer")]


def example(name: str, progress: Progress = silent) -> Model:
    """One of the models that the pages open on, trained now if need be."""
    check_choice("example", name, EXAMPLES)
    corpus = japanese_corpus() if name == JAPANESE_EXAMPLE else listed_corpus(EXAMPLE_CORPUS)
    return jobs.run(example_task(name, corpus), progress)


def retrain(model: str | Model, progress: Progress = silent, **changes: Any) -> Model:
    """The same recipe on the same text, with another method or other settings."""
    for name in changes:
        check_choice("setting", name, _SETTINGS)
    return jobs.run(variant_task(load(model), **changes), progress)


def shared_contexts(model: str | Model, first: str, second: str, window: int = 5) -> pd.DataFrame:
    """The words that stand near both in the model's text more often than by chance."""
    vocabulary = (found := load(model)).vocabulary
    words = (vocabulary.words[vocabulary.find(word)] for word in (first, second))
    return contexts.shared_contexts(_text_of(found), next(words), next(words), window)


def axes(
    model: str | Model,
    words: Sequence[str],
    x: Sequence[tuple[str, str]],
    y: Sequence[tuple[str, str]],
    part: str | None = None,
) -> pd.DataFrame:
    """Each word's place on two axes. An axis runs from the first words of its pairs to the second."""
    if not x or not y or any(len(pair) != 2 for pair in [*x, *y]):
        raise UserError('Give each axis as pairs of words, such as [("he", "she"), ("man", "woman")].')
    return puzzles.axis_positions(load(model).space(part), words, x, y).reset_index(drop=True)


def word_ngrams(model: str | Model, word: str) -> pd.DataFrame:
    """The word's most telling n-grams in a Sent2Vec model, and the words nearest to each."""
    vocabulary = (found := load(model)).vocabulary
    if not found.ngram_orders:
        raise UserError("This model has no word n-grams. Train one with the method sent2vec and word_ngrams=2.")
    return phrases.ngrams_of(found, _text_of(found), vocabulary.words[vocabulary.find(word)])


def translate(
    source: str | Model,
    target: str | Model,
    word: str,
    dictionary: str | Path | None = None,
    top: int = 10,
    *,
    header: bool | None = None,
    columns: Columns | None = None,
    **how: Any,
) -> pd.DataFrame:
    """The target's words that are nearest to a word of the source, under the map that `align` scores."""
    first, second = load(source), load(target)
    task = dictionary_task(
        (first.vocabulary.language, second.vocabulary.language),
        (corpus_of(first), corpus_of(second)) if first.recipe and second.recipe else None,
        open_table(dictionary, dictionary_table, second.vocabulary.language, choices(header, columns))
        if dictionary and dictionary != "muse"
        else None,
        dictionary == "muse" or None,
    )
    spaces = first.space(), second.space()
    alignment = jobs.run(alignment_task(*spaces, task, Aligning(**how)))
    return alignment.translations(*spaces, word, top).reset_index(drop=True)


def nearest_sentences(model: str | Model, sentence: str, others: Sequence[str]) -> pd.DataFrame:
    """The other sentences by their cosine with the first, each as the mean of its words' vectors."""
    cosines = similarities(Mean(load(model).space()), [Triplet("", sentence, other, other) for other in others])
    table = pd.DataFrame({"sentence": others, "similarity": cosines[:, 0]})
    return table.sort_values("similarity", ascending=False, ignore_index=True)


def triplet_cosines(
    sentence: str,
    similar: str,
    different: str,
    *,
    corpus: str | Path = EXAMPLE_CORPUS,
    model: str | Model | None = None,
    transformer: str | Path = DEFAULT_TRANSFORMER,
    progress: Progress = silent,
    **settings: Any,
) -> pd.DataFrame:
    """The three cosines under each encoder of the triplet study. The options are that study's."""
    options = Options(jobs.run(named_corpus_task(corpus, Reading("en")), progress), settings=settings)
    files = jobs.run(transformer_task(str(transformer)), progress) if transformer else None
    options = replace(options, model=load(model) if model else None, transformer=files)
    rows = []
    for family in triplets.families(options):
        trained = family.ready(triplets.corpus_of(options), lambda task: jobs.run(task, progress))
        for name, encoder in triplets.encoders_of(family.names, trained).items():
            rows.append((name, *similarities(encoder, [Triplet("", sentence, similar, different)])[0]))
    return pd.DataFrame(rows, columns=["encoder", *COSINES])


def shrinkage(
    corpus: str | Path, steps: str | Sequence[str], language: str = "en", progress: Progress = silent
) -> pd.DataFrame:
    """A corpus's tokens and vocabulary before any step, and after each in turn."""
    text = jobs.run(named_corpus_task(corpus, Reading(language)), progress)
    check_steps(chosen := ordered(steps), text.language)
    return jobs.run(shrinkage_task(text, chosen), progress)


def common_map(*models: str | Model, parts: Sequence[str | None] = (), progress: Progress = silent) -> pd.DataFrame:
    """The commonest shared words of several models, laid out together. `model` counts them from 1."""
    joint = joint_space([each.space for each in _chosen(models, parts)])
    x, y = jobs.run(joint_map_task(joint), progress).points.T
    numbers = np.repeat(np.arange(len(models)) + 1, len(joint) // len(models))
    return pd.DataFrame({"model": numbers, "word": joint.words, "x": x, "y": y})


def evaluate_together(
    *models: str | Model,
    benchmarks: Sequence[str | Path] = (),
    labels: Sequence[str] = (),
    parts: Sequence[str | None] = (),
    progress: Progress = silent,
) -> pd.DataFrame:
    """As `evaluate`, but on the words that all the models share, so that their scores can be compared."""
    chosen = _chosen(models, parts)
    entries, own = chosen_benchmarks(benchmarks, chosen[0].model.vocabulary.language)
    if labels and len(set(labels)) != len(chosen):
        raise UserError("Give each model a label of its own, or give no labels.")
    titles = labels or [str(number + 1) for number in range(len(chosen))]
    spaces = {title: each.space for title, each in zip(titles, chosen, strict=False)}
    return jobs.run(evaluation_task(spaces, entries, own or None), progress)


def sweep(
    model: str | Model,
    setting: str,
    values: Sequence[Any],
    part: str | None = None,
    seeds: int = SEEDS[0],
    progress: Progress = silent,
) -> Result:
    """A study of one setting of a model's recipe: each value under several seeds, scored on the benchmarks at hand."""
    corpus = corpus_of(base := load(model))
    assert base.recipe
    check_choice("setting to sweep", setting, [name for name in _SETTINGS if name != "seed"])
    return jobs.run(sweeping.sweep(corpus, base.recipe, part, setting, values, Options(seeds=seeds)).task, progress)


def _text_of(model: Model) -> Corpus:
    return jobs.run(preprocessed_task(corpus_of(model), model.vocabulary.steps))


def _chosen(models: Sequence[str | Model], parts: Sequence[str | None]) -> list[Chosen]:
    if len(models) < 2 or len(parts) not in (0, len(models)):
        raise UserError("Give two models or more, and either no parts or one for each.")
    return [Chosen(load(model), part) for model, part in zip(models, parts or [None] * len(models), strict=True)]
