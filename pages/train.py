import streamlit as st

from embedviz.api.code import script, training_call
from embedviz.server.train import panels
from embedviz.server.train.model_list import model_list
from embedviz.widgets.code import show_code
from embedviz.widgets.layout import heading

heading("Train a model", "Choose a text and a method. Most models take a few seconds, and none is trained twice.")
left, right = st.columns(2, gap="large")
with left:
    corpus = panels.corpus_chooser()
if corpus:
    with right:
        recipe = panels.settings_form(corpus)
    with left:
        ready = panels.corpus_facts(corpus, recipe)
    with right:
        panels.train_button(corpus, recipe, ready)
        show_code(f"{script({})}\nmodel = {training_call(corpus, recipe)}")
with right:
    panels.training_jobs()
model_list()
