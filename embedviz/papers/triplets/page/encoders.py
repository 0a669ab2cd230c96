"""Choosing the encoders of the Triplets page, and waiting for them."""

from collections.abc import Iterator
from dataclasses import replace

import streamlit as st

from embedviz.analysis.model import Model
from embedviz.catalogue.pretrained import DEFAULT_TRANSFORMER, Pretrained
from embedviz.neural import has_torch
from embedviz.papers.triplets.encoders import Encoder
from embedviz.papers.triplets.networks import NETWORKS, Reader
from embedviz.papers.triplets.study import ENCODERS, corpus_of, encoders_of, families
from embedviz.papers.triplets.tasks import transformer_task
from embedviz.server.startup import jobs
from embedviz.store import names
from embedviz.store import workspace as people
from embedviz.studies.study import Options
from embedviz.widgets.choosers import model_methods
from embedviz.widgets.networks import can_train
from embedviz.widgets.waiting import result_of

_NEURAL_KEY = "networks"


def encoder_boxes() -> tuple[Model | None, str]:
    """The user's word vectors, if any, and the name of the transformer, if any. See also `with_networks`."""
    stored = [name for name in model_methods() if name in names.model_keys()]
    chosen = st.selectbox(
        "Word vectors",
        stored,
        None,
        placeholder="CBOW, trained here",
        help="For the three means. Any model that you trained or imported will do, such as GloVe.",
        key="vectors",
        bind="query-params",
    )
    transformer = st.text_input(
        "Transformer",
        DEFAULT_TRANSFORMER,
        help="A Hugging Face name or a folder, with tokenizer.json and an ONNX model. Leave it empty for none.",
        key="triplet transformer",
        persist_state="session",  # not in the address, or a link could make the owner's computer download anything
        disabled=not people.is_owner(),
    )
    if st.pills(
        "Add the paper's neural encoders",
        NETWORKS.values(),
        selection_mode="multi",
        help="\n\n".join(f"**{name}**: {ENCODERS[name]}" for name in NETWORKS.values()),
        key=_NEURAL_KEY,
        bind="query-params",
    ):
        can_train()
    return names.open_model(chosen) if chosen else None, transformer.strip()


def with_networks(options: Options) -> Options:
    """With the neural encoders that were chosen in `encoder_boxes`."""
    return replace(options, settings={"encoders": st.session_state[_NEURAL_KEY] if has_torch() else []})


def ready_transformer(name: str) -> tuple[Pretrained | None, bool]:
    """Its files if it is ready, and whether it is still on its way. A failure is shown, and stops nothing else."""
    if not name:
        return None, False
    files = result_of(task := transformer_task(name))
    job = jobs.find(task.key)
    return files, files is None and not (job and job.error)


def ready_encoders(options: Options) -> Iterator[tuple[str, Encoder | None]]:
    """Each encoder by name, or None while its model trains."""
    for family in families(with_networks(options)):
        if (model := family.ready(corpus_of(options), result_of)) is None:
            yield from dict.fromkeys(family.names).items()
        else:
            yield from _encoders(family.names, model if isinstance(model, Pretrained) else model.key, model).items()


@st.cache_resource(max_entries=12, show_spinner=False)
def _encoders(names: tuple[str, ...], key: object, _model: Model | Pretrained | Reader) -> dict[str, Encoder]:
    return encoders_of(names, _model)
