"""Choosing what to compare. A model with parts is offered once for each of them."""

import streamlit as st

from embedviz.api.session import Session
from embedviz.errors import listing
from embedviz.server.compare.view import Compared
from embedviz.tasks.comparison import Chosen
from embedviz.training.methods import parts_of
from embedviz.widgets.choosers import chosen_models, model_methods
from embedviz.widgets.text import plain

MOST_MODELS = 4


def space_options(session: Session) -> dict[str, tuple[str, str | None]]:
    """For each label, the model's name and the part."""
    return {
        f"{name} ({part})" if part else name: (name, part)
        for name, method in model_methods(session).items()
        for part in parts_of(method)[::-1] or (None,)
    }


def name_and_part(session: Session, label: str) -> tuple[str, str | None]:
    return space_options(session).get(label, (label, None))


def compared_spaces(session: Session, labels: tuple[str, ...]) -> Compared:
    if left_out := labels[MOST_MODELS:]:
        st.warning(
            f"This page compares {MOST_MODELS} models at a time, so it leaves out {plain(listing(left_out))}. "
            "Remove another to make room."
        )
    named = {label: name_and_part(session, label) for label in labels[:MOST_MODELS]}
    models = chosen_models(session, [name for name, _ in named.values()], "models")
    return {label: Chosen.of(model, part) for (label, (_, part)), model in zip(named.items(), models, strict=True)}
