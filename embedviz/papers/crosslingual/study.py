"""Ri and Tsuruoka (2020), second half: spaces trained with larger windows are easier to align."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product

from embedviz.catalogue.datasets import dataset, datasets
from embedviz.catalogue.downloads import at_hand
from embedviz.errors import UserError, check_choice
from embedviz.files.dictionaries import Dictionary
from embedviz.jobs.scheduler import Task
from embedviz.languages import LANGUAGES
from embedviz.palette import CATEGORIES, GREY, language_color
from embedviz.papers.crosslingual import parsing
from embedviz.papers.crosslingual import trials as bilingual
from embedviz.papers.crosslingual.transfer_sets import has_language
from embedviz.papers.crosslingual.trials import BY_CLASS, FREQUENT, KNOWN, METRICS, RARE, Pairing, Side, side
from embedviz.papers.window.study import WINDOWS
from embedviz.studies.study import Condition, Metric, Options, Study
from embedviz.studies.verdicts import Claim, Contrast, average, score
from embedviz.tasks.alignment import dictionary_task
from embedviz.tasks.corpora import CorpusRef, catalogue_corpus
from embedviz.tasks.subsets import half, random_sample

TARGETS = ("fr", "de", "ru", "ja")
_JAPANESE_WORST = "Japanese aligns worst."
_DOMAINS_LOWER = "Text from different domains lowers the scores."
_DOMAINS_TREND = "Across domains, larger windows still align better."
_DOMAINS_RARE = "Across domains, rare words are the exception, and gain nothing."
_TRANSFER = "A classifier carried to another language gains more from a large window than it does at home."


def bible(language: str) -> CorpusRef:
    return catalogue_corpus(dataset(f"bible-{language}"))


@dataclass(frozen=True)
class Series:
    """One line of the chart: two corpora, aligned at each window."""

    name: str
    source: CorpusRef
    target: CorpusRef
    dictionary: Task[Dictionary]
    color: str
    equal_updates: bool = False

    def pairing(self, options: Options, window: int, seed: int) -> Pairing:
        more = WINDOWS[-1] // window if self.equal_updates else 1
        sides = (
            side(options, self.source, window, seed, False, more),
            side(options, self.target, window, seed, True, more),
        )
        return Pairing(*sides, self.dictionary, options.aligning)

    def at(self, window: int, metric: str = "mrr") -> Contrast:
        return score(_condition(self.name, window), metric)

    def gain(self, metric: str = "mrr") -> Contrast:
        return self.at(WINDOWS[-1], metric) - self.at(WINDOWS[0], metric)

    def mean(self) -> Contrast:
        return average(map(self.at, WINDOWS))


def plan(options: Options) -> Study:
    check_choice("experiment", name := options.experiment or "windows", EXPERIMENTS)
    if name != "parsing" and any(map(options.settings.get, parsing.SETTINGS)):
        raise UserError("Treebanks are for the experiment “parsing”. Choose it, or leave them out.")
    return EXPERIMENTS[name][1](options, _series(options, options.target or bible(TARGETS[0])))


def _series(options: Options, target: CorpusRef) -> Series:
    source = options.corpus or bible("en")
    dictionary = dictionary_task((source.language, target.language), (source, target), next(iter(options.tests), None))
    return Series(LANGUAGES[target.language].name, source, target, dictionary, language_color(target.language))


def _condition(series: str, window: int) -> str:
    return f"{series}, window {window}"


def _about(main: Series) -> str:
    return f"{main.source.title} to {main.target.title}, with {main.dictionary.title}; a quarter of its words held out."


def _study(options: Options, about: str, lines: list[Series], metrics: list[str], claims: list[Claim]) -> Study:
    trials = [
        line.pairing(options, window, seed).translation_trial(_condition(line.name, window), metrics)
        for seed, line, window in product(options.seed_list, lines, WINDOWS)
    ]
    conditions = {
        _condition(line.name, window): Condition(line.color, line.name, window)
        for line, window in product(lines, WINDOWS)
    }
    return Study(
        "The cross-lingual study",
        about,
        conditions,
        {name: METRICS[name] for name in metrics},
        trials,
        claims,
        "Window",
    )


def _larger_is_better(line: Series, text: str = "Larger windows align better.") -> Claim:
    return Claim(text, [line.gain()], f"MRR, {line.name}: window 10 − window 1")


def _windows(options: Options, main: Series) -> Study:
    nouns = [main.gain(BY_CLASS["noun"]) - main.gain(BY_CLASS[kind]) for kind in ("verb", "adjective")]
    claims = [
        _larger_is_better(main),
        Claim(
            "Nouns gain the most.",
            nouns,
            "Their gain, less that of verbs or adjectives",
            "English or Japanese as the source",
        ),
        Claim(
            "Frequent words gain more than rare ones.",
            [main.gain(FREQUENT) - main.gain(RARE)],
            "The difference in gain",
        ),
        Claim(_JAPANESE_WORST, needs="the other Bibles, in the experiment “languages”"),
        *(
            Claim(text, needs="news text, in the experiment “domains”")
            for text in (_DOMAINS_LOWER, _DOMAINS_TREND, _DOMAINS_RARE)
        ),
        Claim(_TRANSFER, needs="labelled text, in the experiment “transfer”"),
        *(Claim(text, needs="a parser, in the experiment “parsing”") for text in parsing.CLAIMS),
    ]
    return _study(options, _about(main), [main], list(METRICS), claims)


def _grid(options: Options, main: Series) -> Study:
    def name(source: int, target: int) -> str:
        return f"source window {source}, target window {target}"

    trials = [
        replace(
            main.pairing(options, source, seed), target=side(options, main.target, target, seed, True)
        ).translation_trial(name(source, target), ["mrr"])
        for seed, source, target in product(options.seed_list, WINDOWS, WINDOWS)
    ]
    gains = average(score(name(10, target), "mrr") - score(name(1, target), "mrr") for target in WINDOWS)
    claims = [
        Claim(
            "With the target's window fixed, a larger source window aligns better.",
            [gains],
            "Mean MRR: source window 10 − 1",
        )
    ]
    conditions = {
        name(source, target): Condition(None, f"target window {target}", source)
        for source, target in product(WINDOWS, WINDOWS)
    }
    return Study(
        "The cross-lingual study", _about(main), conditions, {"mrr": METRICS["mrr"]}, trials, claims, "Source window"
    )


def _languages(options: Options, main: Series) -> Study:
    if options.corpus or options.target or options.tests:
        raise UserError(
            "The experiment “languages” runs on the catalogue's Bibles. For your own files, choose another."
        )
    *others, japanese = lines = [_series(options, bible(language)) for language in TARGETS]
    claims = [_larger_is_better(line, f"Larger windows align better with {line.name}.") for line in lines]
    claims.append(
        Claim(
            _JAPANESE_WORST, [line.mean() - japanese.mean() for line in others], "Mean MRR: the next worst − Japanese"
        )
    )
    dictionaries = "; ".join(dict.fromkeys(line.dictionary.title for line in lines))
    return _study(
        options, f"{main.source.title} to four other Bibles, with {dictionaries}.", lines, ["mrr", "p@1"], claims
    )


def _matched(options: Options, main: Series, corpora: dict[str, tuple[CorpusRef, CorpusRef]]) -> list[Series]:
    sources: list[Side]
    sources, targets = ([side(options, pair[n], 1, 1) for pair in corpora.values()] for n in (0, 1))
    dictionary = bilingual.shared_dictionary(main.dictionary, sources, targets)
    return [
        Series(name, *pair, dictionary, color)
        for (name, pair), color in zip(corpora.items(), CATEGORIES[1::2], strict=False)
    ]


def _halves(options: Options, main: Series) -> Study:
    first = half(main.source, 0)
    lines = _matched(
        options, main, {"the same half": (first, half(main.target, 0)), "the other half": (first, half(main.target, 1))}
    )
    claims = [
        Claim(
            "Our check: translations of one text flatter the result.",
            [lines[0].mean() - lines[1].mean()],
            "Mean MRR: same − other",
        ),
        _larger_is_better(lines[1], "Without translated text, larger windows still align better."),
    ]
    return _study(options, f"Halves of {_about(main)}", lines, ["mrr", "p@1"], claims)


def _domains(options: Options, main: Series) -> Study:
    if main.source.language != "en":
        raise UserError("The experiment “domains” sets the source against English news, so the source must be English.")
    own, target = half(main.source, 0), half(main.target, 1)
    news = random_sample(catalogue_corpus(dataset("news")), own.words)
    same, mixed = lines = _matched(options, main, {"same domain": (own, target), "news": (news, target)})
    claims = [
        Claim(_DOMAINS_LOWER, [same.mean() - mixed.mean()], "Mean MRR: same domain − news"),
        _larger_is_better(mixed, _DOMAINS_TREND),
        Claim(_DOMAINS_RARE, [mixed.gain(RARE)], "Their gain, against a margin of ±0.02", within=0.02),
    ]
    return _study(
        options, f"Disjoint halves of {_about(main)} News of the same size.", lines, ["mrr", FREQUENT, RARE], claims
    )


def _updates(options: Options, main: Series) -> Study:
    equal = replace(main, name="equal updates", color=GREY, equal_updates=True)
    about = f"{_about(main)} For equal updates, window w gets 10/w times the passes."
    return _study(
        options,
        about,
        [main, equal],
        ["mrr", "p@1"],
        [_larger_is_better(equal, "Our check: larger windows align better at equal updates too.")],
    )


def _transfer(options: Options, main: Series) -> Study:
    source, language = main.source, main.target.language
    tasks = {}
    if source == bible("en") and language in TARGETS and main.target == bible(language):
        tasks["Bible divisions"] = bilingual.division_task(source, main.target)
    for entry in datasets("transfer"):
        if source.language == "en" and has_language(entry.name, language) and (at_hand(entry) or not tasks):
            tasks[entry.title] = bilingual.catalogue_task(entry, language)
    if not tasks:
        raise UserError("There is labelled text for transfer only from English to French, German, Russian or Japanese.")
    home = replace(main, name="English (at home)", color=language_color("en"))
    trials = []
    for seed, window in product(options.seed_list, WINDOWS):
        roles = {"source": _condition(home.name, window), "target": _condition(main.name, window)}
        trials.append(
            main.pairing(options, window, seed).transfer_trial(
                roles | ({"majority": "majority"} if window == 1 else {}), tasks
            )
        )
    conditions = {
        _condition(line.name, window): Condition(line.color, line.name, window)
        for line, window in product((home, main), WINDOWS)
    }
    metrics = {name: Metric("Accuracy of a logistic regression on mean vectors, trained in English.") for name in tasks}
    metrics |= {f"{name}, {KNOWN}": Metric("The share of a test text's words that have vectors.") for name in tasks}
    claims = [
        Claim(
            f"{_TRANSFER[:-1]} ({name}).", [main.gain(name) - home.gain(name)], "The difference in gain, window 1 to 10"
        )
        for name in tasks
    ]
    if not at_hand(dataset("multilingual-sentiment")):
        claims.append(Claim(f"{_TRANSFER[:-1]} (sentiment).", needs="the data set multilingual-sentiment"))
    return Study(
        "The cross-lingual study",
        _about(main),
        conditions | {"majority": Condition(GREY)},
        metrics,
        trials,
        claims,
        "Window",
        data=[entry.name for entry in datasets("transfer") if entry.title in tasks],
    )


def _parsing(options: Options, main: Series) -> Study:
    own = options.target or options.corpus or options.tests or options.settings.get("test_treebank")
    lines = [main] if own else [_series(options, bible(language)) for language in TARGETS]
    return parsing.plan(options, main.source, [parsing.Target(line.target, line.dictionary) for line in lines])


EXPERIMENTS: dict[str, tuple[str, Callable[[Options, Series], Study]]] = {
    "windows": ("Both windows together", _windows),
    "grid": ("Source × target windows", _grid),
    "languages": ("Four languages", _languages),
    "halves": ("Parallel text against disjoint halves", _halves),
    "domains": ("Same against different domain", _domains),
    "updates": ("Equal updates", _updates),
    "transfer": ("Carrying a classifier over", _transfer),
    "parsing": ("Carrying a neural parser over", _parsing),
}
