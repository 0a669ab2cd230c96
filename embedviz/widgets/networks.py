"""What the pages say about the neural models, which need an extra that may not be installed."""

import streamlit as st

from embedviz.neural import INSTALL, has_torch


def can_train() -> bool:
    """If not, the page says how to put that right."""
    if not (installed := has_torch()):
        st.info(
            f"Neural models need PyTorch, which is not installed. In embedviz's folder, run `{INSTALL}`, and then start "
            "embedviz again.",
            icon=":material/download:",
        )
    return installed
