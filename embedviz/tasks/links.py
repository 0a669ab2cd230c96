"""A named recipe as a short text for a link, from which any installation can train the same model."""

from dataclasses import asdict
from typing import Any, NamedTuple

from embedviz.catalogue.datasets import corpus_entry, datasets
from embedviz.errors import UserError, check_choice
from embedviz.settings import settings_of
from embedviz.store.names import checked_name
from embedviz.tasks.corpora import CatalogueCorpus
from embedviz.tasks.training import Training
from embedviz.training.methods import method_field
from embedviz.training.recipe import Recipe, trainer_version
from embedviz.training.settings import Settings

_NAME = "~name."  # last, since a name can hold anything
_BOOLEANS = {"0": False, "1": True}


class Linked(NamedTuple):
    name: str
    training: Training


def link_text(name: str, recipe: Recipe | None) -> str | None:
    """None unless the corpus is the catalogue's. Every setting is spelled out, since defaults may change."""
    if recipe is None or (entry := corpus_entry(recipe.corpus)) is None:
        return None
    if recipe.trainer != trainer_version(recipe.steps):  # its link would train another model, and swap that in
        return None
    used = {"method", *settings_of(Settings)}.difference(recipe.idle_settings)
    settings = [setting_text(key, value) for key, value in asdict(recipe).items() if key in used]
    return "~".join([entry.name, *settings]) + _NAME + name


def read_link(text: str) -> Linked:
    body, _, name = text.partition(_NAME)
    corpus_name, *fields = body.split("~")
    try:
        (entry,) = (entry for entry in datasets("corpus") if entry.name == corpus_name)
        settings = dict(map(read_setting, fields))
        return Linked(checked_name(name), Training.of(CatalogueCorpus(entry), **settings))
    except (ValueError, UserError) as error:
        raise UserError(
            "The link's recipe cannot be read. It may have been cut short, or made by a newer embedviz."
        ) from error


def setting_text(name: str, value: Any) -> str:
    """Such as "dim.50", "in_order.1" or "steps.punctuation-stem"."""
    if isinstance(value, tuple):
        return f"{name}.{'-'.join(map(str, value))}"
    return f"{name}.{int(value) if isinstance(value, bool) else value}"


def read_setting(text: str) -> tuple[str, Any]:
    """The name and the checked value that `setting_text` wrote."""
    name, _, value = text.partition(".")
    if name == "method":
        return name, method_field().check(value)
    check_choice("setting", name, settings_of(Settings))
    field = settings_of(Settings)[name]
    if field.many:
        return name, field.check([item for item in value.split("-") if item])
    return name, field.check(_BOOLEANS.get(value, value) if field.type is bool else value)
