"""The Compare page's study of one setting of the first model."""

from functools import partial
from typing import Any

import streamlit as st

from embedviz.api.session import Session
from embedviz.errors import UserError
from embedviz.server.compare.second_model import another_value
from embedviz.server.compare.view import CompareView
from embedviz.studies.sweep import sweep, sweep_study
from embedviz.tasks.comparison import Chosen
from embedviz.text.steps import STEPS
from embedviz.training.recipe import Recipe
from embedviz.widgets import controls
from embedviz.widgets.address import change_view
from embedviz.widgets.choosers import seeds_box
from embedviz.widgets.settings import FIELDS, LABELS, changeable_settings
from embedviz.widgets.study_panel import study_panel

_SUGGESTED = {"window": [1, 2, 5, 10], "dim": [16, 48, 128], "word_ngrams": [1, 2, 3]}


def sweep_panel(session: Session, view: CompareView, chosen: Chosen) -> None:
    model = chosen.model
    if model.recipe is None:
        st.info("The first model was imported, so it has no recipe to vary.")
        return
    settings = {name: LABELS[name] for name in changeable_settings(model.recipe) if name not in ("seed", "threads")}
    with st.container(horizontal=True):
        setting = controls.select_box("In the first model, vary", "vary", settings, write=_vary, width=220)
        if setting not in settings:
            raise UserError(f"The first model has no setting “{setting[:60]}” to vary. Choose another.")
        values = _values_box(model.recipe, setting)
        seeds_box()
    benchmarks = view.benchmarks(session, chosen)
    study = sweep_study(session, model, setting, values, chosen.part, view.seeds, benchmarks)
    ask = partial(
        session.ask_if_ready, sweep, model, setting, values, part=chosen.part, seeds=view.seeds, benchmarks=benchmarks
    )
    study_panel(session, study, ask)


def _vary(setting: str) -> None:
    """One setting's values mean nothing for another."""
    change_view(vary=setting, values=None, choices=None)


def _values_box(recipe: Recipe, setting: str) -> list[Any]:
    if choices := {str(choice): choice for choice in _choices(setting)}:
        picked = controls.multi_select("Values", "choices", list(choices), tuple(choices)[:2])
        return [choices.get(text, text) for text in picked]
    own = getattr(recipe, setting)
    suggested = _SUGGESTED.get(setting) or sorted({own, another_value(setting, own), type(own)(own / 4) or own})
    typed = controls.text_box("Values", "values", ", ".join(f"{value:g}" for value in suggested))
    return [FIELDS[setting].check(text) for text in typed.replace(",", " ").split()]


def _choices(setting: str) -> list[Any]:
    """Empty for a setting that is a number."""
    if setting == "steps":
        return ["none", *STEPS]
    field = FIELDS[setting]
    return [False, True] if field.type is bool else list(field.setting.choices or ())
