"""The Cross-lingual page's panels."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
import streamlit as st
from plotly.graph_objects import Figure

from embedviz.analysis.alignment import MAPPINGS, RETRIEVALS, Aligning, Alignment
from embedviz.analysis.projection import project
from embedviz.analysis.space import Space
from embedviz.analysis.vectors import widened
from embedviz.api.code import study_code
from embedviz.errors import listing
from embedviz.files.dictionaries import Dictionary, dictionary_table
from embedviz.files.user_file import UserFile
from embedviz.jobs.scheduler import Task, together
from embedviz.languages import LANGUAGES
from embedviz.palette import CATEGORIES, language_color
from embedviz.papers.crosslingual import study as crosslingual
from embedviz.papers.crosslingual.figures import heat_map, pairs_figure
from embedviz.papers.crosslingual.trials import side
from embedviz.server.startup import jobs
from embedviz.store.models import corpus_of, model_task
from embedviz.studies.chart import study_figure
from embedviz.studies.study import Options, Study
from embedviz.tasks.alignment import alignment_task, dictionary_task
from embedviz.tasks.corpora import CorpusRef
from embedviz.widgets.choosers import chosen_models, model_methods
from embedviz.widgets.layout import chart
from embedviz.widgets.networks import can_train, one_file
from embedviz.widgets.saving import show_table
from embedviz.widgets.study_panel import corpus_box, seeds_box, study_panel, test_files
from embedviz.widgets.text import plain
from embedviz.widgets.waiting import require
from embedviz.widgets.words import WordColumn, word_columns

_PAIRS_SHOWN = 11


class Choices(NamedTuple):
    source: CorpusRef
    target: CorpusRef
    files: list[UserFile]
    how: Aligning


class Aligned(NamedTuple):
    source: Space
    target: Space
    dictionary: Dictionary
    alignment: Alignment


def language_box() -> str:
    titles = {code: LANGUAGES[code].name for code in crosslingual.TARGETS}
    return st.selectbox(
        "English to", titles, format_func=titles.__getitem__, key="into", bind="query-params", width=140
    )


def choices_form(language: str) -> Choices:
    with st.container(horizontal=True):
        source = corpus_box("crosslingual", crosslingual.bible("en"), "Source corpus")
        target = corpus_box(f"crosslingual {language}", crosslingual.bible(language), "Target corpus")
    files = test_files(
        "crosslingual",
        "Your own dictionary: a word and its translation on each line",
        dictionary_table,
        target.language,
    )
    with st.container(horizontal=True):
        mapping = st.selectbox(
            "Map", MAPPINGS, format_func=MAPPINGS.__getitem__, key="mapping", bind="query-params", width=260
        )
        tip = "CSLS marks down hubs: words that are near to everything."
        retrieval = st.selectbox(
            "Retrieval",
            RETRIEVALS,
            format_func=RETRIEVALS.__getitem__,
            help=tip,
            key="retrieval",
            bind="query-params",
            width=120,
        )
        seed_pairs = st.number_input(
            "Fit on",
            1,
            None,
            None,
            placeholder="All words",
            help="Use only this many dictionary words.",
            key="seed_pairs",
            bind="query-params",
            width=130,
        )
    tip = "Adds the words that are each other's best match to the dictionary, and fits again."
    learning = st.toggle("Self-learning", help=tip, key="self_learning", bind="query-params")
    return Choices(source, target, files, Aligning(mapping, retrieval, learning, seed_pairs and int(seed_pairs)))


def own_models_box() -> list[str]:
    tip = "The source, then the target. They take the place of the corpora above."
    return st.multiselect(
        "Or two of your models",
        model_methods(),
        max_selections=2,
        help=tip,
        key="aligned_models",
        bind="query-params",
    )


def aligned(choices: Choices, names: list[str], window: int) -> Aligned:
    corpora: tuple[CorpusRef, CorpusRef] | None = (choices.source, choices.target)
    if len(names) == 2:
        first, second = chosen_models(*names)
        corpora = (corpus_of(first), corpus_of(second)) if first.recipe and second.recipe else None
    else:
        tasks = [model_task(*side(Options(), corpus, window, 1, bool(n))) for n, corpus in enumerate(choices[:2])]
        first, second = require(together(tasks, f"{choices.source.title} and {choices.target.title}, trained apart"))
    dictionary = dictionary_task(
        (first.vocabulary.language, second.vocabulary.language), corpora, next(iter(choices.files), None)
    )
    alignment = require(alignment_task(first.space(), second.space(), dictionary, choices.how))
    return Aligned(first.space(), second.space(), _dictionary_summary(dictionary.key, dictionary), alignment)


@st.cache_resource(max_entries=8, show_spinner=False)
def _dictionary_summary(key: str, _task: Task[Dictionary]) -> Dictionary:
    return jobs.run(_task)._replace(pairs=[])


def held_out_words(done: Aligned, count: int, right: bool | None = None) -> list[str]:
    """Spread over the frequent ones: all of them, or those that are translated right, or wrong."""
    rows = [
        row for row, rank in zip(done.alignment.tested, done.alignment.ranks, strict=True) if right in (None, rank == 1)
    ]
    words = [
        word
        for row in rows[len(rows) // 12 : len(rows) // 3 + count]
        if len((word := done.source.words[row]).encode()) > 3
    ]
    return words[:: max(len(words) // count, 1)][:count]


def translation(done: Aligned, word: str) -> None:
    source, target, dictionary, alignment = done
    row = source.vocabulary.find(word)
    held_out = dict(zip(alignment.tested, alignment.answers, strict=True))
    listed = held_out.get(row) or [answer for each, answer in alignment.training if each == row]
    table = alignment.translations(source, target, word, 8)
    table["tag"] = np.where(table.index.isin(listed), "✓ in the dictionary", "")
    note = (
        "The map never saw this word."
        if row in held_out
        else "The map was fitted on this word."
        if listed
        else "It is not in the dictionary."
    )
    colors = [language_color(space.vocabulary.language) for space in (source, target)]
    colors[1] = CATEGORIES[0] if colors[0] == colors[1] else colors[1]
    left, *maps = st.columns([3, 4, 4], gap="medium")
    with left:
        word_columns([WordColumn(f"“{word}” translated", note, colors[1], table)], "translations", clickable=False)
        scores = {name: sample.score for name, sample in alignment.samples().items()}
        st.markdown(
            f"**MRR {scores['mrr']:.2f}** (chance {alignment.chance:.3f}). Right first {scores['p@1']:.0%}, in five "
            f"{scores['p@5']:.0%}, in ten {scores['p@10']:.0%}.",
            help="Mean reciprocal rank: 1 if a right translation comes first among all target words, 1/2 if second, and so on.",
        )
    pairs = [
        (row, (listed or table.index)[0]),
        *(
            (each, held_out[each][0])
            for each in source.vocabulary.rows(held_out_words(done, _PAIRS_SHOWN))
            if each != row and each in held_out
        ),
    ]
    rows, answers = np.array(pairs).T
    words = [each for a, b in pairs for each in (source.words[a], target.words[b])]
    views = {"Before: trained apart": source.centred[rows], "After the map": alignment.mapped(source, rows)}
    for column, (title, vectors) in zip(maps, views.items(), strict=True):
        points = project(
            np.stack(widened(vectors, target.centred[answers]), axis=1).reshape(len(words), -1), "pca"
        ).points
        with column:
            st.markdown(
                f"**{title}**", help="A PCA of these words. Lines join held-out words to their listed translations."
            )
            chart(
                pairs_figure(
                    pd.DataFrame({"word": words, "x": points[:, 0], "y": points[:, 1]}), (colors[0], colors[1])
                ),
                title,
            )
    st.caption(
        f"Fitted on {len(alignment.training):,} pairs from {plain(dictionary.name)}, and scored on {len(alignment.tested):,} "
        f"held-out words among {len(target):,}. The models cover {alignment.coverage:.0%} of its words. One seed."
    )
    for line in alignment.notes():
        st.info(line)
    if dictionary.unusable:
        st.warning(
            f"{len(dictionary.unusable):,} dictionary lines are not two words: {plain(listing(map(repr, dictionary.unusable), 5))}"
        )
    st.subheader("The worst misses", anchor=False)
    titles = {
        "word": "Word",
        "listed": "The dictionary says",
        "guess": "First guess",
        "rank": "Rank of the listed word",
    }
    show_table(alignment.misses(source, target).rename(columns=titles), "misses")


def measure() -> None:
    experiments = {name: title for name, (title, _) in crosslingual.EXPERIMENTS.items()}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox(
            "Experiment",
            experiments,
            format_func=experiments.__getitem__,
            key="experiment",
            bind="query-params",
            width=330,
        )
        language = crosslingual.TARGETS[0] if name in ("languages", "parsing") else language_box()
        with st.popover("Settings", icon=":material/tune:"):
            source, target, files, how = choices_form(language)
            options = Options(seeds=seeds_box("crosslingual"), experiment=name, aligning=how)
            if name == "parsing":
                options.settings["treebank"] = one_file("Your own English treebank to train on (CoNLL-U)")
                options.settings["test_treebank"] = one_file(
                    "Your own test treebank, in the target's language (CoNLL-U)"
                )
    if name == "parsing" and not can_train():
        return
    usual = (source, target, files) == (crosslingual.bible("en"), crosslingual.bible(language), [])
    if name != "languages" and not (name == "parsing" and usual):  # those two take every language
        options = replace(options, corpus=source, target=target, tests=files)
    study_panel(
        crosslingual.plan(options),
        study_code("crosslingual", options),
        _grid_figure if name == "grid" else study_figure,
    )


def _grid_figure(study: Study, summary: pd.DataFrame) -> Figure:
    conditions = summary["condition"].map(study.conditions)
    cells = summary.assign(
        source=[each.x for each in conditions], target=[int(each.series.split()[-1]) for each in conditions]
    )
    return heat_map(cells.pivot(index="target", columns="source", values="estimate"), "Source window", "Target window")
