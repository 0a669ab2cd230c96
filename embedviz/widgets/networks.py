"""What the pages say about the neural models, which need an extra that may not be installed."""

import streamlit as st

from embedviz.files.user_file import UserFile, single
from embedviz.neural import INSTALL, has_torch
from embedviz.widgets.layout import file_box


def can_train() -> bool:
    """If not, the page says how to put that right."""
    if not (installed := has_torch()):
        st.info(
            f"Neural models need PyTorch, which is not installed. In embedviz's folder, run `{INSTALL}`, and then start "
            "embedviz again.",
            icon=":material/download:",
        )
    return installed


def one_file(label: str) -> UserFile | None:
    upload = file_box(label)
    return single(UserFile(upload.name, upload.getvalue())) if upload else None
