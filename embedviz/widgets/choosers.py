"""Choosing models and corpora, and waiting for the models that are examples or came by a link."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from embedviz.analysis.model import Model
from embedviz.api.inputs import corpus_choices, model_in_address
from embedviz.api.session import Session
from embedviz.errors import UserError
from embedviz.settings import settings_of
from embedviz.store import names
from embedviz.studies.options import FEWEST_SEEDS, MOST_SEEDS, Options
from embedviz.tasks.examples import EXAMPLES
from embedviz.tasks.links import link_text, read_link
from embedviz.tasks.training import Training
from embedviz.widgets import controls
from embedviz.widgets.address import change_view, current_view


def model_methods(session: Session) -> dict[str, str]:
    """By name: the examples, whether trained yet or not, then the person's models, newest first, then a link's."""
    records = names.model_records(session.workspace)
    stored = {record["name"]: record["method"] for record in records if record["method"] != "damaged"}
    linked = {name: training.recipe.method for name, training in _linked(session).items()}
    return {name: settings["method"] for name, settings in EXAMPLES.items()} | stored | linked


def model_box(session: Session, method: str | None = None, **options: Any) -> str:
    """The name in the view's field `model`. It opens on the first example that has the method."""
    choices = [name for name, its in model_methods(session).items() if method in (None, its)]
    return controls.select_box("Model", "model", choices, **options)


def chosen_models(session: Session, chosen: Sequence[str], field: str = "model") -> list[Model]:
    """The models that a field of the view names. The page waits for any that must be trained first."""
    workspace, linked, models = session.workspace, _linked(session), []
    for name in chosen:
        if name in linked and names.model_keys(workspace).get(name) != linked[name].key:
            _adopt(session, name, session.result(linked[name]), field)
        models.append(model := model_in_address(session, name))
        if name in EXAMPLES and names.model_keys(workspace).get(name) != model.key:
            names.give_name(workspace, name, model.key)
    own = {name: model for name, model in zip(chosen, models, strict=True) if name not in EXAMPLES}
    change_view(recipe=tuple(text for name, model in own.items() if (text := link_text(name, model.recipe))))
    return models


def corpus_box(
    session: Session, default: str, field: str = "corpus", label: str = "Corpus", language: str | None = None
) -> str:
    """Any corpus of the catalogue, or one that was uploaded on the Train page. `default` is a catalogue name."""
    choices = corpus_choices(session)
    titles = {name: corpus.title for name, corpus in choices.items() if language in (None, corpus.language)}
    tip = "To use your own text, upload it on the Train page first."
    return controls.select_box(label, field, titles, default, help=tip, width=260)


def seeds_box() -> None:
    setting = settings_of(Options)["seeds"].setting
    controls.number_box(setting.label, "seeds", FEWEST_SEEDS, MOST_SEEDS, help=setting.help, width=140)


def _linked(session: Session) -> dict[str, Training]:
    """The models whose recipes the address holds, by name."""
    linked = {}
    for text in current_view().recipe:
        try:
            link = read_link(text)
        except UserError as error:
            session.notice(str(error))
        else:
            linked[link.name] = link.training
    return linked


def _adopt(session: Session, name: str, model: Model, field: str) -> None:
    """Names a link's model. If another model has that name, this one is numbered, and the view follows it."""
    final = names.free_name(session.workspace, name, model.key)
    if final not in names.model_keys(session.workspace):
        names.give_name(session.workspace, final, model.key, numbered_from=name)
    if final != name:
        labels = {name: final} | {f"{name} ({part})": f"{final} ({part})" for part in model.parts}
        value = getattr(current_view(), field)
        value = tuple(labels.get(each, each) for each in value) if isinstance(value, tuple) else final
        others = tuple(text for text in current_view().recipe if not text.endswith(f"~name.{name}"))
        change_view(**{field: value}, recipe=others)
        st.rerun()
