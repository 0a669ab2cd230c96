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
from embedviz.api.keeping import load
from embedviz.data import downloads
from embedviz.data.files import open_file
from embedviz.data.pretrained import DEFAULT_TRANSFORMER, Pretrained
from embedviz.data.user_corpus import Reading
from embedviz.errors import UserError, check_choice
from embedviz.progress import Progress, silent
from embedviz.studies import STUDIES
from embedviz.studies.study import SEEDS, Options, Result
from embedviz.text.transformations import check_length, transform
from embedviz.workspace.corpora import named_corpus_task
from embedviz.workspace.sentences import grammar_task, transformer_task

_FILE_SETTINGS = ("pairs", "treebank", "test_treebank")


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
    target: str | Path | None = None,
    target_language: str = "en",
    model: str | Model | None = None,
    transformer: str | Path = DEFAULT_TRANSFORMER,
    scheduler: str | None = None,
    progress: Progress = silent,
    **settings: Any,
) -> Result:
    """Re-run a paper's study. The result has `rows`, `summary` and `claims`. Settings are those of `train`.

    For triplets, `model` is the word vectors to average, and `transformer` a Hugging Face name, a folder, or "" for none.
    The neural models are chosen by `encoders="skipthought,infersent"` (triplets), `classifier="lstm"` or `methods="bert"`
    (preprocessing), and `experiment="parsing"` (crosslingual). `scheduler` is the address of a Dask cluster to train on.
    """
    check_choice("study", name, STUDIES)
    files = [open_file(Path(test)) for test in tests]
    settings |= {name: open_file(Path(settings[name])) for name in _FILE_SETTINGS if settings.get(name)}
    how = {each.name: settings.pop(each.name) for each in fields(Aligning) if each.name in settings}
    options = Options(None, seeds, experiment, settings, files, language, aligning=Aligning(**how))
    if name == "triplets":
        options = replace(
            options, model=load(model) if model else None, transformer=_pretrained(str(transformer), progress)
        )
    elif model or transformer != DEFAULT_TRANSFORMER:
        raise UserError(
            f"The {name} study trains its own models. Only the triplets study takes a model or a transformer."
        )
    if corpus:
        reading = Reading(language, text_column, source_column)
        options = replace(options, corpus=jobs.run(named_corpus_task(corpus, reading), progress))
    if target:
        options = replace(options, target=jobs.run(named_corpus_task(target, Reading(target_language)), progress))
    planned = import_module(f"embedviz.studies.{name}").plan(options)
    with jobs.cluster(scheduler):
        return jobs.run(planned.task, progress)


def triplets(sentence: str, progress: Progress = silent) -> pd.DataFrame:
    """The sentence under each of the seven transformations. One that does not apply has no sentence, but a reason."""
    check_length(sentence)  # a mistake shows now, not after the download
    jobs.run(grammar_task(), progress)
    rows = [(name, variant.sentence or None, variant.reason or None) for name, variant in transform(sentence).items()]
    return pd.DataFrame(rows, columns=["transformation", "sentence", "reason"], dtype=object)


def _pretrained(name: str, progress: Progress) -> Pretrained | None:
    try:
        return jobs.run(transformer_task(name), progress) if name else None
    except downloads.DownloadError as error:
        notice(f"{error} The other encoders run without it.")
        return None
