"""The papers' studies."""

from collections.abc import Sequence
from dataclasses import fields, replace
from importlib import import_module
from pathlib import Path
from typing import Any

import pandas as pd

from embedviz.analysis.alignment import Aligning
from embedviz.analysis.model import Model
from embedviz.api.common import jobs, notice
from embedviz.api.models import load
from embedviz.api.inputs import Columns, choices, open_table, tell_how_read
from embedviz.catalogue import downloads
from embedviz.files.benchmarks import benchmark_table
from embedviz.files.dictionaries import dictionary_table
from embedviz.papers.triplets.entailment import COLUMNS, entailment_table
from embedviz.files.user_file import open_file
from embedviz.files.labelled import labelled_table
from embedviz.catalogue.pretrained import DEFAULT_TRANSFORMER, Pretrained
from embedviz.papers.triplets.sentences import sentence_table
from embedviz.files.tables import TableReader
from embedviz.files.user_corpus import Reading
from embedviz.errors import UserError, check_choice
from embedviz.progress import Progress, silent
from embedviz.studies import STUDIES
from embedviz.studies.study import SEEDS, Options, Result
from embedviz.papers.triplets.transformations import check_length, transform
from embedviz.tasks.corpora import CorpusRef, named_corpus_task
from embedviz.papers.triplets.tasks import grammar_task, transformer_task

_FILE_SETTINGS = ("treebank", "test_treebank")
_TEST_READERS: dict[str, TableReader] = {
    "triplets": sentence_table,
    "preprocessing": labelled_table,
    "crosslingual": dictionary_table,
}


def study(
    name: str,
    corpus: str | Path | None = None,
    *,
    experiment: str | None = None,
    tests: Sequence[str | Path] = (),
    seeds: int = SEEDS[0],
    language: str = "en",
    text_column: str | None = None,
    source_column: str | None = None,
    header: bool | None = None,
    test_header: bool | None = None,
    columns: Columns | None = None,
    target: str | Path | None = None,
    target_language: str = "en",
    model: str | Model | None = None,
    transformer: str | Path = DEFAULT_TRANSFORMER,
    scheduler: str | None = None,
    progress: Progress = silent,
    **settings: Any,
) -> Result:
    """Re-run a paper's study. The result has `rows`, `summary` and `claims`. Settings are those of `train`.

    `header` says whether the corpus's table has one. `test_header` and `columns` are for `tests` and `pairs`.
    For triplets, `model` is the word vectors to average, and `transformer` a Hugging Face name, a folder, or "" for none.
    The neural models are chosen by `encoders="skipthought,infersent"` (triplets), `classifier="lstm"` or `methods="bert"`
    (preprocessing), and `experiment="parsing"` (crosslingual). `scheduler` is the address of a Dask cluster to train on.
    """
    check_choice("study", name, STUDIES)
    columns = dict(columns or {})
    if settings.get("pairs"):
        own = {role: columns.pop(role) for role in COLUMNS if role in columns}
        settings["pairs"] = open_table(settings["pairs"], entailment_table, language, choices(test_header, own))
    settings |= {name: open_file(Path(settings[name])) for name in _FILE_SETTINGS if settings.get(name)}
    how = {each.name: settings.pop(each.name) for each in fields(Aligning) if each.name in settings}
    options = Options(None, seeds, experiment, settings, (), language, aligning=Aligning(**how))
    if name == "triplets":
        options = replace(
            options, model=load(model) if model else None, transformer=_pretrained(str(transformer), progress)
        )
    elif model or transformer != DEFAULT_TRANSFORMER:
        raise UserError(
            f"The {name} study trains its own models. Only the triplets study takes a model or a transformer."
        )
    if corpus:
        reading = Reading(language, text_column, source_column, header=header)
        options = replace(options, corpus=_corpus(corpus, reading, progress))
    if target:
        options = replace(options, target=_corpus(target, Reading(target_language), progress))
    if tests:
        options = replace(
            options,
            tests=[
                open_table(
                    test,
                    _TEST_READERS.get(name, benchmark_table),
                    _test_language(name, options),
                    choices(test_header, columns),
                )
                for test in tests
            ],
        )
    planned = import_module(f"embedviz.studies.{name}").plan(options)
    with jobs.cluster(scheduler):
        return jobs.run(planned.task, progress)


def triplets(sentence: str, progress: Progress = silent) -> pd.DataFrame:
    """The sentence under each of the seven transformations. One that does not apply has no sentence, but a reason."""
    check_length(sentence)  # a mistake shows now, not after the download
    jobs.run(grammar_task(), progress)
    rows = [(name, variant.sentence or None, variant.reason or None) for name, variant in transform(sentence).items()]
    return pd.DataFrame(rows, columns=["transformation", "sentence", "reason"], dtype=object)


def _corpus(name: str | Path, reading: Reading, progress: Progress) -> CorpusRef:
    if (corpus := jobs.run(named_corpus_task(name, reading), progress)).kind == "user":
        tell_how_read(name, reading)
    return corpus


def _test_language(name: str, options: Options) -> str:
    if name == "crosslingual":
        return options.target.language if options.target else "fr"
    return options.corpus.language if options.corpus else options.language


def _pretrained(name: str, progress: Progress) -> Pretrained | None:
    try:
        return jobs.run(transformer_task(name), progress) if name else None
    except downloads.DownloadError as error:
        notice(f"{error} The other encoders run without it.")
        return None
