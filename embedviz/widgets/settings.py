"""Inputs made from declared settings, and the inputs of a recipe."""

from typing import Any

import streamlit as st

from embedviz.settings import Field, settings_of
from embedviz.text.steps import STEPS, WORD_OPTIONS
from embedviz.training.methods import method_field
from embedviz.training.recipe import Recipe
from embedviz.training.settings import Settings
from embedviz.widgets.text import plain

_WORD_TIPS = {
    "case": "“Apple” and “apple” become two words.",
    "tokenized": "Split the text at spaces only, so that tokens such as “dog/NN” or “<unk>” stay whole.",
    "phrases": "Pairs of words that mostly come together become one word, such as “new_york”.",
}
FIELDS = {"method": method_field(), **settings_of(Settings)}
LABELS = {name: field.setting.label for name, field in FIELDS.items()}


def field_input(field: Field, default: Any, key: str, step: float | None = None) -> Any:
    """The widget that suits any declared setting. An optional one can be left empty."""
    label, choices = field.setting.label, field.setting.choices
    common = _common(field, key)
    if choices and field.many:
        return field.check(st.multiselect(label, choices, default, choices.__getitem__, **common))
    if choices:
        index = None if default is None else list(choices).index(default)
        return st.selectbox(label, choices, index, choices.__getitem__, **common)
    if field.type is bool:
        return st.toggle(label, bool(default), **common)
    if field.type in (int, float) and not field.many:
        limits: Any = map(field.type, field.setting.limits) if field.setting.limits else (None, None)
        least, most = limits
        step = step or (1 if field.type is int else abs(default or 0) / 2 or 0.1)
        value: Any = None if default is None else field.type(default)
        return st.number_input(label, least, most, value, step, "%g" if field.type is float else None, **common)
    text = st.text_input(label, ", ".join(map(str, default or ())) if field.many else str(default or ""), **common)
    return None if field.optional and not text else field.check(text)


def changeable_settings(recipe: Recipe) -> list[str]:
    """The method and the settings that have an effect under it. The window comes first, as it changes the most."""
    return sorted((name for name in FIELDS if name not in recipe.idle_settings), key=lambda name: name != "window")


def setting_input(name: str, default: Any, key: str) -> Any:
    """The input for one of a recipe's settings. A default above the setting's limit is lowered to it."""
    field = FIELDS[name]
    if name == "window":
        return st.slider(field.setting.label, 1, max(20, default), default, **_common(field, key))
    if name == "steps":
        return _steps_input(default, _common(field, key))
    if field.setting.limits:
        default = min(default, field.setting.limits[1])
    return field_input(field, default, key, step=2 if name == "dim" else None)


def _common(field: Field, key: str) -> dict[str, Any]:
    return {"help": field.setting.help or None, "key": key, "persist_state": "session"}


def _steps_input(default: tuple[str, ...], common: dict[str, Any]) -> list[str]:
    steps = st.multiselect(
        LABELS["steps"], STEPS, [step for step in default if step in STEPS], STEPS.__getitem__, **common
    )
    with st.container(horizontal=True):
        for name, title in WORD_OPTIONS.items():
            key, tip = f"{common['key']} {name}", plain(_WORD_TIPS[name])
            if st.checkbox(title, name in default, key, tip, persist_state="session"):
                steps = [*steps, name]
    return steps
