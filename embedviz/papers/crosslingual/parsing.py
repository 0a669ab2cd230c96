"""Ri and Tsuruoka's parser: trained on frozen English vectors of each window, and carried to other languages."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from embedviz.analysis.alignment import Aligning, align
from embedviz.analysis.samples import Sample
from embedviz.analysis.space import Space
from embedviz.catalogue.datasets import Dataset, dataset
from embedviz.errors import UserError, listing
from embedviz.files.dictionaries import Dictionary
from embedviz.files.user_file import UserFile, open_file
from embedviz.jobs.scheduler import Job, Task
from embedviz.languages import LANGUAGES
from embedviz.neural.recipe import PARSER, Trained
from embedviz.palette import GREY, MEANING, STYLE
from embedviz.papers.crosslingual.treebanks import Tree, read_treebank
from embedviz.papers.crosslingual.trees import attachment_scores, chain
from embedviz.papers.crosslingual.trials import Side, side
from embedviz.papers.window.study import WINDOWS
from embedviz.progress import Progress
from embedviz.store.models import model_task
from embedviz.studies.networks import SMALL, for_vectors, seconds_for, sized
from embedviz.studies.study import Condition, Metric, Options, Outcome, Study, Trial
from embedviz.studies.verdicts import Cell, Claim, Contrast, average, score
from embedviz.tasks.corpora import CorpusRef, download_task
from embedviz.tasks.networks import in_neural, network_task
from embedviz.training.recipe import digest

SETTINGS = ("treebank", "test_treebank")
CLAIMS = ("Window 1 is best for parsing English.", "Window 1 is worst for carrying a parser over.")
NEIGHBOURS = {"Attach to the next word": 1, "Attach to the previous word": -1}
MEASURES = {
    "UAS": "The share of words, punctuation included, that get the right head.",
    "LAS": "The share that get the right head and the right relation.",
}


class Target(NamedTuple):
    corpus: CorpusRef
    dictionary: Task[Dictionary]

    @property
    def name(self) -> str:
        return "the target" if self.corpus.language in ("en", "other") else LANGUAGES[self.corpus.language].name


@lru_cache(maxsize=8)  # a page plans again at every click
def treebank_task(source: Dataset | UserFile, language: str) -> Task[list[Tree]]:
    """A user's file is read at once, so that a mistake in it shows before any training."""
    if isinstance(source, UserFile):
        trees = read_treebank(source, language)
        return Task(f"trees {digest(trees)}", source.name, lambda _job: trees, lambda: trees)
    if not (own := [n for n, file in enumerate(source.files) if file.path.startswith(f"ud/{language}_")]):
        raise UserError(f"{source.title} lacks the target's language. Give a test treebank of your own.")

    def run(job: Job[list[Tree]]) -> list[Tree]:
        paths = job.need(download_task(source))
        return [tree for n in own for tree in read_treebank(open_file(paths[n]), language)]

    return Task(f"trees {digest([source.files[n].sha256 for n in own])}", source.title, run)


def parser_task(
    options: Options, english: Side, treebank: Task[list[Tree]], tests: Sequence[Task[list[Tree]]]
) -> Task[Trained]:
    """It never learns a sentence of these tests."""

    def data(job: Job[Any]) -> list[object]:
        tested = {tuple(tree.words) for test in tests for tree in job.need(test)}
        if not (trees := [tree for tree in job.need(treebank) if tuple(tree.words) not in tested]):
            raise UserError(f"Every sentence of {treebank.title} is in the test too. Give other sentences to train on.")
        return [trees, job.need(model_task(*english)).space()]

    inputs = [english[1].key, treebank.key, [test.key for test in tests]]
    return network_task("parser", sized(options, PARSER, english[1].seed), inputs, data)


def plan(options: Options, source: CorpusRef, targets: Sequence[Target]) -> Study:
    if source.language != "en":
        raise UserError(f"The parser is trained on English, and {source.title} is not. Choose an English source.")
    own, vectors = options.settings.get("test_treebank"), for_vectors(options, *SETTINGS)
    treebank = treebank_task(options.settings.get("treebank") or dataset("ewt"), "en")
    tests = {"English": treebank_task(dataset("pud"), "en")}
    tests |= {target.name: treebank_task(own or dataset("pud"), target.corpus.language) for target in targets}
    at_home = [tests["English"], *(tests[each.name] for each in targets if each.corpus.language == "en")]
    trials = [_baseline_trial(tests)]
    for seed, window in product(options.seed_list, WINDOWS):
        english = side(vectors, source, window, seed)
        others = [(target, side(vectors, target.corpus, window, seed, True)) for target in targets]
        trials.append(
            _trial(parser_task(options, english, treebank, at_home), english, others, tests, options.aligning)
        )
    return Study(
        "The parsing study",
        f"A biaffine parser ({SMALL}) learns {treebank.title} through frozen vectors of {source.title}, without part-of-speech "
        f"tags. It is tested on {dataset('pud').title}{f' and {own.name}' if own else ''}. Mapped onto English: "
        f"{listing(target.corpus.title for target in targets)}.",
        {_condition(window): Condition(MEANING, "Parser", window) for window in WINDOWS}
        | dict(zip(NEIGHBOURS, map(Condition, (GREY, STYLE)), strict=True)),
        {
            _metric(kind, name): Metric(about * (name == "English"))
            for kind, about in MEASURES.items()
            for name in tests
        },
        trials,
        _claims([target.name for target in targets]),
        "Window",
        data=["pud"] if options.settings.get("treebank") else ["ewt", "pud"],
    )


def _condition(window: int) -> str:
    return f"Parser, window {window}"


def _metric(measure: str, language: str) -> str:
    return f"{measure}, {language}"


def _claims(targets: list[str]) -> list[Claim]:
    def las(window: int, languages: list[str]) -> Contrast:
        return average(score(_condition(window), _metric("LAS", name)) for name in languages)

    def beats_neighbours(name: str) -> Claim:
        uas = _metric("UAS", name)
        parser = average(score(_condition(window), uas) for window in WINDOWS)
        return Claim(
            f"Our check: in {name}, the parser beats attaching each word to its neighbour.",
            [parser - score(baseline, uas) for baseline in NEIGHBOURS],
            "UAS, mean over the windows − the better baseline",
        )

    first, *others = WINDOWS
    return [
        Claim(
            CLAIMS[0],
            [las(first, ["English"]) - las(window, ["English"]) for window in others],
            "LAS: window 1 − its strongest rival",
        ),
        Claim(
            CLAIMS[1],
            [las(window, targets) - las(first, targets) for window in others],
            "Mean LAS abroad: the worst other window − window 1",
        ),
        *map(beats_neighbours, ["English", *targets]),
    ]


def _baseline_trial(tests: dict[str, Task[list[Tree]]]) -> Trial:
    def make(job: Job[Any]) -> Outcome:
        samples = {}
        for name, test in tests.items():
            truth = job.need(test)
            for baseline, step in NEIGHBOURS.items():
                guesses = [chain(tree, step) for tree in truth]
                samples[baseline, _metric("UAS", name)] = attachment_scores(guesses, truth)["UAS"]
        return Outcome(samples)

    return Trial(0, ["neighbours", {name: test.key for name, test in tests.items()}], make)


def _trial(
    parser: Task[Trained],
    english: Side,
    others: list[tuple[Target, Side]],
    tests: dict[str, Task[list[Tree]]],
    how: Aligning,
) -> Trial:
    def make(job: Job[Any]) -> Outcome:
        trained, source = job.need(parser), job.need(model_task(*english)).space()
        abroad = {
            target.name: (job.need(model_task(*its)).space(), job.need(target.dictionary).pairs)
            for target, its in others
        }
        truths = {name: job.need(test) for name, test in tests.items()}
        return job.compute(_score, _condition(english[1].window), trained, source, abroad, truths, how)

    keys = [(target.name, its[1].key, target.dictionary.key) for target, its in others]
    inputs = ["parsing", parser.key, keys, [test.key for test in tests.values()], repr(how)]
    seconds = 2 * len(tests) + seconds_for(PARSER, parser)
    return Trial(english[1].seed, inputs, make, [english, *(its for _, its in others)], seconds)


def _score(
    condition: str,
    trained: Trained,
    english: Space,
    abroad: dict[str, tuple[Space, list[Any]]],
    truths: dict[str, list[Tree]],
    how: Aligning,
    progress: Progress,
) -> Outcome:
    """Each language is mapped onto English, so that one parser serves them all."""
    readings = {"English": (english.vocabulary, english.centred)}
    for name, (space, pairs) in abroad.items():
        readings[name] = (
            space.vocabulary,
            align(space, english, [pair[::-1] for pair in pairs], how, progress).mapped(space),
        )
    samples: dict[Cell, Sample] = {}
    for name, truth in truths.items():
        parsed = in_neural("parser.parse", trained, truth, *readings[name], progress)
        samples |= {(condition, _metric(kind, name)): each for kind, each in attachment_scores(parsed, truth).items()}
    return Outcome(samples)
