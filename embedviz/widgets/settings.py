"""Inputs made from declared settings. A view keeps all those of a recipe in one field, as texts such as "dim.50"."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from embedviz.settings import Field, settings_of
from embedviz.tasks.links import setting_text
from embedviz.text.steps import STEPS, WORD_OPTIONS
from embedviz.training.methods import method_field
from embedviz.training.recipe import Recipe
from embedviz.training.settings import Settings
from embedviz.widgets.address import bound, change_view, current_view
from embedviz.widgets.text import plain

_WORD_TIPS = {
    "case": "“Apple” and “apple” become two words.",
    "tokenized": "Split the text at spaces only, so that tokens such as “dog/NN” or “<unk>” stay whole.",
    "phrases": "Pairs of words that mostly come together become one word, such as “new_york”.",
}
FIELDS = {"method": method_field(), **settings_of(Settings)}
LABELS = {name: field.setting.label for name, field in FIELDS.items()}


def field_input(field: Field, default: Any, step: float | None = None, **options: Any) -> Any:
    """The widget that suits any declared setting. An optional one can be left empty. Keywords go to the widget."""
    label, choices = field.setting.label, field.setting.choices
    options["help"] = field.setting.help or None
    if choices and field.many:
        return field.check(st.multiselect(label, choices, default, choices.__getitem__, **options))
    if choices:
        index = None if default is None else list(choices).index(default)
        return st.selectbox(label, choices, index, choices.__getitem__, **options)
    if field.type is bool:
        return st.toggle(label, bool(default), **options)
    if field.type in (int, float) and not field.many:
        limits: Any = map(field.type, field.setting.limits) if field.setting.limits else (None, None)
        least, most = limits
        step = step or (1 if field.type is int else abs(default or 0) / 2 or 0.1)
        value: Any = None if default is None else field.type(default)
        return st.number_input(label, least, most, value, step, "%g" if field.type is float else None, **options)
    text = st.text_input(label, ", ".join(map(str, default or ())) if field.many else str(default or ""), **options)
    return None if field.optional and not text else field.check(text)


def changeable_settings(recipe: Recipe) -> list[str]:
    """The method and the settings that have an effect under it. The window comes first, as it changes the most."""
    return sorted((name for name in FIELDS if name not in recipe.idle_settings), key=lambda name: name != "window")


def setting_input(name: str, shown: Any, view_field: str = "settings") -> None:
    """The input for one of a recipe's settings. A change goes into that field of the view."""
    field, write = FIELDS[name], partial(_write_setting, view_field, name)
    if name == "steps":
        _steps_input(shown, view_field, write)
        return
    binding = bound(f"{view_field} {name}", shown, write)
    if name == "window":
        st.slider(field.setting.label, 1, max(20, shown), shown, help=field.setting.help, **binding)
    else:
        field_input(field, shown, step=2 if name == "dim" else None, **binding)


def _write_setting(view_field: str, name: str, value: Any) -> None:
    others = [text for text in getattr(current_view(), view_field) if not text.startswith(f"{name}.")]
    change_view(**{view_field: (*others, setting_text(name, value))})


def _steps_input(shown: tuple[str, ...], view_field: str, write: Callable[[Any], None]) -> None:
    """A list of the steps and a box for each word option, which together are one setting."""
    parts: dict[str, Any] = {"steps": tuple(name for name in shown if name in STEPS)}
    parts |= {name: name in shown for name in WORD_OPTIONS}

    def write_part(part: str, value: Any) -> None:
        parts[part] = value
        write((*parts["steps"], *(name for name in WORD_OPTIONS if parts[name])))

    def binding(part: str) -> dict[str, Any]:
        return bound(f"{view_field} {part}", parts[part], partial(write_part, part))

    setting = FIELDS["steps"].setting
    st.multiselect(setting.label, STEPS, parts["steps"], STEPS.__getitem__, help=setting.help, **binding("steps"))
    with st.container(horizontal=True):
        for name, title in WORD_OPTIONS.items():
            st.checkbox(title, parts[name], help=plain(_WORD_TIPS[name]), **binding(name))
