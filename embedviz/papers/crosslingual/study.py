"""The eight experiments of the cross-lingual study."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from embedviz.catalogue.datasets import dataset
from embedviz.errors import UserError
from embedviz.jobs.task import Task
from embedviz.languages import LANGUAGES
from embedviz.palette import CATEGORIES, GREY, language_color
from embedviz.papers.crosslingual import parsing, trials
from embedviz.papers.crosslingual.figures import GRID_AXIS
from embedviz.papers.crosslingual.options import WINDOWS, CrosslingualOptions
from embedviz.papers.crosslingual.transfer import SENTIMENT, BibleDivisions, LabelledSet, Splits
from embedviz.papers.crosslingual.trials import BY_CLASS, FREQUENT, KNOWN, METRICS, RARE, Pairing, TranslationTrial
from embedviz.studies.study import Condition, Metric, Study
from embedviz.studies.verdicts import Claim, Contrast, average, score
from embedviz.tasks.alignment import DictionaryTask
from embedviz.tasks.corpora import CorpusRef, catalogue_corpus
from embedviz.tasks.subsets import Half, RandomSample
from embedviz.tasks.tagging import WordClasses
from embedviz.text.syntax import TAGGED_LANGUAGES

_TITLE = "The cross-lingual study"
LARGER = Claim("larger-windows-align-better", "Larger windows align better.")
# The default experiment lists these claims as untested. The experiment that tests one gives it its contrasts.
_JAPANESE_WORST = Claim("japanese-aligns-worst", "Japanese aligns worst.")
_DOMAINS_LOWER = Claim("domains-lower-scores", "Text from different domains lowers the scores.")
_DOMAINS_TREND = Claim("larger-across-domains", "Across domains, larger windows still align better.")
_DOMAINS_RARE = Claim("rare-across-domains", "Across domains, rare words are the exception, and gain nothing.")
_TRANSFER = "A classifier carried to another language gains more from a large window than it does at home"


@dataclass(frozen=True)
class Series:
    """One line of the chart: two corpora, aligned at each window."""

    name: str
    source: CorpusRef
    target: CorpusRef
    dictionary: DictionaryTask
    color: str
    equal_updates: bool = False

    @property
    def about(self) -> str:
        corpora = f"{self.source.title} to {self.target.title}"
        return f"{corpora}, with {self.dictionary.title}; a quarter of its words held out."

    def pairing(self, options: CrosslingualOptions, window: int, seed: int) -> Pairing:
        source, target = options.trainings(self.source, self.target, window, seed)
        if self.equal_updates:
            times = WINDOWS[-1] // window
            source, target = (each.changed(epochs=each.recipe.epochs * times) for each in (source, target))
        return Pairing(source, target, self.dictionary, options.alignment_settings)

    def condition(self, window: int) -> str:
        return f"{self.name}, window {window}"

    def gain(self, metric: str = "mrr") -> Contrast:
        return score(self.condition(WINDOWS[-1]), metric) - score(self.condition(WINDOWS[0]), metric)

    def mean(self) -> Contrast:
        return average(score(self.condition(window), "mrr") for window in WINDOWS)

    def gain_claim(self, claim: Claim) -> Claim:
        """The claim, tested as this line's gain from the smallest window to the largest."""
        return _tested(claim, [self.gain()], f"MRR, {self.name}: window 10 − window 1")


def plan(options: CrosslingualOptions) -> Study:
    if options.experiment == "parsing":
        return parsing.plan(options)
    experiments = {
        "windows": _windows,
        "grid": _grid,
        "languages": _languages,
        "halves": _halves,
        "domains": _domains,
        "updates": _updates,
        "transfer": _transfer,
    }
    return experiments[options.experiment](options, _series(options, options.targets[0]))


def _series(options: CrosslingualOptions, target: CorpusRef) -> Series:
    name, color = LANGUAGES[target.language].name, language_color(target.language)
    return Series(name, options.source, target, options.dictionary_into(target), color)


def _tested(claim: Claim, contrasts: list[Contrast], measured_as: str) -> Claim:
    return replace(claim, contrasts=contrasts, measured_as=measured_as)


def _conditions(lines: Sequence[Series]) -> dict[str, Condition]:
    return {line.condition(window): Condition(line.color, line.name, window) for line in lines for window in WINDOWS}


def _study(
    options: CrosslingualOptions, about: str, lines: list[Series], metrics: list[str], claims: list[Claim]
) -> Study:
    is_tagged = BY_CLASS["noun"] in metrics and options.source.language in TAGGED_LANGUAGES
    classes = WordClasses(options.source) if is_tagged else None
    planned = [
        TranslationTrial(seed, line.pairing(options, window, seed), line.condition(window), metrics, classes)
        for seed, line, window in product(options.seed_list, lines, WINDOWS)
    ]
    return Study(
        _TITLE, about, _conditions(lines), {name: METRICS[name] for name in metrics}, planned, claims, "Window"
    )


def _windows(options: CrosslingualOptions, main: Series) -> Study:
    claims = [
        main.gain_claim(LARGER),
        Claim(
            "nouns-gain-most",
            "Nouns gain the most.",
            [main.gain(BY_CLASS["noun"]) - main.gain(BY_CLASS[kind]) for kind in ("verb", "adjective")],
            "Their gain, less that of verbs or adjectives",
            "English or Japanese as the source",
        ),
        Claim(
            "frequent-words-gain-more",
            "Frequent words gain more than rare ones.",
            [main.gain(FREQUENT) - main.gain(RARE)],
            "The difference in gain",
        ),
    ]
    untested = {
        "the other Bibles, in the experiment “languages”": [_JAPANESE_WORST],
        "news text, in the experiment “domains”": [_DOMAINS_LOWER, _DOMAINS_TREND, _DOMAINS_RARE],
        "labelled text, in the experiment “transfer”": [Claim("transfer", f"{_TRANSFER}.")],
        "a parser, in the experiment “parsing”": [parsing.BEST_AT_HOME, parsing.WORST_ABROAD],
    }
    claims += [replace(claim, needs=needs) for needs, others in untested.items() for claim in others]
    return _study(options, main.about, [main], list(METRICS), claims)


def _grid(options: CrosslingualOptions, main: Series) -> Study:
    def name(source: int, target: int) -> str:
        return f"source window {source}, target window {target}"

    planned = []
    for seed in options.seed_list:
        pairings = {window: main.pairing(options, window, seed) for window in WINDOWS}
        for source, target in product(WINDOWS, WINDOWS):
            mixed = replace(pairings[source], target=pairings[target].target)
            planned.append(TranslationTrial(seed, mixed, name(source, target), ["mrr"]))
    claim = Claim(
        "larger-source-window",
        "With the target's window fixed, a larger source window aligns better.",
        [average(score(name(10, target), "mrr") - score(name(1, target), "mrr") for target in WINDOWS)],
        "Mean MRR: source window 10 − 1",
    )
    conditions = {
        name(source, target): Condition(None, f"target window {target}", source)
        for source, target in product(WINDOWS, WINDOWS)
    }
    return Study(_TITLE, main.about, conditions, {"mrr": METRICS["mrr"]}, planned, [claim], GRID_AXIS)


def _languages(options: CrosslingualOptions, main: Series) -> Study:
    *others, japanese = lines = [_series(options, target) for target in options.targets]
    claims = [
        line.gain_claim(Claim(f"larger-in-{line.target.language}", f"Larger windows align better with {line.name}."))
        for line in lines
    ]
    leads = [line.mean() - japanese.mean() for line in others]
    claims.append(_tested(_JAPANESE_WORST, leads, "Mean MRR: the next worst − Japanese"))
    dictionaries = "; ".join(dict.fromkeys(line.dictionary.title for line in lines))
    about = f"{main.source.title} to four other Bibles, with {dictionaries}."
    return _study(options, about, lines, ["mrr", "p@1"], claims)


def _on_shared_words(
    options: CrosslingualOptions, main: Series, corpora: Mapping[str, tuple[CorpusRef, CorpusRef]]
) -> list[Series]:
    sources, targets = zip(*corpora.values(), strict=True)
    min_count = main.pairing(options, 1, 1).source.recipe.min_count
    dictionary = trials.SharedDictionary(main.dictionary, sources, targets, min_count)
    return [
        Series(name, *pair, dictionary, color)
        for (name, pair), color in zip(corpora.items(), CATEGORIES[1::2], strict=False)
    ]


def _halves(options: CrosslingualOptions, main: Series) -> Study:
    source = Half(main.source, 0)
    corpora = {"the same half": (source, Half(main.target, 0)), "the other half": (source, Half(main.target, 1))}
    same, other = lines = _on_shared_words(options, main, corpora)
    larger = Claim("larger-without-translations", "Without translated text, larger windows still align better.")
    claims = [
        Claim(
            "translations-flatter",
            "Our check: translations of one text flatter the result.",
            [same.mean() - other.mean()],
            "Mean MRR: same − other",
        ),
        other.gain_claim(larger),
    ]
    return _study(options, f"Halves of {main.about}", lines, ["mrr", "p@1"], claims)


def _domains(options: CrosslingualOptions, main: Series) -> Study:
    if main.source.language != "en":
        raise UserError("The experiment “domains” sets the source against English news, so the source must be English.")
    source, target = Half(main.source, 0), Half(main.target, 1)
    news = RandomSample(catalogue_corpus("news"), source.words)
    same, mixed = lines = _on_shared_words(options, main, {"same domain": (source, target), "news": (news, target)})
    claims = [
        _tested(_DOMAINS_LOWER, [same.mean() - mixed.mean()], "Mean MRR: same domain − news"),
        mixed.gain_claim(_DOMAINS_TREND),
        _tested(replace(_DOMAINS_RARE, within=0.02), [mixed.gain(RARE)], "Their gain, against a margin of ±0.02"),
    ]
    about = f"Disjoint halves of {main.about} News of the same size."
    return _study(options, about, lines, ["mrr", FREQUENT, RARE], claims)


def _updates(options: CrosslingualOptions, main: Series) -> Study:
    equal = replace(main, name="equal updates", color=GREY, equal_updates=True)
    about = f"{main.about} For equal updates, window w gets 10/w times the passes."
    claim = Claim("larger-at-equal-updates", "Our check: larger windows align better at equal updates too.")
    return _study(options, about, [main, equal], ["mrr", "p@1"], [equal.gain_claim(claim)])


def _transfer(options: CrosslingualOptions, main: Series) -> Study:
    tasks: dict[str, Task[Splits]] = {"bible": BibleDivisions(main.source, main.target)} if options.has_bibles else {}
    tasks |= {entry.name: LabelledSet(entry, main.target.language) for entry in options.transfer_sets()}
    if not tasks:
        raise UserError("There is labelled text for transfer only from English to French, German, Russian or Japanese.")
    home = replace(main, name="English (at home)", color=language_color("en"))
    planned = []
    for seed, window in product(options.seed_list, WINDOWS):
        roles = {"source": home.condition(window), "target": main.condition(window)}
        if window == WINDOWS[0]:  # the majority label is the same at every window
            roles["majority"] = "majority"
        planned.append(trials.TransferTrial(seed, main.pairing(options, window, seed), roles, list(tasks.values())))
    titles = {name: task.title for name, task in tasks.items()}
    accuracy = Metric("Accuracy of a logistic regression on mean vectors, trained in English.")
    known = Metric("The share of a test text's words that have vectors.")
    metrics = dict.fromkeys(titles.values(), accuracy) | {f"{title}, {KNOWN}": known for title in titles.values()}
    measured_as = "The difference in gain, window 1 to 10"
    claims = [
        Claim(f"transfer-{name}", f"{_TRANSFER} ({title}).", [main.gain(title) - home.gain(title)], measured_as)
        for name, title in titles.items()
    ]
    if SENTIMENT not in tasks and dataset(SENTIMENT) in options.optional_data():
        claims.append(Claim(f"transfer-{SENTIMENT}", f"{_TRANSFER} (sentiment).", needs=f"the data set {SENTIMENT}"))
    conditions = _conditions([home, main]) | {"majority": Condition(GREY)}
    return Study(_TITLE, main.about, conditions, metrics, planned, claims, "Window")
