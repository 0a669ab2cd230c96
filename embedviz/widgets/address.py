"""Keeping a page's View, the browser's address and the page's controls in step.

The view is the only state. A control shows one of its fields, and changes it through a callback.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from embedviz.api.view import View
from embedviz.errors import listing
from embedviz.widgets.text import plain

V = TypeVar("V", bound=View)
_STATE = "address"


@dataclass
class _State:
    page: str
    view: View
    controls: dict[str, tuple[str, Any]] = field(default_factory=dict)  # by field: its widget's key, and what it shows


def open_view(page: str, kind: type[V]) -> V:
    """The page's view. The address is read on arrival and on Back or Forward, and otherwise follows the view.

    It is not read on every run, because a quick second click arrives with the address from before the first.
    """
    state: _State | None = st.session_state.get(_STATE)
    context = get_script_run_ctx()
    if state is None or state.page != page or (context and context.is_history_navigation):
        view, unreadable = kind.from_query({name: st.query_params.get_all(name) for name in st.query_params})
        if unreadable:
            st.warning(f"The address has a value for {plain(listing(unreadable))} that this page does not offer.")
        if state and state.page != page and state.view.present:
            view = replace(view, present=True)
        if state and state.page == page:
            view = replace(view, **{name: getattr(state.view, name) for name in view.private_fields})
        state = st.session_state[_STATE] = _State(page, view)
    _write_address(state.view)
    assert isinstance(state.view, kind)
    return state.view


def current_view() -> View:
    return _state().view


def change_view(**changes: Any) -> None:
    """Call it from a callback. Called while the page is drawn, it changes the address but not what has been drawn."""
    state = _state()
    state.view = replace(state.view, **changes)
    _write_address(state.view)


def show_view(view: View) -> None:
    """Goes to another view of the same page."""
    _state().view = replace(view, present=current_view().present)
    _write_address(current_view())


def bound(name: str, shown: Any, write: Callable[[Any], None] | None = None) -> dict[str, Any]:
    """The key and callback of the widget for a field, which starts at the value `shown`.

    When something other than the widget changes that value, the widget gets a new key and so starts afresh. Its old
    state, which the browser can still resend, then changes nothing. A widget for a part of a field gives a name of its
    own, and a function `write` that puts its value into the view.
    """
    controls = _state().controls
    if name not in controls or controls[name][1] != shown:
        st.session_state["controls made"] = number = st.session_state.get("controls made", 0) + 1
        controls[name] = f"{name}_control_{number}", shown
    key = controls[name][0]
    return {"key": key, "on_change": _take_value, "args": (name, key, write)}


def _take_value(name: str, key: str, write: Callable[[Any], None] | None) -> None:
    controls = _state().controls
    if name in controls and controls[name][0] == key:
        value = st.session_state[key]
        value = tuple(value) if isinstance(value, list) else value
        if value == controls[name][1]:  # a widget that left the page was resent, which must not fix a default in place
            return
        controls[name] = key, value
        if write:
            write(value)
        else:
            change_view(**{name: value})


def _state() -> _State:
    return st.session_state[_STATE]


def _write_address(view: View) -> None:
    if view.query() != {name: st.query_params.get_all(name) for name in st.query_params}:
        st.query_params.from_dict(view.query())
