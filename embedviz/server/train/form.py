"""The method and its settings, the Train button, and the jobs that it starts."""

from itertools import cycle
from typing import Any

import streamlit as st

from embedviz.api.code import training_options
from embedviz.api.models import train
from embedviz.api.session import Call, Session
from embedviz.figures.training import loss_figure
from embedviz.jobs.job import Job
from embedviz.server.train.view import TrainView
from embedviz.store import names, uploads
from embedviz.tasks.corpora import CorpusRef
from embedviz.tasks.training import Naming, Training
from embedviz.training.methods import METHODS
from embedviz.widgets import controls
from embedviz.widgets.address import change_view
from embedviz.widgets.code import show_code
from embedviz.widgets.layout import chart
from embedviz.widgets.settings import FIELDS, changeable_settings, setting_input
from embedviz.widgets.text import plain
from embedviz.widgets.waiting import show_job, start

_MAIN_SETTINGS = ("window", "word_ngrams")


def settings_form(session: Session, view: TrainView, corpus: CorpusRef) -> Training:
    """Every control is drawn before the settings are checked together, so that a wrong one can be put right."""
    controls.select_box("Method", "method", {name: method.title for name, method in METHODS.items()})
    with st.container():  # a notice that comes or goes must not move the fold below, which would close it
        chosen = view.chosen_settings(session)
    usual = Training.of(corpus, view.method, word_ngrams=chosen.get("word_ngrams")).recipe
    st.caption(usual.algorithm.about)
    main, more = st.container(), st.expander("More settings")
    numbers, rest = cycle(more.columns(3)), more.container()
    for name in changeable_settings(usual):
        if name == "method":
            continue
        if name in _MAIN_SETTINGS:
            place = main
        else:
            place = next(numbers) if FIELDS[name].setting.limits else rest
        with place:
            setting_input(name, chosen.get(name, getattr(usual, name)))
    tip = "The defaults suit the method and the size of the corpus. What you set stays when those change."
    more.button("Use the defaults", help=tip, on_click=change_view, kwargs={"settings": ()}, disabled=not view.settings)
    return view.training(session, corpus)


def train_button(session: Session, training: Training, is_trainable: bool) -> None:
    corpus, recipe = training.corpus, training.recipe
    suggested = f"{corpus.title[:60]} {recipe.method}"
    if "window" not in recipe.idle_settings:
        suggested += f" w{recipe.window}"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = controls.text_box("Name", "name", placeholder=suggested, max_chars=names.MAX_NAME_LENGTH).strip()
        is_pressed = st.button("Train", type="primary", icon=":material/play_arrow:", disabled=not is_trainable)
    if is_pressed:
        uploads.keep_upload(session.workspace, corpus.key)
        start(session, Naming(training, name or suggested, session.workspace.person))
    show_code(session, "training", calls=[Call(train, (corpus,), {"name": name or None, **training_options(training)})])


def training_jobs(session: Session) -> None:
    """Jobs belong to the server, so they are still here after a reload."""
    scheduler, workspace = session.scheduler, session.workspace
    for job in scheduler.listed(Naming, workspace):
        if job.future.done() and not job.error:
            st.toast(f"“{plain(job.future.result())}” is trained.", icon=":material/check:")
            change_view(model=job.future.result())
            scheduler.forget(job.task, workspace)
            continue
        show_job(session, job, job.task, _live_loss)
        if job.error:
            key = f"dismiss {job.task.key}"
            st.button("Dismiss", key, on_click=scheduler.forget, args=(job.task, workspace), type="tertiary")


def _live_loss(job: Job[Any]) -> None:
    chart(loss_figure(job.losses, job.update.fraction or 1), f"loss {job.task.key}")
