"""Controls for the fields of a View. Each takes a label and a field's name, and returns the value that it shows.

`default` is what a control shows while its field is None. Any other keyword goes to the Streamlit widget.
A value that is not among the choices is added to them, so that the page can say what is missing.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from embedviz.errors import UserError
from embedviz.widgets.address import bound, current_view

T = TypeVar("T")
Choices = Mapping[T, str] | Iterable[T]  # values, with their titles if those differ


def text_box(label: str, field: str, default: str = "", **options: Any) -> str:
    value = _value(field, default)
    st.text_input(label, value, **bound(field, value), **options)
    return value


def text_area(label: str, field: str, default: str = "", **options: Any) -> str:
    value = _value(field, default)
    st.text_area(label, value, **bound(field, value), **options)
    return value


def toggle(label: str, field: str, default: bool = False, **options: Any) -> bool:
    value = _value(field, default)
    st.toggle(label, value, **bound(field, value), **options)
    return value


def number_box(
    label: str, field: str, least: int, most: int | None, default: int | None = None, **options: Any
) -> int | None:
    value = _value(field, default)
    is_within = value is None or (least <= value and (most is None or value <= most))
    limits: Any = (least, most) if is_within else (None, None)
    options.setdefault("step", 1)
    st.number_input(label, limits[0], limits[1], value, **options, **bound(field, value))
    if not is_within:
        allowed = f"at least {least:,}" if most is None else f"from {least:,} to {most:,}"
        raise UserError(f"“{label}” is {value:,}. It must be {allowed}.")
    return value


def select_box(
    label: str,
    field: str,
    choices: Choices[T],
    default: T | None = None,
    write: Callable[[T], None] | None = None,
    **options: Any,
) -> T:
    """Without a default, it opens on the first choice. `write` is for a choice that changes other fields too."""
    value, titles = _one_of(field, choices, default)
    st.selectbox(label, titles, list(titles).index(value), _title_in(titles), **bound(field, value, write), **options)
    return value


def optional_select_box(label: str, field: str, choices: Choices[T], **options: Any) -> T | None:
    """It opens empty, and can be emptied again."""
    value = _value(field, None)
    titles = _titles(choices, [] if value is None else [value])
    binding = bound(field, value)
    if value is not None and binding["key"] not in st.session_state:
        st.session_state[binding["key"]] = value  # Streamlit offers to empty only a box that has no index
    st.selectbox(label, titles, None, _title_in(titles), **binding, **options)
    return value


def segments(label: str, field: str, choices: Choices[T], default: T | None = None, **options: Any) -> T:
    value, titles = _one_of(field, choices, default)
    st.segmented_control(
        label, titles, default=value, required=True, format_func=_title_in(titles), **bound(field, value), **options
    )
    return value


def slider(label: str, field: str, choices: Choices[T], default: T | None = None, **options: Any) -> T:
    value, titles = _one_of(field, choices, default)
    st.select_slider(label, titles, value, _title_in(titles), **bound(field, value), **options)
    return value


def multi_select(
    label: str, field: str, choices: Choices[T], default: tuple[T, ...] = (), **options: Any
) -> tuple[T, ...]:
    values = _value(field, default)
    titles = _titles(choices, values)
    st.multiselect(label, titles, values, _title_in(titles), **bound(field, values), **options)
    return values


def pills(label: str, field: str, choices: Choices[T], default: tuple[T, ...] = (), **options: Any) -> tuple[T, ...]:
    values = _value(field, default)
    titles = _titles(choices, values)
    options |= bound(field, values)
    st.pills(label, titles, selection_mode="multi", default=list(values), format_func=_title_in(titles), **options)
    return values


def tabs(field: str, labels: Iterable[str]) -> tuple[str, DeltaGenerator]:
    """The open tab's label and its container. Only that tab is filled."""
    labels = list(labels)
    if (label := _value(field, labels[0])) not in labels:
        st.warning("The address names a tab that this page does not have, so this is the first.")
        label = labels[0]
    return label, st.tabs(labels, default=label, **bound(field, label))[labels.index(label)]


def _value(field: str, default: Any) -> Any:
    value = getattr(current_view(), field)
    return default if value is None else value


def _one_of(field: str, choices: Choices[T], default: T | None) -> tuple[T, dict[T, str]]:
    titles = _titles(choices, [])
    value = _value(field, next(iter(titles), None) if default is None else default)
    return value, _titles(titles, [value])


def _titles(choices: Choices[T], chosen: Iterable[T]) -> dict[T, str]:
    titles = dict(choices) if isinstance(choices, Mapping) else {choice: str(choice) for choice in choices}
    return titles | {value: str(value) for value in chosen if value not in titles}


def _title_in(titles: Mapping[Any, str]) -> Any:
    return lambda value: titles.get(value, str(value))
