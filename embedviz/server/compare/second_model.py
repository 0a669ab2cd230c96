"""Making models to compare with: one setting changed or swept, or two sources of the corpus."""

from typing import Any

import streamlit as st

from embedviz.analysis.model import Model
from embedviz.api.code import Name, call, script
from embedviz.errors import UserError
from embedviz.files.cells import is_number
from embedviz.jobs.scheduler import Task
from embedviz.server.startup import jobs
from embedviz.store.models import corpus_of, model_task, training_text
from embedviz.store.names import MAX_NAME_LENGTH, named_task
from embedviz.studies.study import Options
from embedviz.studies.sweep import sweep
from embedviz.tasks.comparison import Chosen, benchmarks_at_hand, variant_task
from embedviz.tasks.subsets import source_sample, source_sizes
from embedviz.text.steps import STEPS
from embedviz.training.recipe import changed, make_recipe
from embedviz.widgets.code import show_code
from embedviz.widgets.settings import FIELDS, LABELS, changeable_settings, setting_input
from embedviz.widgets.study_panel import seeds_box, study_panel
from embedviz.widgets.waiting import result_of

_SWEEPS = {"window": [1, 2, 5, 10], "dim": [16, 48, 128], "word_ngrams": [1, 2, 3]}


def second_model_form(label: str, name: str, chosen: Chosen) -> None:
    model, recipe = chosen.model, chosen.model.recipe
    if recipe is None:
        st.caption("The first model was imported, so it has no recipe to change.")
        return
    corpus = training_text(model)
    sizes = {source: size for source, size in source_sizes(corpus).items() if size} if corpus else {}
    changes = [*changeable_settings(recipe), *["source"] * (len(sizes) > 1)]
    setting = st.selectbox("Change", changes, format_func=lambda name: LABELS.get(name, "The source of the text"))
    if setting != "source":
        value = setting_input(setting, _another(setting, getattr(recipe, setting)), f"new {setting} {model.key}")
        if st.button("Train and compare", type="primary"):
            shown = ",".join(value) or "none" if isinstance(value, list) else value
            _start(
                [label],
                {f"{name[:50]}, {LABELS[setting].lower()} {shown}": variant_task(model, **{setting: value})},
                chosen.part,
            )
        return
    sources = st.multiselect("Two sources", sizes, list(sizes)[:2], max_selections=2)
    words = min((sizes[source] for source in sources), default=0)
    st.caption(
        f"Each gets {words:,} words. You will see their neighbours and maps side by side, but no verdict, "
        "since a change of seed is no yardstick for two texts."
    )
    if st.button("Train and compare", type="primary", disabled=len(sources) < 2):
        tasks = {}
        for source in sources:
            sample = source_sample(corpus_of(model), source, words)
            epochs = max(recipe.epochs, make_recipe(sample.key, words, recipe.method).epochs)
            tasks[f"{name[:50]}, {source}"] = model_task(sample, changed(recipe, corpus=sample.key, epochs=epochs))
        _start([], tasks, chosen.part)


def _another(setting: str, value: Any) -> Any:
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
    return value + 1 if setting == "seed" else 2 * value


def _start(kept: list[str], tasks: dict[str, Task[Model]], part: str | None) -> None:
    named = [named_task(task, name[:MAX_NAME_LENGTH]) for name, task in tasks.items()]
    for task in named:
        jobs.start(task)
    st.session_state["making"] = kept, named, part
    st.rerun()


def watch_second_model() -> None:
    """When the new models are trained, they become the page's models."""
    if "making" not in st.session_state:
        return
    kept, tasks, part = st.session_state["making"]
    if all(made := [result_of(task) for task in tasks]):
        del st.session_state["making"]
        st.session_state["made_models"] = kept + [
            label for name in made for label in (name, f"{name} ({part or 'meaning'})")
        ]
        for task in tasks:
            jobs.forget(task.key)
        st.rerun()


def sweep_panel(chosen: Chosen) -> None:
    if (recipe := chosen.model.recipe) is None:
        st.info("The first model was imported, so it has no recipe to vary.")
        return
    with st.container(horizontal=True):
        settings = [name for name in changeable_settings(recipe) if name not in ("seed", "threads")]
        setting = st.selectbox(
            "In the first model, vary",
            settings,
            format_func=LABELS.__getitem__,
            width=220,
            key="vary",
            bind="query-params",
        )
        field = FIELDS[setting]
        choices: list[Any] = [False, True] if field.type is bool else list(field.setting.choices or ())
        if setting == "steps":
            choices = ["none", *STEPS]
        bound: dict[str, Any] = {"key": f"{setting}_values", "bind": "query-params"}
        if choices:
            values = st.multiselect("Values", choices, choices[:2], format_func=str, **bound)
        else:
            own = getattr(recipe, setting)
            suggested = _SWEEPS.get(setting) or sorted({own, _another(setting, own), type(own)(own / 4) or own})
            typed = (
                st.text_input("Values", ", ".join(f"{value:g}" for value in suggested), **bound)
                .replace(",", " ")
                .split()
            )
            if not all(map(is_number, typed)):
                raise UserError("Give numbers, with commas between them.")
            values = [int(value) if (value := float(text)).is_integer() else value for text in typed]
        options = Options(seeds=seeds_box("sweep"))
    study_panel(sweep(corpus_of(chosen.model), recipe, chosen.part, setting, values, options), None)
    swept = call("sweep", Name("model"), setting, values, part=chosen.part, seeds=options.seeds)
    data = benchmarks_at_hand(chosen.model.vocabulary.language)
    show_code(script({"model": chosen.model}, f"{swept}.summary", data=data))
