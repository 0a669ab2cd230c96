"""Babanejad et al. (2020): which preprocessing helps word vectors with sentiment, emotion and sarcasm, and where."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import product
from typing import Any, NamedTuple

from embedviz.catalogue.datasets import dataset, datasets
from embedviz.errors import UserError, check_choice, listing
from embedviz.neural.recipe import BERT, LSTM
from embedviz.palette import CATEGORIES, GREY, MEANING, PLAIN
from embedviz.papers.preprocessing import trials
from embedviz.papers.preprocessing.labelled_corpora import LabelledTask, catalogue_task, leak_free, user_task
from embedviz.papers.preprocessing.trials import MAJORITY, SHUFFLED, TFIDF, Steps, metric
from embedviz.store import names
from embedviz.studies.networks import for_vectors, listed, sized
from embedviz.studies.study import Condition, Metric, Options, Study
from embedviz.studies.verdicts import Claim, Contrast, average, score
from embedviz.tasks.corpora import CorpusRef, catalogue_corpus, catalogue_entry
from embedviz.text.steps import ordered, steps_for
from embedviz.training.recipe import METHODS, WINDOW_METHODS

EXPERIMENTS = ("each", "all-but-one", "full")
PLACES = {"both": "Both", "pre": "Corpus only (pre)", "post": "Classifier only (post)"}
NAMES = {
    "punctuation": "Punctuation",
    "spelling": "Spelling",
    "negation": "Negation",
    "pos": "Content words",
    "stopwords": "Stop words",
    "stem": "Stemming",
    "lemma": "Lemmas",
}
EMBEDDINGS = {name: METHODS[name].title for name in WINDOW_METHODS} | {"bert": "A small BERT"}
CLASSIFIERS = {"linear": "a linear classifier", "lstm": "an LSTM classifier"}
BASIC, ALL = "Basic", "All steps"
DEFAULT_CORPUS, DEFAULT_TASK, PAPER_CORPORA = "film-reviews", "imdb", ("news", "wikipedia")
MARGIN = 0.01  # of F1: a smaller difference counts as none
FEWEST_WORDS, FEWEST_TEXTS = 1000, 20
_FROM_SCRATCH = " BERT is trained here from scratch, and is not the published checkpoint."


@dataclass(frozen=True)
class Design:
    """The settings that only this study has. Lists may be joined by commas."""

    tasks: str | Sequence[str] | None = None
    methods: str | Sequence[str] | None = None
    pretrained: str | Sequence[str] | None = None  # names of models in the workspace
    classifier: str = "linear"
    where: str = "both"
    words: int = 3_000_000  # the most that are taken from a corpus
    texts: int | None = None  # the most that are taken from a task

    def __post_init__(self) -> None:
        check_choice("place for the steps", self.where, PLACES)
        check_choice("classifier", self.classifier, CLASSIFIERS)
        if self.words < FEWEST_WORDS or (self.texts is not None and self.texts < FEWEST_TEXTS):
            raise UserError(f"The study needs at least {FEWEST_WORDS:,} words, and {FEWEST_TEXTS} texts a task.")


class Setup(NamedTuple):
    corpus: CorpusRef
    method: str
    suffix: str  # tells its conditions from those of the other setups


def plan(options: Options) -> Study:
    check_choice("experiment", experiment := options.experiment or EXPERIMENTS[0], EXPERIMENTS)
    design, tasks, full = _design(options), labelled_tasks(options), experiment == "full"
    vectors = for_vectors(options, *(each.name for each in fields(Design)))
    lstms = {seed: sized(options, LSTM, seed) for seed in options.seed_list if design.classifier == "lstm"}
    setups = _setups(options, design, tasks, full)
    conditions = _conditions(setups[0].corpus.language, experiment != "each", design.where)
    runs, dims = [], {}
    for seed, setup in product(options.seed_list, setups):
        for before in dict.fromkeys(before for before, _ in conditions.values()):
            readings = {name + setup.suffix: after for name, (its, after) in conditions.items() if its == before}
            readings |= {SHUFFLED: ()} if setup is setups[0] and not before else {}
            if setup.method == "bert":
                source = trials.bert_source(setup.corpus, before, sized(options, BERT, seed))
            else:
                recipe = vectors.recipe(
                    setup.corpus, setup.method, recipe_defaults(setup.corpus), steps=before, seed=seed
                )
                source = trials.trained_source(setup.corpus, recipe)
            runs.append(trials.classifier_trial(source, seed, lstms.get(seed), readings, tasks))
            dims[setup.method] = f"{EMBEDDINGS[setup.method]} with {source.dim} dimensions"
    pretrained = {f"Pretrained: {name}": names.open_model(name) for name in listed(design.pretrained)}
    others = [
        trials.classifier_trial(
            trials.given_source(model), seed, lstms.get(seed), {name: model.vocabulary.steps}, tasks
        )
        for seed, (name, model) in product(lstms or [0], pretrained.items())
    ]
    colors = {name + setup.suffix: PLAIN if name == BASIC else MEANING for setup in setups for name in conditions}
    colors |= dict.fromkeys(pretrained, CATEGORIES[0]) | dict.fromkeys([TFIDF, MAJORITY, SHUFFLED], GREY)
    about = {
        True: "The mean F1 of the labels, by their share of the test texts.",
        False: "The plain mean of the labels' F1.",
    }
    sizes = dict.fromkeys(f"{setup.corpus.title} (up to {setup.corpus.words:,} words)" for setup in setups)
    return Study(
        "The preprocessing study",
        f"{listing(dims.values())} on {listing(sizes)} without the test texts; {CLASSIFIERS[design.classifier]} of "
        f"{listing(task.title for task in tasks)}." + _FROM_SCRATCH * ("bert" in dims),
        {name: Condition(color) for name, color in colors.items()},
        {metric(task.title, weighted): Metric(text) for task in tasks for weighted, text in about.items()}
        | (trials.LOSSES if "bert" in dims else {}),
        [trials.baseline_trial(tasks), *others, *runs],
        _claims(setups, tasks, design, list(pretrained)),
        data=[
            *_catalogue_tasks(options),
            *(entry.name for each in setups if (entry := catalogue_entry(each.corpus.root))),
        ],
    )


def _catalogue_tasks(options: Options) -> list[str]:
    known = [entry.name for entry in datasets("labelled")]
    usual = [] if options.tests else known if options.experiment == "full" else [DEFAULT_TASK]
    wanted = listed(_design(options).tasks) or usual
    for name in wanted:
        check_choice("task", name, known)
    return wanted


def labelled_tasks(options: Options) -> list[LabelledTask]:
    design = _design(options)
    language = options.corpus.language if options.corpus else options.language
    tasks = [catalogue_task(dataset(name), design.texts) for name in _catalogue_tasks(options)]
    tasks += [user_task(file, language, design.texts) for file in options.tests]
    if len({task.title for task in tasks}) < len(tasks):
        raise UserError("Two of the labelled tables have one name. Rename one of them.")
    return tasks


def _design(options: Options) -> Design:
    given = {each.name: options.settings.get(each.name) for each in fields(Design)}
    return Design(**{name: value for name, value in given.items() if value is not None})


def recipe_defaults(corpus: CorpusRef) -> dict[str, Any]:
    """Half of CBOW's usual passes over a large corpus, since there are two dozen models to train."""
    return {"epochs": 5} if corpus.words >= 3_000_000 else {}


def _setups(options: Options, design: Design, tasks: list[LabelledTask], full: bool) -> list[Setup]:
    usual = [catalogue_corpus(dataset(name)) for name in (PAPER_CORPORA if full else [DEFAULT_CORPUS])]
    corpora = [options.corpus] if options.corpus else usual
    if foreign := [task.title for task in tasks if task.texts.language != corpora[0].language]:
        raise UserError(
            f"{listing(foreign)} and the corpus {corpora[0].title} are in different languages. Give a corpus and a "
            "labelled table of one language."
        )
    methods = listed(design.methods) or WINDOW_METHODS[: 2 if full else 1]
    for method in methods:
        check_choice("method for this study", method, EMBEDDINGS)
    return [
        Setup(
            leak_free(corpus, tasks, design.words),
            method,
            f" · {method}" * (len(methods) > 1) + f" · {corpus.title}" * (len(corpora) > 1),
        )
        for corpus, method in product(corpora, methods)
    ]


def _all_but(step: str) -> str:
    return f"All but {NAMES[step].lower()}"


def _all_at(place: str, where: str) -> str:
    return ALL if place == where else f"{ALL}, {PLACES[place].lower()}"


def _conditions(language: str, leave_out: bool, where: str) -> dict[str, tuple[Steps, Steps]]:
    """For each, the steps of the embedding corpus and those of the classifier's texts."""

    def placed(steps: Sequence[str], place: str = where) -> tuple[Steps, Steps]:
        return ordered(steps if place != "post" else ()), ordered(steps if place != "pre" else ())

    alone = [step for step in NAMES if step in steps_for(language) and (leave_out or step != "lemma")]
    together = [step for step in alone if step != "lemma"]
    conditions = {BASIC: placed([])} | {NAMES[step]: placed([step]) for step in alone} | {ALL: placed(together)}
    if leave_out:
        conditions |= {_all_but(step): placed([other for other in together if other != step]) for step in together}
    return conditions | {_all_at(place, where): placed(together, place) for place in PLACES}


def _claims(setups: list[Setup], tasks: list[LabelledTask], design: Design, pretrained: list[str]) -> list[Claim]:
    def f1(condition: str, setups: list[Setup] = setups, tasks: list[LabelledTask] = tasks) -> Contrast:
        return average(score(condition + setup.suffix, metric(task.title)) for setup in setups for task in tasks)

    def gain(two_classes: bool) -> list[Contrast]:
        some = [task for task in tasks if task.has_two_classes == two_classes]
        return [f1(negation, tasks=some) - f1(BASIC, tasks=some)] if some else []

    def no_loss(text: str, lean: str, other: str, needs: str) -> Claim:
        return Claim(
            text, [f1(lean) - f1(other) + MARGIN], f"{lean} − {other.lower()}, plus a margin of {MARGIN}", needs
        )

    def negation_is_best(text: str, some: list[Setup], needs: str = "English text") -> Claim:
        leads = [f1(negation, some) - f1(rival, some) for rival in rivals]
        return Claim(text, leads, "Negation − its strongest rival", needs)

    negation, english, leaving_out = NAMES["negation"], "English text", "the “all but one” conditions"
    rivals = [name for step, name in NAMES.items() if step not in ("negation", "lemma")]
    both, pre, post = (f1(_all_at(place, design.where)) for place in PLACES)
    by_corpus = [
        [each for each in setups if each.corpus == corpus] for corpus in dict.fromkeys(s.corpus for s in setups)
    ]
    leads = [f1(negation, some) - average(f1(rival, some) for rival in rivals) for some in by_corpus]
    berts = [setup for setup in setups if setup.method == "bert"]
    return [
        negation_is_best("Negation is the best single step.", setups),
        Claim(
            "Negation alone is about as good as all steps.",
            [f1(negation) - f1(ALL)],
            f"Negation − all, within {MARGIN}",
            english,
            MARGIN,
        ),
        no_loss("Beside the other steps, removing stop words adds nothing.", _all_but("stopwords"), ALL, leaving_out),
        no_loss("Beside the other steps, stemming adds nothing.", _all_but("stem"), ALL, leaving_out),
        no_loss("Keeping only content words costs nothing.", NAMES["pos"], BASIC, "English or Japanese text"),
        Claim(
            "Tasks with more than two classes gain more.",
            [many - two for many, two in product(gain(False), gain(True))],
            "Negation's gain on them − its gain on the others",
            "a two-class task and a task with more, in English",
        ),
        Claim(
            "Negation leads on both corpora.",
            leads if len(leads) > 1 else [],
            "Negation − the other steps' mean, on the worse corpus",
            "two corpora: embedviz study preprocessing --experiment full",
        ),
        Claim(
            "Preprocessing the corpus only is about as good as both.",
            [pre - both],
            f"All steps: pre − both, within {MARGIN}",
            within=MARGIN,
        ),
        Claim(
            "Preprocessing only the classifier's texts is worst.",
            [pre - post, both - post],
            "All steps: the worse of pre and both − post",
        ),
        Claim(
            "A fitting small model can beat generic pretrained vectors.",
            [f1(negation) - average(score(name, metric(task.title)) for task in tasks) for name in pretrained],
            "Negation − pretrained",
            "English text and imported vectors",
        ),
        negation_is_best("Negation is the best step for BERT too.", berts, "English text, and BERT as the method"),
        negation_is_best(
            "Negation is the best step for an LSTM classifier too.",
            setups if design.classifier == "lstm" else [],
            "English text, and the LSTM as the classifier",
        ),
        *([trials.bert_check([BASIC + setup.suffix for setup in berts])] if berts else []),
    ]
