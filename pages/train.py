import streamlit as st

from embedviz.server.frame import open_page
from embedviz.server.train.corpus_panel import corpus_chooser, corpus_facts
from embedviz.server.train.form import settings_form, train_button, training_jobs
from embedviz.server.train.model_list import model_list
from embedviz.server.train.view import TrainView
from embedviz.server.train.workspace_panel import workspace_panel
from embedviz.widgets.layout import heading
from embedviz.widgets.waiting import page_part

with open_page("train", TrainView) as (session, view):
    heading("Train a model", "Choose a text and a method. Most models take a few seconds, and none is trained twice.")
    left, right = st.columns(2, gap="large")
    corpus = None
    with left, page_part(session):
        corpus = corpus_chooser(session, view)
    with right, page_part(session):
        if corpus:
            training = settings_form(session, view, corpus)
            with left:
                is_trainable = corpus_facts(session, training)
            train_button(session, training, is_trainable)
    with right, page_part(session):
        training_jobs(session)
    with page_part(session):
        model_list(session, view)
    workspace_panel(session)
