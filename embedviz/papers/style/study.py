"""The style study: the paper's four models, scored on style, on syntax and on meaning."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from embedviz.analysis.samples import Sample, mean_sample
from embedviz.analysis.space import Space
from embedviz.catalogue.benchmarks import read_formality
from embedviz.catalogue.datasets import Dataset, dataset, datasets
from embedviz.jobs.job import Job
from embedviz.jobs.task import Task
from embedviz.palette import CATEGORIES, MEANING, PLAIN, STYLE
from embedviz.papers.style.measures import PROBE_COUNT, PROBE_SHARE, rating_agreement, same_source_shares, source_probes
from embedviz.settings import Setting
from embedviz.studies.options import Options
from embedviz.studies.scoring import CLASS_AGREEMENT, Scorer, benchmark_scorer, class_scorers, metrics_of, model_trial
from embedviz.studies.study import Condition, Metric, Study
from embedviz.studies.verdicts import Claim, average, score
from embedviz.tasks.corpora import CorpusRef, catalogue_corpus
from embedviz.tasks.downloads import Download
from embedviz.tasks.examples import EXAMPLE_CORPUS
from embedviz.tasks.subsets import WholeEndings
from embedviz.tasks.training import Training

NEAR, ALL, DIST = "Near words (NEAR)", "Whole line (ALL)", "Far words only (DIST)"
X, Y = "Style vector (SEP x)", "Meaning vector (SEP y)"
COLORS = {NEAR: PLAIN, ALL: CATEGORIES[4], DIST: CATEGORIES[3], X: STYLE, Y: MEANING}
SEPARATE, PLAIN_METHOD = "cbow-sep", "cbow"
# For each of the paper's methods, the conditions that it gives, and which part of the model each of them is.
CONDITIONS: dict[str, dict[str, str | None]] = {
    PLAIN_METHOD: {NEAR: None},
    "cbow-all": {ALL: None},
    "cbow-dist": {DIST: None},
    SEPARATE: {X: "style", Y: "meaning"},
}
SAME_SOURCE, FORMALITY = "Same-source share", "Formality"
Experiment = Literal["english", "japanese", "japanese-endings"]
_AS_THE_AUTHORS: dict[str, Any] = {"in_order": True, "steps": ()}  # they neither shuffle nor remove punctuation
_MEANING_SETS = ("wordsim353", "simlex999", "men", "ja-wordsim")


@dataclass(frozen=True, kw_only=True)
class StyleOptions(Options):
    experiment: Annotated[Experiment, Setting("The text", "The Japanese ones follow the authors' protocol.")] = (
        "english"
    )

    refused_settings = ("seed", "fixed_window", "word_ngrams", "dropout")

    @property
    def text(self) -> CorpusRef:
        corpus = self.corpus or catalogue_corpus(default_corpus(self.experiment))
        return WholeEndings(corpus) if self.experiment == "japanese-endings" else corpus

    def optional_data(self) -> list[Dataset]:
        """The Japanese ratings are the paper's own measure, so they are always used."""
        return [*self._rated(), dataset("formality")] if self.text.language == "en" else []

    def benchmarks(self) -> list[Dataset]:
        return self.used(self._rated()) if self.text.language == "en" else self._rated()

    def _rated(self) -> list[Dataset]:
        entries = [entry for entry in datasets("style", "similarity") if entry.language == self.text.language]
        return [entry for entry in entries if entry.kind == "style" or entry.name in _MEANING_SETS]


@dataclass(frozen=True)
class _Ratings(Task[dict[str, float]]):
    entry: Dataset

    title = "Ratings of formality"

    def run(self, job: Job[Any]) -> dict[str, float]:
        return read_formality(job.need(Download(self.entry))[0])


def default_corpus(experiment: Experiment) -> str:
    return EXAMPLE_CORPUS if experiment == "english" else "aozora"


def sibling(separate: Training, method: str) -> Training:
    """Another of the paper's models, with the same settings, and with vectors as long as one part of this one."""
    return separate if method == SEPARATE else separate.changed(method=method, dim=max(separate.recipe.dim // 2, 2))


def plan(options: StyleOptions) -> Study:
    corpus, rated = options.text, options.benchmarks()
    defaults = {} if options.experiment == "english" else _AS_THE_AUTHORS
    separate = [options.training(corpus, SEPARATE, defaults, seed=seed) for seed in options.seed_list]
    trainings = [sibling(each, method) for each in separate for method in CONDITIONS]
    scorers = [*_style_scorers(options), benchmark_scorer(rated, options.tests, corpus.language)]
    trials = [model_trial(each, CONDITIONS[each.recipe.method], scorers) for each in trainings]
    if tagged := class_scorers(corpus):  # one of these goes early, to start the slow tagging
        first, *others = (model_trial(each, CONDITIONS[each.recipe.method], tagged) for each in trainings)
        trials = [*trials[:3], first, *trials[3:], *others]
    recipe = separate[0].recipe
    style_metric = next((entry.name for entry in rated if entry.kind == "style"), SAME_SOURCE)
    return Study(
        title="The style study",
        about=f"{corpus.title}, {corpus.words:,} words; {recipe.dim // 2} dimensions a vector; near is within {recipe.window}.",
        conditions={name: Condition(color) for name, color in COLORS.items()},
        metrics=metrics_of([*scorers, *tagged]),
        trials=trials,
        claims=_claims(style_metric, [entry.name for entry in rated if entry.kind == "similarity"]),
    )


def _style_scorers(options: StyleOptions) -> list[Scorer]:
    same_source = Metric(
        f"For words seen {PROBE_COUNT} times or more, with {PROBE_SHARE:.0%} of their use in one source: the share of "
        "their ten neighbours that the same source uses most."
    )
    formality = Metric(
        "Spearman ρ between people's rating of a word's formality and their ratings of its ten nearest rated words.", 0
    )
    ratings = options.used([dataset("formality")])
    return [
        Scorer({SAME_SOURCE: same_source}, _same_source),
        *(Scorer({FORMALITY: formality}, _formality, (_Ratings(entry),)) for entry in ratings),
    ]


def _same_source(space: Space) -> dict[str, Sample]:
    probes = source_probes(space)
    return {SAME_SOURCE: mean_sample(same_source_shares(space, probes))} if len(probes) else {}


def _formality(space: Space, ratings: dict[str, float]) -> dict[str, Sample]:
    return {FORMALITY: rating_agreement(space, ratings)}


def _claims(style: str, meaning_sets: list[str]) -> list[Claim]:
    def more_style(id: str, text: str, better: str, worse: str) -> Claim:
        needs = "a corpus with several sources, or ratings of style"
        return Claim(id, text, [score(better, style) - score(worse, style)], f"{style}: {better} − {worse}", needs)

    x_meaning, y_meaning = (average(score(part, name) for name in meaning_sets) for part in (X, Y))
    sets, needs = f"Mean ρ on {', '.join(meaning_sets)}", "a word similarity benchmark in the corpus's language"
    return [
        more_style("all-beats-near", "The whole line captures more style than near words do.", ALL, NEAR),
        more_style("dist-beats-near", "Far words alone capture more style than near words do.", DIST, NEAR),
        more_style("x-beats-all", "The style vector captures more style than the whole line does.", X, ALL),
        more_style("x-carries-style", "The style vector carries more style than the meaning vector.", X, Y),
        Claim(
            "y-carries-syntax",
            "The meaning vector carries more syntax than the style vector.",
            [score(Y, CLASS_AGREEMENT) - score(X, CLASS_AGREEMENT)],
            f"{CLASS_AGREEMENT}: y − x",
            "English or Japanese text",
        ),
        Claim(
            "y-carries-meaning",
            "The meaning vector carries more meaning than the style vector.",
            [y_meaning - x_meaning],
            f"{sets}: y − x",
            needs,
        ),
        Claim("topic-leaks", "A weakness: topic leaks into the style vector.", [x_meaning], f"{sets}: x", needs),
    ]
