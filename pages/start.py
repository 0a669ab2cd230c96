import streamlit as st

from embedviz.server.frame import open_page
from embedviz.server.start.cards import paper_cards, tool_cards
from embedviz.server.start.example import about_the_model, example_words, two_lists
from embedviz.server.start.view import StartView
from embedviz.widgets.words import known_word, word_box, word_buttons

with open_page("start", StartView) as (session, view):
    st.title("How a word sounds, and what it means", anchor=False)
    left, right = st.columns([2, 3], gap="large")
    left.container(key="lead").markdown(
        "A model learns both from plain text. This is a laboratory for such word vectors: change one thing, "
        "train again, and see what it did."
    )
    st.subheader("Five published findings, tested again here", anchor=False)
    with st.container(key="cards"):
        paper_cards(session)
    st.subheader("Then do your own", anchor=False)
    tool_cards()
    with right:
        model = view.example(session)
    with left, st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        first, *others = example_words(model)
        query = word_box(first, width=150)
        word_buttons("Examples", others, "examples")
    with right:
        if word := known_word(model.vocabulary, query):
            two_lists(session, model, word)
            with left:
                about_the_model(session, model)
