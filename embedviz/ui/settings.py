"""An input for each setting of a recipe."""

from typing import Any

import streamlit as st

from embedviz.text.steps import STEPS, WORD_OPTIONS
from embedviz.training.recipe import LIMITS, METHODS, Recipe
from embedviz.ui.text import plain

_SETTINGS = {
    "window": (
        "Window",
        "How many words on each side count as near. Small windows find words that work alike; large ones, words on one topic.",
    ),
    "method": ("Method", None),
    "word_ngrams": ("Word n-grams", "2 adds pairs of words to the context, and 3 adds triples too."),
    "dropout": ("N-gram dropout", "For each prediction, this many random positions lose their word n-grams."),
    "seed": ("Seed", "The same settings and seed give the very same vectors."),
    "dim": ("Dimensions", "The length of each word's vector. Style and meaning get half each."),
    "epochs": ("Passes", "How many times training reads the corpus (epochs)."),
    "min_count": ("Minimum count", "Rarer words get no vector."),
    "negatives": ("Negatives", "For each prediction, how many random words the true one is told apart from."),
    "subsample": ("Subsampling", "Words more frequent than this are thinned out at random. 0 keeps them all."),
    "learning_rate": ("Learning rate", "The size of the first steps. It falls to zero as training goes on."),
    "threads": ("Threads", "More than one is faster, but then two runs need not give quite the same vectors."),
    "steps": (
        "Preprocessing",
        "The steps run in one order, however you list them. The Preprocessing page shows what each does.",
    ),
    "in_order": (
        "Read in order",
        "Lines are normally shuffled for each pass. In order, those read last leave more of a mark.",
    ),
    "fixed_window": (
        "Fixed window",
        "Normally the window shrinks at random and reaches across dropped words. A fixed one does neither.",
    ),
}
_WORD_TIPS = {
    "case": "“Apple” and “apple” become two words.",
    "tokenized": "Split the text at spaces only, so that tokens such as “dog/NN” or “<unk>” stay whole.",
    "phrases": "Pairs of words that mostly come together become one word, such as “new_york”.",
}
LABELS = {name: label for name, (label, _) in _SETTINGS.items()}


def changeable_settings(recipe: Recipe) -> list[str]:
    """Those that matter to the recipe's method."""
    return [name for name in _SETTINGS if name not in recipe.idle_settings]


def setting_input(name: str, default: Any, key: str) -> Any:
    label, tip = _SETTINGS[name]
    common: dict[str, Any] = {"help": tip, "key": key, "persist_state": "session"}
    match name:
        case "method":
            return st.selectbox(
                label, METHODS, list(METHODS).index(default), lambda method: METHODS[method].title, **common
            )
        case "window":
            return st.slider(label, 1, max(20, default), default, **common)
        case "steps":
            return _steps_input(default, common)
        case "fixed_window" | "in_order":
            return st.toggle(label, default, **common)
    least, most = map(type(default), LIMITS[name])
    step, shown = (default / 2, "%g") if isinstance(default, float) else (2 if name == "dim" else 1, None)
    return st.number_input(label, least, most, min(default, most), step, shown, **common)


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
