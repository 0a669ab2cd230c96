"""The fold under a view that holds its Python."""

import streamlit as st


def show_code(code: str, label: str = "Show the code") -> None:
    with st.expander(label, icon=":material/code:", type="compact"):
        st.code(code, wrap_lines=True)
