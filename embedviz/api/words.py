"""What can be asked of a model, or of two."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from embedviz.analysis import puzzles
from embedviz.papers.style import restyling
from embedviz.analysis.alignment import Aligning
from embedviz.analysis.comparison import recipe_differences
from embedviz.analysis.model import Model
from embedviz.analysis.projection import check_map
from embedviz.api.common import jobs, notice
from embedviz.api.models import load
from embedviz.api.inputs import Columns, choices, open_table
from embedviz.files.benchmarks import benchmark_table
from embedviz.files.dictionaries import dictionary_table
from embedviz.errors import check_choice, listing
from embedviz.progress import Progress, silent
from embedviz.tasks.alignment import alignment_task, dictionary_task
from embedviz.tasks.comparison import Chosen, chosen_benchmarks, comparison_task, evaluation_task, no_verdict_reason
from embedviz.tasks.maps import DEFAULT_MAP_WORDS, commonest, map_task
from embedviz.store.models import corpus_of

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


def neighbors(model: str | Model, word: str, part: str | None = None, top: int = 10) -> pd.DataFrame:
    """The nearest words by cosine. `part` is "style" or "meaning" (the default) for a cbow-sep model."""
    return load(model).neighbors(word, part, top).reset_index(drop=True)


def analogy(
    model: str | Model, a: str, b: str, c: str, part: str | None = None, rule: str = "3cosadd", top: int = 10
) -> pd.DataFrame:
    """a is to b as c is to what?"""
    return puzzles.analogy(load(model).space(part), a, b, c, rule, top).reset_index(drop=True)


def odd_one_out(model: str | Model, words: list[str], part: str | None = None) -> pd.DataFrame:
    """The words by their mean cosine with the others, the odd one first."""
    return puzzles.odd_one_out(load(model).space(part), words).reset_index(drop=True)


def say_it_like(model: str | Model, word: str, like: str | Sequence[str], top: int = 10) -> pd.DataFrame:
    """Words that mean much the same, in the style of a source or of a few example words. The model is a cbow-sep."""
    from embedviz.papers.style.study import plain_task

    separate = load(model)
    separate.space("style")  # says so if it has none
    table = restyling.say_it_like(separate, jobs.run(plain_task(separate)).space(), word, like, top)
    return table.rename(columns={"similarity": "meaning"}).reset_index(drop=True)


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
    layout = jobs.run(map_task(space, rows, projection, dimensions), progress)
    return space.describe(rows, **dict(zip("xyz", layout.points.T, strict=False)))


def map(model: str | Model, words: int = DEFAULT_MAP_WORDS, part: str | None = None, **options: Any) -> "Figure":
    """`map_table` as a figure."""
    from embedviz.figures.word_map import map_figure

    return map_figure(map_table(model, words, part, **options))


def evaluate(
    model: str | Model,
    *benchmarks: str | Path,
    part: str | None = None,
    rule: str = "3cosadd",
    header: bool | None = None,
    columns: Columns | None = None,
    progress: Progress = silent,
) -> pd.DataFrame:
    """Scores on catalogue benchmarks or your own files; by default, on all that need no download."""
    check_choice("analogy rule", rule, puzzles.ANALOGY_RULES)
    space = load(model).space(part)
    language, chosen = space.vocabulary.language, choices(header, columns)
    entries, own = chosen_benchmarks(
        benchmarks, language, lambda path: open_table(path, benchmark_table, language, chosen)
    )
    return jobs.run(evaluation_task({"": space}, entries, own, rule), progress).drop(columns="model")


def compare(
    first: str | Model, second: str | Model, part: str | None = None, progress: Progress = silent
) -> pd.DataFrame:
    """One row: whether neighbours differ by more than between seeds. It trains each recipe once more to find out.

    Seeds cannot judge models of different texts, or imported vectors. For those the verdict is "noise unknown", no
    words are listed, and `reason` and a Notice say why.
    """
    models = {"first": load(first), "second": load(second)}
    if not any(model.parts for model in models.values()):
        models["first"].space(part)  # says so if there is no such part
    found = jobs.run(comparison_task(*(Chosen(model, part) for model in models.values())), progress)
    if reason := no_verdict_reason(*models.values()):
        notice(f"No verdict. {reason}")
    differences = recipe_differences(models)
    row = {
        "verdict": found.verdict,
        "overlap": found.overlap,
        "seed_overlap": found.noise_overlap,
        "margin": found.margin,
        "words": len(found.words),
        "differences": "; ".join(f"{name}: {a} → {b}" for name, a, b in differences.itertuples()),
        "changed_most": found.changed_words(10) if found.verdict == "different" else [],
        "reason": reason,
    }
    return pd.DataFrame([row])


def align(
    source: str | Model,
    target: str | Model,
    dictionary: str | Path | None = None,
    progress: Progress = silent,
    *,
    header: bool | None = None,
    columns: Columns | None = None,
    **how: Any,
) -> pd.DataFrame:
    """Map one model onto another, and score held-out words. `how`: mapping, retrieval, self_learning, seed_pairs."""
    first, second = load(source), load(target)
    corpora = (corpus_of(first), corpus_of(second)) if first.recipe and second.recipe else None
    languages = first.vocabulary.language, second.vocabulary.language
    muse = dictionary == "muse" or None
    chosen = choices(header, columns)
    file = open_table(dictionary, dictionary_table, languages[1], chosen) if dictionary and not muse else None
    task = dictionary_task(languages, corpora, file, muse)
    alignment = jobs.run(alignment_task(first.space(), second.space(), task, Aligning(**how)), progress)
    name, _, unusable = jobs.run(task)
    if not dictionary or muse:
        notice(f"This uses {name}.")
    if unusable:
        notice(
            f"Dictionary lines that are not two words, {len(unusable):,} in all: {listing((repr(line) for line in unusable), 5)}."
        )
    for note in alignment.notes():
        notice(note)
    return alignment.scores()
