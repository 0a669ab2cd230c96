"""Tasks that set models side by side: other seeds, comparisons and benchmark scores."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from itertools import count, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from embedviz.analysis.benchmarks import evaluate
from embedviz.analysis.comparison import Comparison, compare_sides
from embedviz.analysis.model import Model
from embedviz.analysis.space import Space
from embedviz.catalogue.benchmarks import read_benchmark
from embedviz.catalogue.datasets import Dataset, datasets
from embedviz.catalogue.downloads import at_hand
from embedviz.errors import UserError, listing
from embedviz.files.benchmarks import Benchmark, read_user_benchmark
from embedviz.files.user_file import UserFile, open_file
from embedviz.jobs.scheduler import Job, Task
from embedviz.store.models import corpus_of, model_task
from embedviz.tasks.cached import derived_task
from embedviz.tasks.corpora import CorpusRef, download_task, has_corpus, load_corpus
from embedviz.training.recipe import changed


class Chosen(NamedTuple):
    model: Model
    part: str | None = None

    @property
    def space(self) -> Space:
        return self.model.space(self.part if self.model.parts else None)


def variant_task(model: Model, **changes: Any) -> Task[Model]:
    """The model's recipe with something changed."""
    corpus = corpus_of(model)
    assert model.recipe
    return model_task(corpus, changed(model.recipe, **changes))


def other_seeds(models: list[Model], number: int) -> list[int]:
    """The lowest seeds that none of the models has. Studies use the lowest too, and so share their models."""
    taken = {model.recipe.seed for model in models if model.recipe}
    return list(islice((seed for seed in count(1) if seed not in taken), number))


def no_verdict_reason(first: Model, second: Model) -> str | None:
    """Why the noise between seeds cannot judge these models, if it cannot."""
    if not first.recipe or not second.recipe:
        return (
            "Imported vectors do not say what text they come from and cannot be trained again, "
            "so there is no telling a real difference from chance."
        )
    if not _same_text(corpus_of(first), corpus_of(second)):
        return (
            "These models were trained on different texts, and a change of seed is no yardstick for that: "
            "even random halves of one corpus differ by far more than two seeds do."
        )
    return None


def _same_text(first: CorpusRef, second: CorpusRef) -> bool:
    """One text makes two corpora if it is read under another file name, or with other sources or units."""
    if first.key == second.key:
        return True
    if first.words != second.words or not (has_corpus(first.key) and has_corpus(second.key)):
        return False
    one, other = load_corpus(first.key), load_corpus(second.key)
    return one.words == other.words and np.array_equal(one.tokens, other.tokens)


def comparison_task(first: Chosen, second: Chosen) -> Task[Comparison]:
    """Against the noise between seeds for models of one text. For any others, only the neighbours that they share."""

    def overlap(job: Job[Any]) -> dict[str, Any]:
        return asdict(job.compute(compare_sides, {None: first.space}, {None: second.space}))

    def against_seeds(job: Job[Any]) -> dict[str, Any]:
        seeds = other_seeds([first.model, second.model], 2)
        tasks = [variant_task(first.model, seed=seeds[0]), variant_task(second.model, seed=seeds[1])]
        twins = job.need_all(tasks, "Training each again with another seed, to measure the noise")
        sides = [
            {model.recipe.seed: Chosen(model, chosen.part).space for model in (chosen.model, twin) if model.recipe}
            for chosen, twin in zip((first, second), twins, strict=True)
        ]
        return asdict(job.compute(compare_sides, *sides))

    if no_verdict_reason(first.model, second.model):
        return derived_task("Comparison", first.space.key, ["overlap", second.space.key], overlap, Comparison)
    return derived_task("Comparison", first.space.key, ["comparison", second.space.key], against_seeds, Comparison)


def benchmark_entries(language: str) -> list[Dataset]:
    return [entry for entry in datasets("similarity", "analogy") if entry.language == language]


def benchmarks_at_hand(language: str) -> list[Dataset]:
    return [entry for entry in benchmark_entries(language) if at_hand(entry)]


def chosen_benchmarks(
    wanted: Sequence[str | Path], language: str, opener: Callable[[Path], UserFile] = open_file
) -> tuple[list[Dataset], list[Benchmark]]:
    """Catalogue names and users' files, told apart. With none, all that are at hand."""
    if not wanted and not benchmarks_at_hand(language):
        raise UserError(f"No benchmark for the language {language!r} is at hand. Name one, or give a file of your own.")
    known = {_bare(entry.name): entry for entry in datasets("similarity", "analogy", "style")}
    entries, own = [], []
    for name in wanted:
        if Path(name).is_file():
            own += read_user_benchmark(opener(Path(name)), language)
        elif entry := known.get(_bare(str(name))):
            entries.append(entry)
        else:
            raise UserError(
                f"{name} is not a file or a benchmark. Choose from: {listing((entry.name for entry in known.values()), 40)}."
            )
    return (entries, own) if wanted else (benchmarks_at_hand(language), [])


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def load_benchmarks(job: Job[Any], entries: list[Dataset]) -> list[Benchmark]:
    return [benchmark for entry in entries for benchmark in read_benchmark(entry, job.need(download_task(entry)))]


def evaluation_task(
    spaces: dict[str, Space], entries: list[Dataset], own: list[Benchmark] | None = None, rule: str = "3cosadd"
) -> Task[pd.DataFrame]:
    def make(job: Job[Any]) -> dict[str, Any]:
        return {
            "table": job.compute(evaluate, spaces, [*load_benchmarks(job, entries), *(own or [])], rule).to_dict("list")
        }

    inputs = [
        "scores",
        [(name, space.key) for name, space in spaces.items()],
        [entry.name for entry in entries],
        own,
        rule,
    ]
    return derived_task("Benchmarks", next(iter(spaces.values())).key, inputs, make, lambda table: pd.DataFrame(table))
