import streamlit as st
from embedviz.papers.triplets.page_encoders import encoder_boxes, ready_encoders, ready_transformer, with_networks
from embedviz.papers.triplets.page_study import measure

from embedviz.papers.triplets import page as trial
from embedviz.papers.triplets.lesson import cosines_code
from embedviz.papers.triplets.study import origin
from embedviz.papers.triplets.tasks import grammar_task
from embedviz.studies.study import Options
from embedviz.widgets.choosers import example_corpus
from embedviz.widgets.code import show_code
from embedviz.widgets.layout import heading
from embedviz.widgets.lesson_panel import lesson_tabs
from embedviz.widgets.waiting import require

heading(
    "Sentence triplets",
    "One word can reverse a sentence, while many can change and leave its meaning alone. Encoders trained on sentences "
    "are said to tell the two apart better than an average of word vectors does (Zhu, Li and de Melo, 2018).",
)
_, try_it = lesson_tabs("triplets", measure)
with try_it:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        sentence = trial.sentence_box()
        trial.example_menu()
        with st.popover("Encoders", icon=":material/tune:"):
            model, transformer = encoder_boxes()
    require(grammar_task())
    variants = trial.variants_of(sentence)
    triplet = trial.chosen_triplet(sentence, variants)
    waits, cards = st.container(), st.container()
    trial.all_variants(sentence, variants)
    with waits:
        files = ready_transformer(transformer)[0]
        options = Options(example_corpus(), model=model, transformer=files)
        encoders = dict(ready_encoders(options))
    with cards:
        if triplet:
            trial.encoder_cards(triplet, encoders, origin(options))
            show_code(cosines_code(triplet, with_networks(options)))
        else:
            st.info("This test lacks a sentence. Write it yourself above, or choose another test.")
