"""The fold under a view that holds its Python."""

import streamlit as st

from embedviz.lessons.code import study_code
from embedviz.studies.study import Options


def show_code(code: str, label: str = "Show the code") -> None:
    with st.expander(label, icon=":material/code:", type="compact"):
        st.code(code, wrap_lines=True)


def show_study_code(name: str, options: Options) -> None:
    show_code(study_code(name, options))
