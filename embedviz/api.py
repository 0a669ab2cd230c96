"""embedviz from Python. The command line is a thin layer over these functions; docs/api.md describes both."""

import subprocess
import sys
import warnings
from collections.abc import Sequence
from dataclasses import fields, replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from embedviz.analysis import puzzles, restyling
from embedviz.analysis.alignment import Aligning
from embedviz.analysis.comparison import recipe_differences
from embedviz.analysis.model import Model
from embedviz.analysis.projection import check_map
from embedviz.data import downloads
from embedviz.data.catalogue import catalogue, dataset
from embedviz.data.files import open_file
from embedviz.data.pretrained import DEFAULT_TRANSFORMER, Pretrained
from embedviz.data.user_corpus import Reading
from embedviz.data.vector_export import keyed_vectors, write_vectors
from embedviz.data.vector_import import VectorFile
from embedviz.errors import Notice, UserError, check_choice, listing
from embedviz.progress import Progress, silent
from embedviz.studies import STUDIES
from embedviz.studies.study import SEEDS, Options, Result
from embedviz.studies.style import plain_task
from embedviz.text import steps as text_steps
from embedviz.text.transformations import check_length, transform
from embedviz.training.recipe import DEFAULT_METHOD, make_recipe
from embedviz.workspace import names
from embedviz.workspace.aligning import alignment_task, dictionary_task
from embedviz.workspace.comparing import Chosen, chosen_benchmarks, comparison_task, evaluation_task
from embedviz.workspace.corpora import named_corpus_task
from embedviz.workspace.importing import import_task
from embedviz.workspace.jobs import Jobs
from embedviz.workspace.maps import DEFAULT_MAP_WORDS, commonest, map_task
from embedviz.workspace.models import corpus_of, model_task
from embedviz.workspace.sentences import grammar_task, transformer_task

if TYPE_CHECKING:
    from gensim.models import KeyedVectors
    from plotly.graph_objects import Figure

_jobs = Jobs()


def app(port: int | None = None, host: str | None = None, browser: bool = True) -> None:
    """Serve the dashboard until it is interrupted."""
    options = [*(["--port", str(port)] if port else []), *(["--host", host] if host else [])]
    subprocess.run(
        [sys.executable, "-m", "embedviz", "app", *options, *([] if browser else ["--no-browser"])], check=True
    )


def datasets() -> pd.DataFrame:
    """The catalogue. `download_mb` is what is still to fetch."""
    return pd.DataFrame(
        {
            "name": entry.name,
            "kind": entry.kind,
            "title": entry.title,
            "language": entry.language,
            "words": entry.words or None,
            "download_mb": round(downloads.bytes_to_download(entry) / 1e6, 3),
            "credit": entry.credit,
            "licence": entry.licence,
        }
        for entry in catalogue().values()
    ).astype({"words": "Int64"})


def download(*datasets: str, progress: Progress = silent) -> list[Path]:
    """Fetch catalogue data sets into the workspace, and return their files."""
    entries = [dataset(name) for name in datasets]
    return [path for entry in entries for path in downloads.fetch(entry, progress)]


def mirror(folder: str | Path, *datasets: str, progress: Progress = silent) -> None:
    """Fill a folder for EMBEDVIZ_MIRROR with the named data sets, or with all. One that fails does not stop the rest."""
    failures = {}
    for entry in [dataset(name) for name in datasets] or [entry for entry in catalogue().values() if not entry.parts]:
        try:
            downloads.fill_mirror(entry, Path(folder), progress)
        except downloads.DownloadError as error:
            failures[entry.name] = str(error)
    if failures:
        raise UserError(f"The mirror has all but {listing(failures)}. {next(iter(failures.values()))}")


def train(
    corpus: str | Path,
    name: str | None = None,
    method: str = DEFAULT_METHOD,
    *,
    language: str = "en",
    text_column: str | None = None,
    source_column: str | None = None,
    encoding: str | None = None,
    progress: Progress = silent,
    **settings: Any,
) -> Model:
    """Train on a catalogue corpus, a file or a folder, or fetch the stored model if this recipe was trained before.

    Settings: steps, dim, window, fixed_window, epochs, negatives, min_count, subsample, learning_rate, seed, threads.
    """
    draft = make_recipe("", 0, method, **settings)  # a mistake shows now, not after the download
    listed = catalogue().get(corpus) if isinstance(corpus, str) else None
    text_steps.check_steps(draft.steps, listed.language if listed else language)
    name = None if name is None else names.checked_name(name)
    text = _jobs.run(named_corpus_task(corpus, Reading(language, text_column, source_column, encoding)), progress)
    model = _jobs.run(model_task(text, make_recipe(text.key, text.words, method, **settings)), progress)
    _name(model, name)
    return model


def preprocess(text: str, steps: str | Sequence[str], language: str = "en", progress: Progress = silent) -> list[str]:
    """The tokens that a model with these steps would read."""
    text_steps.check_steps(chosen := text_steps.ordered(steps), language)
    download(*text_steps.downloads_for(chosen), progress=progress)
    return text_steps.preprocess_text(text, language, chosen)


def models() -> pd.DataFrame:
    """The named models, newest first."""
    return names.model_table()


def load(model: str | Model) -> Model:
    """A model by its name. `load(name).space()` has `words` and `vectors`."""
    return model if isinstance(model, Model) else names.open_model(model)


def rename(name: str, new_name: str) -> None:
    names.rename(name, new_name)


def delete(name: str) -> None:
    """Remove a name, and its model unless another name stands for it."""
    names.delete(name)


def neighbors(model: str | Model, word: str, part: str | None = None, top: int = 10) -> pd.DataFrame:
    """The nearest words by cosine. `part` is "style" or "meaning" (the default) for a cbow-sep model."""
    return load(model).neighbors(word, part, top).reset_index(drop=True)


def map_table(
    model: str | Model,
    words: int = DEFAULT_MAP_WORDS,
    part: str | None = None,
    projection: str = "umap",
    dimensions: int = 2,
    progress: Progress = silent,
) -> pd.DataFrame:
    """Where the most frequent words lie on a map, most frequent first."""
    space = load(model).space(part)
    check_map(projection, dimensions, min(words, len(space)))
    rows = commonest(space, words)
    layout = _jobs.run(map_task(space, rows, projection, dimensions), progress)
    return space.describe(rows, **dict(zip("xyz", layout.points.T, strict=False)))


def map(model: str | Model, words: int = DEFAULT_MAP_WORDS, part: str | None = None, **options: Any) -> "Figure":
    """`map_table` as a figure."""
    from embedviz.figures.word_map import map_figure

    return map_figure(map_table(model, words, part, **options))


def export(model: str | Model, file: str | Path, part: str | None = None, format: str = "word2vec") -> None:
    """Write the vectors for another tool, with a Notice of any word that the format cannot hold."""
    space = load(model).space(part)
    if left_out := write_vectors(Path(file), space.words, space.vectors, format):
        _notice(
            f"The format {format} cannot hold these words, so they were left out: {listing(repr(word) for word in left_out)}."
        )


def to_gensim(model: str | Model, part: str | None = None) -> "KeyedVectors":
    space = load(model).space(part)
    return keyed_vectors(space.words, space.vectors)


def import_vectors(
    file: str | Path,
    name: str | None = None,
    metadata: str | Path | None = None,
    language: str = "en",
    progress: Progress = silent,
) -> Model:
    """Bring in word2vec, GloVe, fastText or Projector vectors, with a Notice of anything that was wrong in the file."""
    name = None if name is None else names.checked_name(name)
    labels = open_file(Path(metadata)) if metadata else None
    model = _jobs.run(import_task(VectorFile(Path(file).name, Path(file)), labels, language), progress)
    for notice in model.notices:
        _notice(notice)
    _name(model, name)
    return model


def analogy(
    model: str | Model, a: str, b: str, c: str, part: str | None = None, rule: str = "3cosadd", top: int = 10
) -> pd.DataFrame:
    """a is to b as c is to what?"""
    return puzzles.analogy(load(model).space(part), a, b, c, rule, top).reset_index(drop=True)


def odd_one_out(model: str | Model, words: list[str], part: str | None = None) -> pd.DataFrame:
    """The words by their mean cosine with the others, the odd one first."""
    return puzzles.odd_one_out(load(model).space(part), words).reset_index(drop=True)


def evaluate(
    model: str | Model,
    *benchmarks: str | Path,
    part: str | None = None,
    rule: str = "3cosadd",
    progress: Progress = silent,
) -> pd.DataFrame:
    """Scores on catalogue benchmarks or your own files; by default, on all that need no download."""
    check_choice("analogy rule", rule, puzzles.ANALOGY_RULES)
    space = load(model).space(part)
    entries, own = chosen_benchmarks(benchmarks, space.vocabulary.language)
    return _jobs.run(evaluation_task({"": space}, entries, own, rule), progress).drop(columns="model")


def compare(
    first: str | Model, second: str | Model, part: str | None = None, progress: Progress = silent
) -> pd.DataFrame:
    """One row: whether neighbours differ by more than between seeds. It trains each recipe once more to find out."""
    models = {"first": load(first), "second": load(second)}
    if not any(model.parts for model in models.values()):
        models["first"].space(part)  # says so if there is no such part
    found = _jobs.run(comparison_task(*(Chosen(model, part) for model in models.values())), progress)
    differences = recipe_differences(models)
    row = {
        "verdict": found.verdict,
        "overlap": found.overlap,
        "seed_overlap": found.noise_overlap,
        "margin": found.margin,
        "words": len(found.words),
        "differences": "; ".join(f"{name}: {a} → {b}" for name, a, b in differences.itertuples()),
        "changed_most": [] if found.verdict == "no different" else list(found.changed_words(10)["word"]),
    }
    return pd.DataFrame([row])


def say_it_like(model: str | Model, word: str, like: str | Sequence[str], top: int = 10) -> pd.DataFrame:
    """Words that mean much the same, in the style of a source or of a few example words. The model is a cbow-sep."""
    separate = load(model)
    separate.space("style")  # says so if it has none
    table = restyling.say_it_like(separate, _jobs.run(plain_task(separate)).space(), word, like, top)
    return table.rename(columns={"similarity": "meaning"}).reset_index(drop=True)


def align(
    source: str | Model,
    target: str | Model,
    dictionary: str | Path | None = None,
    progress: Progress = silent,
    **how: Any,
) -> pd.DataFrame:
    """Map one model onto another, and score held-out words. `how`: mapping, retrieval, self_learning, seed_pairs."""
    first, second = load(source), load(target)
    corpora = (corpus_of(first), corpus_of(second)) if first.recipe and second.recipe else None
    languages = first.vocabulary.language, second.vocabulary.language
    muse = dictionary == "muse" or None
    task = dictionary_task(languages, corpora, open_file(Path(dictionary)) if dictionary and not muse else None, muse)
    alignment = _jobs.run(alignment_task(first.space(), second.space(), task, Aligning(**how)), progress)
    name, _, unusable = _jobs.run(task)
    if not dictionary or muse:
        _notice(f"This uses {name}.")
    if unusable:
        _notice(
            f"Dictionary lines that are not two words, {len(unusable):,} in all: {listing((repr(line) for line in unusable), 5)}."
        )
    for note in alignment.notes():
        _notice(note)
    return alignment.scores()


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
    progress: Progress = silent,
    **settings: Any,
) -> Result:
    """Re-run a paper's study. The result has `rows`, `summary` and `claims`. Settings are those of `train`.

    For triplets, `model` is the word vectors to average, and `transformer` a Hugging Face name, a folder, or "" for none.
    """
    check_choice("study", name, STUDIES)
    files = [open_file(Path(test)) for test in tests]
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
        options = replace(options, corpus=_jobs.run(named_corpus_task(corpus, reading), progress))
    if target:
        options = replace(options, target=_jobs.run(named_corpus_task(target, Reading(target_language)), progress))
    return _jobs.run(import_module(f"embedviz.studies.{name}").plan(options).task, progress)


def triplets(sentence: str, progress: Progress = silent) -> pd.DataFrame:
    """The sentence under each of the seven transformations. One that does not apply has no sentence, but a reason."""
    check_length(sentence)  # a mistake shows now, not after the download
    _jobs.run(grammar_task(), progress)
    rows = [(name, variant.sentence or None, variant.reason or None) for name, variant in transform(sentence).items()]
    return pd.DataFrame(rows, columns=["transformation", "sentence", "reason"], dtype=object)


def _pretrained(name: str, progress: Progress) -> Pretrained | None:
    try:
        return _jobs.run(transformer_task(name), progress) if name else None
    except downloads.DownloadError as error:
        _notice(f"{error} The other encoders run without it.")
        return None


def _name(model: Model, name: str | None) -> None:
    if name and (moved := names.give_name(name, model.key)):
        _notice(f"The model that was named {name!r} is kept as {moved!r}.")


def _notice(message: str) -> None:
    warnings.warn(message, Notice, stacklevel=3)
