"""What the benchmarks share."""

import os
import platform
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd

from embedviz.api.session import script_session
from embedviz.catalogue.benchmarks import read_benchmark
from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.downloads import fetch
from embedviz.files.benchmarks import Benchmark
from embedviz.tasks.corpora import catalogue_corpus
from embedviz.text.corpus import Corpus
from embedviz.text.steps import DEFAULT_STEPS, preprocess


def timed(function: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[Any, float]:
    started = time.perf_counter()
    return function(*arguments, **options), time.perf_counter() - started


def stored_corpus(name: str) -> Corpus:
    return script_session().result(catalogue_corpus(name))


def words_of(name: str) -> Corpus:
    return preprocess(stored_corpus(name), DEFAULT_STEPS)


def benchmarks(*names: str) -> list[Benchmark]:
    return [each for entry in map(dataset, names) for each in read_benchmark(entry, fetch(entry))]


def write_lines(corpus: Corpus, path: Path) -> str:
    """The very tokens that embedviz trains on, as a file for gensim's fastest mode."""
    path.write_text("".join(" ".join(corpus.unit_tokens(unit)) + "\n" for unit in range(len(corpus))), encoding="utf-8")
    return str(path)


def report(rows: list[dict[str, Any]]) -> None:
    print(f"\n{platform.platform()}, {os.cpu_count()} cores")
    print(pd.DataFrame(rows).to_string(index=False, float_format="{:.3f}".format, na_rep=""), flush=True)
