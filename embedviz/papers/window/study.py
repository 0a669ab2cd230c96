"""The window study: one skip-gram for each window, scored on parts of speech, similarity and relatedness."""

from dataclasses import dataclass
from typing import Annotated, Literal

from embedviz.catalogue.datasets import Dataset
from embedviz.settings import Setting
from embedviz.studies.options import Options
from embedviz.studies.scoring import CLASS_AGREEMENT, benchmark_scorer, class_scorers, metrics_of, model_trial
from embedviz.studies.study import Condition, Study
from embedviz.studies.verdicts import Claim, Contrast, average, score
from embedviz.tasks.corpora import CorpusRef, catalogue_corpus
from embedviz.tasks.evaluation import benchmark_entries
from embedviz.tasks.examples import EXAMPLE_CORPUS
from embedviz.tasks.training import Training

WINDOWS = (1, 2, 5, 10)
_SIMILARITY = ("simlex999", "wordsim353-similarity")
_RELATEDNESS = ("wordsim353-relatedness", "men", "wordsim353")


@dataclass(frozen=True, kw_only=True)
class WindowOptions(Options):
    experiment: Annotated[
        Literal["fixed", "random"], Setting("The kind of window", "A random one shrinks, as word2vec's does.")
    ] = "fixed"

    refused_settings = ("seed", "window", "fixed_window", "word_ngrams", "dropout")

    @property
    def text(self) -> CorpusRef:
        return self.corpus or catalogue_corpus(EXAMPLE_CORPUS)

    def optional_data(self) -> list[Dataset]:
        wanted = (*_SIMILARITY, *_RELATEDNESS, "ja-wordsim")
        return [entry for entry in benchmark_entries(self.text.language) if entry.name in wanted]

    def window_training(self, window: int, seed: int) -> Training:
        fixed = self.experiment == "fixed"
        return self.training(self.text, "skipgram", {}, window=window, fixed_window=fixed, seed=seed)


def plan(options: WindowOptions) -> Study:
    corpus, entries = options.text, options.used(options.optional_data())
    scorers = [*class_scorers(corpus), benchmark_scorer(entries, options.tests, corpus.language)]
    return Study(
        title="The window study",
        about=f"{corpus.title}, {corpus.words:,} words; skip-gram with a {options.experiment} window.",
        conditions={f"window {window}": Condition(x=window) for window in WINDOWS},
        metrics=metrics_of(scorers),
        trials=[
            model_trial(options.window_training(window, seed), {f"window {window}": None}, scorers)
            for seed in options.seed_list
            for window in WINDOWS
        ],
        claims=_claims([entry.name for entry in entries]),
        x_title="Window",
    )


def _claims(benchmarks: list[str]) -> list[Claim]:
    similar = [name for name in benchmarks if name in _SIMILARITY]
    related = [name for name in benchmarks if name in _RELATEDNESS]
    return [
        Claim(
            "small-windows-work-alike",
            "Small windows give neighbours that work alike.",
            [_gain(CLASS_AGREEMENT) * -1],
            f"{CLASS_AGREEMENT}: window 1 − window 10",
            "English or Japanese text",
        ),
        Claim(
            "large-windows-share-a-topic",
            "Large windows give neighbours on the same topic.",
            [_gain(*related)],
            f"Mean ρ on {', '.join(related)}: window 10 − window 1",
            "an English relatedness benchmark",
        ),
        Claim(
            "relatedness-gains-more",
            "A large window helps relatedness more than similarity.",
            [_gain(*related) - _gain(*similar)] if related and similar else [],
            f"That gain, less the gain on {', '.join(similar)}",
            "English similarity and relatedness benchmarks",
        ),
    ]


def _gain(*metrics: str) -> Contrast:
    return average(score("window 10", metric) - score("window 1", metric) for metric in metrics)
