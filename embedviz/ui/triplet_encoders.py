"""Choosing the encoders of the Triplets page, and waiting for them."""

from collections.abc import Iterator

import streamlit as st

from embedviz.analysis.encoders import Encoder
from embedviz.analysis.model import Model
from embedviz.data.pretrained import DEFAULT_TRANSFORMER, Pretrained
from embedviz.studies.study import Options
from embedviz.studies.triplets import Family, corpus_of, families
from embedviz.training.recipe import Recipe
from embedviz.ui.choosers import model_methods
from embedviz.ui.server import jobs
from embedviz.ui.waiting import result_of
from embedviz.workspace import names
from embedviz.workspace.models import model_task
from embedviz.workspace.sentences import transformer_task


def encoder_boxes() -> tuple[Model | None, str]:
    """The user's word vectors, if any, and the name of the transformer, if any."""
    stored = [name for name in model_methods() if name in names.model_keys()]
    chosen = st.selectbox(
        "Word vectors",
        stored,
        None,
        placeholder="CBOW, trained here",
        help="For the three means. Any model that you trained or imported will do, such as GloVe.",
        key="triplet vectors",
        persist_state="session",
    )
    transformer = st.text_input(
        "Transformer",
        DEFAULT_TRANSFORMER,
        help="A Hugging Face name or a folder, with tokenizer.json and an ONNX model. Leave it empty for none.",
        key="triplet transformer",
        persist_state="session",
    )
    return names.open_model(chosen) if chosen else None, transformer.strip()


def ready_transformer(name: str) -> tuple[Pretrained | None, bool]:
    """Its files if it is ready, and whether it is still on its way. A failure is shown, and stops nothing else."""
    if not name:
        return None, False
    files = result_of(task := transformer_task(name))
    job = jobs.find(task.key)
    return files, files is None and not (job and job.error)


def ready_encoders(options: Options) -> Iterator[tuple[str, Encoder | None]]:
    """Each encoder by name, or None while its model trains."""
    for family in families(options):
        source = family.source
        model = result_of(model_task(corpus_of(options), source)) if isinstance(source, Recipe) else source
        if model is None:
            yield from dict.fromkeys(family.names).items()
        else:
            yield from _encoders(family.names, model.key if isinstance(model, Model) else model, family, model).items()


@st.cache_resource(max_entries=8, show_spinner=False)
def _encoders(names: tuple[str, ...], key: object, _family: Family, _model: Model | Pretrained) -> dict[str, Encoder]:
    return _family.encoders(_model)
