"""Models in the workspace, each stored under its recipe's key."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from embedviz.analysis.model import Model
from embedviz.analysis.space import Sources, Vocabulary
from embedviz.errors import UserError
from embedviz.store import housekeeping, items, lineage
from embedviz.store.corpora import has_corpus, load_corpus, title_of
from embedviz.store.workspace import OWNER, Workspace
from embedviz.text.corpus import Corpus
from embedviz.training.recipe import Recipe


def has_model(workspace: Workspace, key: str) -> bool:
    return _folder(workspace, key).exists()


def model_record(workspace: Workspace, key: str) -> dict[str, Any]:
    """Its origin is the title by which this person knows the text, never someone else's file name."""
    with items.reading(f"model {key}"):
        record = items.read_record(_folder(workspace, key) / "model.json")
        if record["owner"] != workspace.person:
            if not record["recipe"]:
                record["origin"] = "Imported vectors"
            elif lineage.uploads_behind(workspace, key):
                record["origin"] = title_of(workspace, record["recipe"]["corpus"])
        return record


def load_model(workspace: Workspace, key: str) -> Model:
    origin = model_record(workspace, key)["origin"]
    return _load(workspace.seen_by(OWNER), key, origin)  # one copy in memory serves all who know it by that origin


def whole_model(workspace: Workspace, key: str) -> Model | None:
    """None if it is missing or damaged."""
    return items.if_whole(load_model, workspace, key)


def training_text(workspace: Workspace, model: Model) -> Corpus | None:
    """The corpus as the model read it, if the workspace still has it."""
    if model.recipe is None or not has_corpus(workspace, model.recipe.corpus):
        return None
    return load_corpus(workspace, model.recipe.corpus, model.recipe.steps)


def keep_model(workspace: Workspace, model: Model) -> Model:
    """Stores a model, unless a whole copy is there, and returns the stored one."""
    if whole_model(workspace, model.key) is None:
        with items.lock(workspace):
            if model.recipe and not has_corpus(workspace, model.recipe.corpus):
                raise UserError("The corpus was deleted while the model was training.")
            delete_model(workspace, model.key)
            _save(workspace, model)
        housekeeping.trim_in_background(workspace)
    return load_model(workspace, model.key)


def mark_prepared(workspace: Workspace, key: str) -> None:
    """A model that a visitor happened to ask for first becomes the owner's, so that it outlasts the visitors."""
    if (record := model_record(workspace, key))["owner"] != OWNER:
        items.write_json(_folder(workspace, key) / "model.json", record | {"owner": OWNER})


def delete_model(workspace: Workspace, key: str) -> None:
    """With its maps and scores."""
    if has_model(workspace, key):
        items.forget_loaded()
        items.remove(_folder(workspace, key))
        lineage.erase_results_of(workspace, key)


def _folder(workspace: Workspace, key: str) -> Path:
    return workspace.home / "models" / key


def _save(workspace: Workspace, model: Model) -> None:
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
        "uploads": sorted(lineage.uploads_behind(workspace, model.recipe.corpus)) if model.recipe else [],
    }
    files = {
        "model": items.stamped(workspace, record),
        "words": vocabulary.words,
        "vectors": model.vectors,
        "buckets": model.buckets,
        "counts": vocabulary.counts,
        "columns": vocabulary.columns,
        "rare_words": vocabulary.rare_counts(),
        "top_sources": sources.top if sources else None,
        "source_shares": sources.share if sources else None,
    }
    items.write_item(workspace, _folder(workspace, model.key), files)


@items.kept_in_memory(32)
def _load(workspace: Workspace, key: str, origin: str) -> Model:
    folder = _folder(workspace, key)
    with items.reading(f"model {key}"):
        record = items.read_record(folder / "model.json")
        recipe = Recipe(**record["recipe"]) if record["recipe"] else None
        sources = record["sources"] and Sources(
            record["sources"],
            items.read_array(folder / "top_sources.npy"),
            items.read_array(folder / "source_shares.npy"),
        )
        vocabulary = Vocabulary(
            items.read_json(folder / "words.json"),
            items.read_array(folder / "counts.npy") if recipe else None,
            sources,
            record["language"],
            recipe.steps if recipe else (),
            rare_counts=partial(_rare_counts, workspace, folder, recipe, record["words"]),
            columns=items.read_json(folder / "columns.json"),
        )
        vectors = items.read_array(folder / "vectors.npy")
        if len(vectors) != len(vocabulary):
            raise ValueError("its words and vectors differ in number")
        details = {name: record[name] for name in ("losses", "seconds", "notices")}
        buckets = items.read_array(folder / "buckets.npy") if record["has_buckets"] else None
        return Model(key, vocabulary, vectors, recipe, origin, buckets=buckets, **details)


def _rare_counts(workspace: Workspace, folder: Path, recipe: Recipe | None, known: int) -> dict[str, int]:
    """From the model's file, or from its text if that file is damaged."""
    counts = items.if_whole(items.read_json, folder / "rare_words.json")
    if counts is None and recipe:
        corpus = load_corpus(workspace, recipe.corpus, recipe.steps)
        return dict(zip(corpus.words[known:], corpus.counts[known:].tolist(), strict=True))
    return counts or {}
