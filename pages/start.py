import streamlit as st

from embedviz.studies.lesson import Lab
from embedviz.papers.style.lesson import style_model
from embedviz.server.start import example as panels
from embedviz.widgets.choosers import example_corpus
from embedviz.papers.style.page import examples_for
from embedviz.widgets.waiting import require
from embedviz.widgets.words import known_word, word_box, word_buttons

st.title("How a word sounds, and what it means", anchor=False)
left, right = st.columns([2, 3], gap="large")
left.container(key="lead").markdown(
    "A model learns both from plain text. This is a laboratory for such word vectors: change one thing, "
    "train again, and see what it did."
)
st.subheader("Five published findings, tested again here", anchor=False)
with st.container(key="cards"):
    panels.cards()
panels.tools()
with right:
    model = style_model(Lab(require, example_corpus))
with left:
    examples = examples_for(model)[:5]
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        query = word_box(examples[0], width=150)
        word_buttons("Examples", examples[1:], "examples")
with right:
    word = known_word(model.vocabulary, query)
if word:
    with right:
        panels.two_lists(model, word)
    with left:
        panels.about_the_model(model, word)
