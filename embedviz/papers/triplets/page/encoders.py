"""Choosing the encoders, which both tabs share."""

import streamlit as st

from embedviz.api.session import Session
from embedviz.papers.triplets.entailment import COLUMNS, entailment_table
from embedviz.papers.triplets.families import ENCODERS
from embedviz.papers.triplets.networks import INFERSENT, NETWORKS
from embedviz.papers.triplets.view import TripletView
from embedviz.tasks.examples import EXAMPLE_CORPUS
from embedviz.tasks.pretrained import TransformerDownload
from embedviz.widgets import controls
from embedviz.widgets.attachments import attachment_box
from embedviz.widgets.choosers import chosen_models, corpus_box, model_methods
from embedviz.widgets.networks import can_train


def encoder_boxes(session: Session, view: TripletView) -> None:
    corpus_box(session, EXAMPLE_CORPUS, language="en")
    tip = "For the three means. Any model that you trained or imported will do, such as GloVe."
    models = list(model_methods(session))
    controls.optional_select_box("Word vectors", "vectors", models, placeholder="CBOW, trained here", help=tip)
    tip = "A Hugging Face name or a folder, with tokenizer.json and an ONNX model. Leave it empty for none."
    controls.text_box("Transformer", "transformer", help=tip, disabled=not session.workspace.is_owner)
    tip = "\n\n".join(f"**{name}**: {ENCODERS[name]}" for name in NETWORKS)
    controls.pills("Add the paper's neural encoders", "networks", NETWORKS, help=tip)
    if INFERSENT in view.networks:
        label = f"Your own pairs for InferSent, with the columns {', '.join(COLUMNS)}"
        attachment_box(session, label, "pairs", "entailment", entailment_table, only_one=True)


def check_encoders(session: Session, view: TripletView) -> None:
    """Says what this computer lacks, and waits for word vectors that are an example or came by a link."""
    if view.networks:
        can_train()
    chosen_models(session, [view.vectors] if view.vectors else [], "vectors")


def retry_button(session: Session, view: TripletView) -> None:
    """It shows after a failed download of the transformer."""
    job = session.scheduler.find(task := TransformerDownload(view.transformer.strip()), session.workspace)
    if job and job.future.done() and not job.error and job.future.result().failure:
        st.button(
            "Try to download the transformer again", on_click=session.scheduler.forget, args=(task, session.workspace)
        )
