"""A named recipe as a short text for a link, from which any installation can train the same model."""

from dataclasses import asdict
from typing import Any, NamedTuple

from embedviz.catalogue.datasets import corpus_entry, datasets
from embedviz.errors import UserError
from embedviz.settings import settings_of
from embedviz.store.names import checked_name
from embedviz.tasks.corpora import CatalogueCorpus
from embedviz.tasks.training import Training
from embedviz.training.recipe import Recipe
from embedviz.training.settings import Settings

_NAME = "~name."  # last, since a name can hold anything


class Linked(NamedTuple):
    name: str
    training: Training


def link_text(name: str, recipe: Recipe | None) -> str | None:
    """None unless the corpus is the catalogue's. Every setting is spelled out, since defaults may change."""
    if recipe is None or (entry := corpus_entry(recipe.corpus)) is None:
        return None
    used = {"method", *settings_of(Settings)}.difference(recipe.idle_settings)
    settings = {key: value for key, value in asdict(recipe).items() if key in used}
    return entry.name + "".join(f"~{key}.{_written(value)}" for key, value in settings.items()) + _NAME + name


def read_link(text: str) -> Linked:
    body, _, name = text.partition(_NAME)
    corpus_name, *fields = body.split("~")
    try:
        (entry,) = (entry for entry in datasets("corpus") if entry.name == corpus_name)
        settings = {key: _read(key, value) for key, value in (field.split(".", 1) for field in fields)}
        return Linked(checked_name(name), Training.of(CatalogueCorpus(entry), **settings))
    except (KeyError, ValueError, UserError) as error:
        raise UserError(
            "The link's recipe cannot be read. It may have been cut short, or made by a newer embedviz."
        ) from error


def _written(value: Any) -> str:
    return (
        "-".join(map(str, value)) if isinstance(value, tuple) else str(int(value) if isinstance(value, bool) else value)
    )


def _read(key: str, text: str) -> Any:
    if key == "method":
        return text
    field = settings_of(Settings)[key]
    if field.many:
        return text.split("-")
    return int(text) if field.type is bool else text
