"""Models in the workspace, stored under their recipes' keys, and the task that trains one."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from embedviz.analysis.model import Model, train_model
from embedviz.analysis.space import Sources, Vocabulary
from embedviz.errors import UserError
from embedviz.paths import home
from embedviz.text.corpus import Corpus
from embedviz.text.steps import before_punctuation, check_steps, downloads_for
from embedviz.training.cost import model_bytes, training_memory, training_seconds
from embedviz.training.recipe import Recipe
from embedviz.store import housekeeping
from embedviz.tasks import limits
from embedviz.store import lineage
from embedviz.store import workspace as people
from embedviz.store import items as store
from embedviz.tasks.corpora import (
    CorpusRef,
    corpus_task,
    fetch_for_steps,
    find_corpus,
    has_corpus,
    load_corpus,
    preprocessed_task,
    title_of,
)
from embedviz.jobs.scheduler import Cost, Job, Task
from embedviz.jobs.workers import Reused


def model_task(corpus: CorpusRef, recipe: Recipe) -> Task[Model]:
    check_steps(recipe.steps, corpus.language)
    # Sentences are cut at full stops, so the steps that can drop them are left to train_model.
    early = before_punctuation(recipe.steps) if recipe.algorithm.reads_sentences else recipe.steps

    def run(job: Job[Model]) -> Model:
        if recipe.threads > 1:
            people.owner_only("train on several threads")
        fetch_for_steps(job, recipe.steps)
        text = job.need(preprocessed_task(corpus, early)).without_text()
        lane = "cores" if downloads_for(set(recipe.steps) - set(early)) else "anywhere"
        if (model := _whole_model(recipe.key)) is None:
            limits.admit(job, training_cost(text, recipe))
            model = job.compute(train_model, Reused(f"{corpus.key} {early}", text), recipe, corpus.title, lane=lane)
        # A text that was cleaned away meanwhile is made again, and one that was deleted ends the job.
        job.need(corpus_task(corpus))
        return keep_model(model)

    def stored() -> Model | None:
        return _whole_model(recipe.key) if has_corpus(corpus.key) or corpus.make is None else None

    title = f"{recipe.algorithm.title} on {corpus.title}"
    return Task(f"model {recipe.key}", title, run, stored)


def training_cost(text: Corpus, recipe: Recipe) -> Cost:
    disk = model_bytes(text, recipe)
    return Cost(training_seconds(len(text.tokens), recipe) + disk / 1e8, training_memory(text, recipe), disk)


def keep_model(model: Model) -> Model:
    if _whole_model(model.key) is None:
        with store.lock():
            if model.recipe and not has_corpus(model.recipe.corpus):
                raise UserError("The corpus was deleted while the model was training.")
            delete_model(model.key)
            _save(model)
        housekeeping.trim_in_background()
    return load_model(model.key)


def _whole_model(key: str) -> Model | None:
    return store.if_whole(load_model, key)


def mark_prepared(key: str) -> None:
    """A model that a visitor happened to ask for first becomes the owner's, so that it outlasts the visitors."""
    if (record := model_record(key))["owner"] != people.OWNER:
        store.write_json(_folder(key) / "model.json", record | {"owner": people.OWNER})


def training_text(model: Model) -> Corpus | None:
    """The corpus as the model read it, if the workspace still has it."""
    recipe = model.recipe
    return load_corpus(recipe.corpus, recipe.steps) if recipe and has_corpus(recipe.corpus) else None


def corpus_of(model: Model) -> CorpusRef:
    if model.recipe is None:
        raise UserError("These vectors were imported, so there is no corpus behind them.")
    language = model.vocabulary.language
    return find_corpus(model.recipe.corpus) or CorpusRef(model.recipe.corpus, model.origin, language, 0)


def has_model(key: str) -> bool:
    return _folder(key).exists()


def _save(model: Model) -> None:
    vocabulary, sources = model.vocabulary, model.vocabulary.sources
    record = {
        "recipe": asdict(model.recipe) if model.recipe else None,
        "origin": model.origin,
        "language": vocabulary.language,
        "words": len(vocabulary),
        "dim": model.vectors.shape[1],
        "sources": sources.names if sources else None,
        "losses": model.losses,
        "seconds": model.seconds,
        "has_buckets": model.buckets is not None,
        "notices": model.notices,
        "uploads": sorted(lineage.uploads_behind(model.recipe.corpus)) if model.recipe else [],
    }
    files = {
        "model": store.stamped(record),
        "words": vocabulary.words,
        "vectors": model.vectors,
        "buckets": model.buckets,
        "counts": vocabulary.counts,
        "columns": vocabulary.columns,
        "rare_words": vocabulary.rare_counts(),
        "top_sources": sources.top if sources else None,
        "source_shares": sources.share if sources else None,
    }
    store.write_item(_folder(model.key), files)


def model_record(key: str) -> dict[str, Any]:
    """Its origin is the title by which this person knows the text, never someone else's file name."""
    with store.reading(f"model {key}"):
        record = store.read_record(_folder(key) / "model.json")
        if record["owner"] != people.current():
            if not record["recipe"]:
                record["origin"] = "Imported vectors"
            elif lineage.uploads_behind(key):
                record["origin"] = title_of(record["recipe"]["corpus"])
        return record


def load_model(key: str) -> Model:
    return _load(_folder(key), model_record(key)["origin"])


def delete_model(key: str) -> None:
    if has_model(key):
        store.forget_loaded()
        store.remove(_folder(key))
    store.remove(derived_folder(key))


def derived_folder(key: str) -> Path:
    """For what is computed from a model and goes with it: its maps and its scores."""
    return home() / "cache" / "derived" / key


def _folder(key: str) -> Path:
    return home() / "models" / key


@store.kept_in_memory(32)
def _load(folder: Path, origin: str) -> Model:
    with store.reading(f"model {folder.name}"):
        record = store.read_record(folder / "model.json")
        recipe = Recipe(**record["recipe"]) if record["recipe"] else None
        sources = record["sources"] and Sources(
            record["sources"],
            store.read_array(folder / "top_sources.npy"),
            store.read_array(folder / "source_shares.npy"),
        )
        vocabulary = Vocabulary(
            store.read_json(folder / "words.json"),
            store.read_array(folder / "counts.npy") if recipe else None,
            sources,
            record["language"],
            recipe.steps if recipe else (),
            rare_counts=partial(_rare_counts, folder, recipe, record["words"]),
            columns=store.read_json(folder / "columns.json"),
        )
        vectors = store.read_array(folder / "vectors.npy")
        if len(vectors) != len(vocabulary):
            raise ValueError("its words and vectors differ in number")
        details = {name: record[name] for name in ("losses", "seconds", "notices")}
        buckets = store.read_array(folder / "buckets.npy") if record["has_buckets"] else None
        return Model(folder.name, vocabulary, vectors, recipe, origin, buckets=buckets, **details)


def _rare_counts(folder: Path, recipe: Recipe | None, known: int) -> dict[str, int]:
    """From the model's file, or from its text if that file is damaged."""
    counts = store.if_whole(store.read_json, folder / "rare_words.json")
    if counts is None and recipe:
        corpus = load_corpus(recipe.corpus, recipe.steps)
        return dict(zip(corpus.words[known:], corpus.counts[known:].tolist(), strict=True))
    return counts or {}
