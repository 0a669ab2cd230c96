"""Making models to compare with: one setting changed, or two sources of the corpus."""

from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from embedviz.api.inputs import settings_in_address
from embedviz.api.session import Session
from embedviz.errors import UserError
from embedviz.server.compare.chooser import name_and_part, space_options
from embedviz.server.compare.view import Compared, CompareView
from embedviz.tasks.subsets import RandomSample, source_sizes
from embedviz.tasks.training import Training, training_of
from embedviz.training.recipe import changed, make_recipe
from embedviz.widgets import controls
from embedviz.widgets.address import change_view
from embedviz.widgets.new_models import models_arrived, start_model
from embedviz.widgets.settings import FIELDS, LABELS, changeable_settings, setting_input

_IS_OPEN = "maker_open"


def watch_second_model(session: Session, view: CompareView) -> None:
    """A changed model joins the first, and models of two sources replace it. Call this before `maker_popover`."""
    if not view.making or not models_arrived(session, view.making, "making"):
        return
    first = view.models[:1]
    part = name_and_part(session, first[0])[1] if first else None
    offered = space_options(session)
    made = [name if name in offered else f"{name} ({part or 'meaning'})" for name in view.making]
    st.session_state[_IS_OPEN] = False
    models = tuple(dict.fromkeys([*first, *made] if len(made) == 1 else made))
    change_view(models=models, against=None, change=None, settings=(), sources=None)
    st.rerun()


def maker_popover(disabled: bool) -> DeltaGenerator:
    return st.popover("Make a second model", icon=":material/add:", disabled=disabled, key=_IS_OPEN, on_change="rerun")


def second_model_form(session: Session, view: CompareView, compared: Compared) -> None:
    label, first = next(iter(compared.items()))
    if first.model.recipe is None:
        st.caption("The first model was imported, so it has no recipe to change.")
        return
    base = training_of(session.workspace, first.model)
    corpus = base.corpus.stored(session.workspace)
    sizes = {source: size for source, size in source_sizes(corpus).items() if size} if corpus else {}
    changes = {setting: LABELS[setting] for setting in changeable_settings(base.recipe)}
    if len(sizes) > 1:
        changes["source"] = "The source of the text"
    setting = controls.select_box("Change", "change", changes)
    if setting not in changes:
        raise UserError(f"The first model has no “{setting[:60]}” to change. Choose something else.")
    trainings = _two_sources(base, sizes) if setting == "source" else _one_change(session, view, base, setting)
    if st.button("Train and compare", type="primary"):
        name = name_and_part(session, label)[0][:50]
        started = [start_model(session, task, f"{name}, {change}") for change, task in trainings.items()]
        change_view(making=tuple(started))
        st.rerun()


def another_value(setting: str, value: Any) -> Any:
    """A different value to offer first."""
    match setting:
        case "window":
            return 10 if value < 5 else 1
        case _ if choices := FIELDS[setting].setting.choices:
            return next(choice for choice in choices if choice != value)
        case _ if isinstance(value, bool):
            return not value
        case "word_ngrams":
            return 2 if value == 1 else 1
        case "steps":
            return ()
        case "learning_rate":
            return value / 2
        case "subsample":
            return min(value * 10, 1) or 1e-4
    larger = value + 1 if setting == "seed" else max(2 * value, 1)
    limits = FIELDS[setting].setting.limits
    return value // 2 if limits and larger > limits[1] else larger


def _one_change(session: Session, view: CompareView, base: Training, setting: str) -> dict[str, Training]:
    """The training, by the words that its name ends in."""
    offered = another_value(setting, getattr(base.recipe, setting))
    value = settings_in_address(session, view.settings).get(setting, offered)
    setting_input(setting, value)
    shown = (",".join(value) or "none") if isinstance(value, tuple) else value
    return {f"{LABELS[setting].lower()} {shown}": base.changed(**{setting: value})}


def _two_sources(base: Training, sizes: dict[str, int]) -> dict[str, Training]:
    """A training for each source, on samples of one size."""
    sources = controls.multi_select("Two sources", "sources", list(sizes), tuple(sizes)[:2])
    if len(set(sources)) != 2 or not set(sources) <= set(sizes):
        raise UserError("Choose two sources of the first model's text.")
    words, recipe = min(sizes[source] for source in sources), base.recipe
    st.caption(
        f"Each gets {words:,} words. You will see their neighbours and maps side by side, but no verdict, "
        "since a change of seed is no yardstick for two texts."
    )
    epochs = max(recipe.epochs, make_recipe(recipe.corpus, words, recipe.method).epochs)
    samples = {source: RandomSample(base.corpus, words, source) for source in sources}
    return {
        source: Training(sample, changed(recipe, corpus=sample.key, epochs=epochs))
        for source, sample in samples.items()
    }
