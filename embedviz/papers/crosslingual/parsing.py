"""Ri and Tsuruoka's parser: trained on frozen English vectors of each window, and carried to other languages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from embedviz.analysis.alignment import align
from embedviz.analysis.samples import Sample
from embedviz.analysis.space import Space
from embedviz.catalogue.datasets import Dataset, dataset
from embedviz.errors import UserError, listing
from embedviz.files.user_file import UserFile, open_file
from embedviz.jobs.job import Job
from embedviz.jobs.task import Task
from embedviz.languages import LANGUAGES
from embedviz.neural.recipe import PARSER, Trained
from embedviz.palette import GREY, MEANING, STYLE
from embedviz.papers.crosslingual.options import WINDOWS, CrosslingualOptions
from embedviz.papers.crosslingual.treebanks import Tree, read_treebank
from embedviz.papers.crosslingual.trees import attachment_scores, chain
from embedviz.papers.crosslingual.trials import Pairing
from embedviz.progress import Progress
from embedviz.store.items import kept_in_memory
from embedviz.studies.networks import SMALL
from embedviz.studies.study import Condition, Metric, Outcome, Study, Trial
from embedviz.studies.verdicts import Cell, Claim, Contrast, average, score
from embedviz.tasks.corpora import CorpusRef
from embedviz.tasks.downloads import Download
from embedviz.tasks.networks import NetworkTraining
from embedviz.tasks.training import Training

BEST_AT_HOME = Claim("window-1-parses-best", "Window 1 is best for parsing English.")
WORST_ABROAD = Claim("window-1-carries-worst", "Window 1 is worst for carrying a parser over.")
_BASELINES = {"Attach to the next word": 1, "Attach to the previous word": -1}
_MEASURES = {
    "UAS": "The share of words, punctuation included, that get the right head.",
    "LAS": "The share that get the right head and the right relation.",
}
_read_own = kept_in_memory(8)(read_treebank)  # a page plans its study again at every click


@dataclass(frozen=True)
class Treebank(Task[list[Tree]]):
    source: Dataset | UserFile
    language: str

    def __post_init__(self) -> None:
        """A mistake in a user's file shows now, before any training."""
        if isinstance(self.source, UserFile):
            _read_own(self.source, self.language)
        elif not any(file.path.startswith(f"ud/{self.language}_") for file in self.source.files):
            raise UserError(f"{self.title} lacks the target's language. Give a test treebank of your own.")

    @property
    def title(self) -> str:
        return self.source.name if isinstance(self.source, UserFile) else self.source.title

    def run(self, job: Job[Any]) -> list[Tree]:
        if isinstance(self.source, UserFile):
            return _read_own(self.source, self.language)
        paths = [path for path in job.need(Download(self.source)) if path.name.startswith(f"{self.language}_")]
        return [tree for path in paths for tree in read_treebank(open_file(path), self.language)]


@dataclass(frozen=True)
class ParserTraining(NetworkTraining):
    vectors: Training
    treebank: Treebank
    tests: Sequence[Treebank]  # it never learns a sentence of these

    def data(self, job: Job[Any]) -> list[object]:
        tested = {tuple(tree.words) for test in self.tests for tree in job.need(test)}
        if not (trees := [tree for tree in job.need(self.treebank) if tuple(tree.words) not in tested]):
            raise UserError(
                f"Every sentence of {self.treebank.title} is in the test too. Give other sentences to train on."
            )
        return [trees, job.need(self.vectors).space()]

    @staticmethod
    def train(*arguments: Any) -> Trained:
        from embedviz.papers.crosslingual import parser

        return parser.train(*arguments)


@dataclass(frozen=True)
class BaselineTrial(Trial):
    tests: Mapping[str, Treebank]  # by the language's name

    def outcome(self, job: Job[Any]) -> Outcome:
        samples = {}
        for name, test in self.tests.items():
            truth = job.need(test)
            for baseline, step in _BASELINES.items():
                guesses = [chain(tree, step) for tree in truth]
                samples[baseline, _metric("UAS", name)] = attachment_scores(guesses, truth)["UAS"]
        return Outcome(samples)


@dataclass(frozen=True)
class ParsingTrial(Trial):
    parser: ParserTraining
    pairings: Mapping[str, Pairing]  # of English with each other language, by that one's name
    tests: Mapping[str, Treebank]

    seconds = 10.0

    def outcome(self, job: Job[Any]) -> Outcome:
        trained, english = job.need(self.parser), job.need(self.parser.vectors).space()
        abroad = {name: pairing.inputs(job) for name, pairing in self.pairings.items()}
        truths = {name: job.need(test) for name, test in self.tests.items()}
        return job.compute(_score, _condition(self.parser.vectors.recipe.window), trained, english, abroad, truths)


def _score(
    condition: str,
    trained: Trained,
    english: Space,
    abroad: dict[str, Any],
    truths: dict[str, list[Tree]],
    progress: Progress,
) -> Outcome:
    """Each language is mapped onto English, so that one parser serves them all."""
    from embedviz.papers.crosslingual import parser

    vectors = {"English": (english.vocabulary, english.centred)}
    for name, (_, space, pairs, settings) in abroad.items():
        alignment = align(space, english, [pair[::-1] for pair in pairs], settings, progress)
        vectors[name] = space.vocabulary, alignment.mapped(space)
    samples: dict[Cell, Sample] = {}
    for name, truth in truths.items():
        parsed = parser.parse(trained, truth, *vectors[name], progress)
        samples |= {(condition, _metric(kind, name)): each for kind, each in attachment_scores(parsed, truth).items()}
    return Outcome(samples)


def plan(options: CrosslingualOptions) -> Study:
    source, own, pud = options.source, options.test_treebank, dataset("pud")
    if source.language != "en":
        raise UserError(f"The parser is trained on English, and {source.title} is not. Choose an English source.")
    targets = {_language_name(target): target for target in options.targets}
    treebank = Treebank(options.treebank or dataset("ewt"), "en")
    tests = {"English": Treebank(pud, "en")}
    tests |= {name: Treebank(own or pud, target.language) for name, target in targets.items()}
    english_tests = [test for test in tests.values() if test.language == "en"]
    trials: list[Trial] = [BaselineTrial(0, tests)]
    for seed, window in product(options.seed_list, WINDOWS):
        pairings = {}
        for name, target in targets.items():
            english, other = options.trainings(source, target, window, seed)
            pairings[name] = Pairing(english, other, options.dictionary_into(target), options.alignment_settings)
        parser = ParserTraining(options.network(PARSER, seed), english, treebank, english_tests)
        trials.append(ParsingTrial(seed, parser, pairings, tests))
    tested_on = f"{pud.title} and {own.name}" if own else pud.title
    return Study(
        title="The parsing study",
        about=f"A biaffine parser ({SMALL}) learns {treebank.title} through frozen vectors of {source.title}, without "
        f"part-of-speech tags. It is tested on {tested_on}. Mapped onto English: "
        f"{listing(target.title for target in targets.values())}.",
        conditions={_condition(window): Condition(MEANING, "Parser", window) for window in WINDOWS}
        | dict(zip(_BASELINES, map(Condition, (GREY, STYLE)), strict=True)),
        metrics={
            _metric(kind, name): Metric(about if name == "English" else "")
            for kind, about in _MEASURES.items()
            for name in tests
        },
        trials=trials,
        claims=_claims(list(targets)),
        x_title="Window",
    )


def _language_name(target: CorpusRef) -> str:
    return "the target" if target.language in ("en", "other") else LANGUAGES[target.language].name


def _condition(window: int) -> str:
    return f"Parser, window {window}"


def _metric(measure: str, language: str) -> str:
    return f"{measure}, {language}"


def _claims(targets: list[str]) -> list[Claim]:
    def las(window: int, languages: list[str]) -> Contrast:
        return average(score(_condition(window), _metric("LAS", name)) for name in languages)

    def beats_baselines(name: str) -> Claim:
        uas = _metric("UAS", name)
        parser = average(score(_condition(window), uas) for window in WINDOWS)
        return Claim(
            f"beats-baselines-in-{name.lower().replace(' ', '-')}",
            f"Our check: in {name}, the parser beats attaching each word to its neighbour.",
            [parser - score(baseline, uas) for baseline in _BASELINES],
            "UAS, mean over the windows − the better baseline",
        )

    first, *others = WINDOWS
    at_home = [las(first, ["English"]) - las(window, ["English"]) for window in others]
    abroad = [las(window, targets) - las(first, targets) for window in others]
    return [
        replace(BEST_AT_HOME, contrasts=at_home, measured_as="LAS: window 1 − its strongest rival"),
        replace(WORST_ABROAD, contrasts=abroad, measured_as="Mean LAS abroad: the worst other window − window 1"),
        *map(beats_baselines, ["English", *targets]),
    ]
