"""The preprocessing study: vectors trained under each condition, and scored by a classifier that reads through them."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from embedviz.errors import UserError, listing
from embedviz.neural.recipe import BERT, LSTM, NetworkRecipe
from embedviz.palette import CATEGORIES, GREY, MEANING, PLAIN
from embedviz.papers.preprocessing.claims import Setup, claims
from embedviz.papers.preprocessing.conditions import BASELINES, BASIC, SHUFFLED, Placement, Steps, f1_metric, placements
from embedviz.papers.preprocessing.corpora import LabelledCorpus, LeakFree
from embedviz.papers.preprocessing.networks import BertTraining
from embedviz.papers.preprocessing.options import DEFAULT_CORPUS, METHOD_TITLES, PreprocessingOptions
from embedviz.papers.preprocessing.trials import LOSSES, BaselineTrial, ClassifierTrial
from embedviz.studies.study import Condition, Metric, Study
from embedviz.tasks.corpora import CorpusRef, Preprocessed, catalogue_corpus
from embedviz.tasks.training import Training

_PAPER_CORPORA = ("news", "wikipedia")
_CLASSIFIERS = {"linear": "a linear classifier", "lstm": "an LSTM classifier"}


def plan(options: PreprocessingOptions) -> Study:
    tasks = options.labelled_corpora()
    setups = _setups(options, tasks)
    placed = placements(setups[0].corpus.language, options.experiment != "each", options.where)
    pretrained = {f"Pretrained: {name}": model for name, model in options.pretrained_models.items()}
    with_lstm = options.classifier == "lstm"
    pretrained_trials = [
        ClassifierTrial(seed, model, {name: model.vocabulary.steps}, tasks, _lstm(options, seed))
        for seed in (options.seed_list if with_lstm else [0])  # The linear classifier has nothing random in it.
        for name, model in pretrained.items()
    ]
    colors = {name + setup.suffix: PLAIN if name == BASIC else MEANING for setup in setups for name in placed}
    colors |= dict.fromkeys(pretrained, CATEGORIES[0]) | dict.fromkeys(BASELINES, GREY)
    metrics = {}
    for task in tasks:
        metrics[f1_metric(task.title)] = Metric("The mean F1 of the labels, by their share of the test texts.")
        metrics[f1_metric(task.title, weighted=False)] = Metric("The plain mean of the labels' F1.")
    return Study(
        title="The preprocessing study",
        about=_about(options, setups, tasks),
        conditions={name: Condition(color) for name, color in colors.items()},
        metrics=metrics | LOSSES if "bert" in options.method_list else metrics,
        trials=[BaselineTrial(0, tasks), *pretrained_trials, *_trained_trials(options, setups, tasks, placed)],
        claims=claims(setups, tasks, options.where, with_lstm, list(pretrained)),
    )


def recipe_defaults(corpus: CorpusRef) -> dict[str, Any]:
    """Half of CBOW's usual passes over a large corpus, since there are two dozen models to train."""
    return {"epochs": 5} if corpus.words >= 3_000_000 else {}


def _setups(options: PreprocessingOptions, tasks: tuple[LabelledCorpus, ...]) -> list[Setup]:
    usual = _PAPER_CORPORA if options.experiment == "full" else (DEFAULT_CORPUS,)
    corpora: list[CorpusRef] = [options.corpus] if options.corpus else [catalogue_corpus(name) for name in usual]
    if foreign := [task.title for task in tasks if task.language != corpora[0].language]:
        raise UserError(
            f"{listing(foreign)} and the corpus {corpora[0].title} are in different languages. Give a corpus and a "
            "labelled table of one language."
        )
    setups = []
    for corpus in corpora:
        leak_free = LeakFree(corpus, tasks, options.words)
        for method in options.method_list:
            method_suffix = f" · {method}" if len(options.method_list) > 1 else ""
            corpus_suffix = f" · {corpus.title}" if len(corpora) > 1 else ""
            setups.append(Setup(leak_free, method, method_suffix + corpus_suffix))
    return setups


def _trained_trials(
    options: PreprocessingOptions, setups: list[Setup], tasks: tuple[LabelledCorpus, ...], placed: dict[str, Placement]
) -> Iterator[ClassifierTrial]:
    """Conditions that treat the corpus alike share one model, and so one trial."""
    corpus_steps = dict.fromkeys(each.corpus for each in placed.values())
    for seed, setup, steps in product(options.seed_list, setups, corpus_steps):
        text_steps = {name + setup.suffix: each.texts for name, each in placed.items() if each.corpus == steps}
        if setup is setups[0] and not steps:
            text_steps[SHUFFLED] = ()
        yield ClassifierTrial(seed, _training(options, setup, steps, seed), text_steps, tasks, _lstm(options, seed))


def _training(options: PreprocessingOptions, setup: Setup, steps: Steps, seed: int) -> Training | BertTraining:
    if setup.method == "bert":
        return BertTraining(options.network(BERT, seed), Preprocessed(setup.corpus, steps))
    return options.training(setup.corpus, setup.method, recipe_defaults(setup.corpus), steps=steps, seed=seed)


def _lstm(options: PreprocessingOptions, seed: int) -> NetworkRecipe | None:
    return options.network(LSTM, seed) if options.classifier == "lstm" else None


def _about(options: PreprocessingOptions, setups: list[Setup], tasks: tuple[LabelledCorpus, ...]) -> str:
    methods = {}
    for setup in setups:
        training = _training(options, setup, (), 1)
        dim = training.recipe.dim if isinstance(training, Training) else training.recipe.width
        methods[setup.method] = f"{METHOD_TITLES[setup.method]} with {dim} dimensions"
    corpora = dict.fromkeys(f"{setup.corpus.title} (up to {setup.corpus.words:,} words)" for setup in setups)
    about = (
        f"{listing(methods.values())} on {listing(corpora)} without the test texts; "
        f"{_CLASSIFIERS[options.classifier]} of {listing(task.title for task in tasks)}."
    )
    if "bert" in methods:
        about += " BERT is trained here from scratch, and is not the published checkpoint."
    return about
