"""Taking results away: tables as CSV, and vectors as files."""

import io
import zipfile
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
import regex
import streamlit as st

from embedviz.analysis.model import Model
from embedviz.analysis.space import Space
from embedviz.errors import listing
from embedviz.files.vector_export import FORMATS, csv_bytes, write_vectors
from embedviz.widgets.text import plain


def show_table(table: pd.DataFrame, name: str, hide_index: bool = True, **options: Any) -> None:
    """With a way to save it. Streamlit's own, which page.css hides, would let a word run as a spreadsheet formula."""
    with st.container(gap=None):
        st.dataframe(table, hide_index=hide_index, **options)
        whole = table if hide_index else table.reset_index()
        with st.container(horizontal_alignment="right"):
            st.download_button(
                ":small[Save as CSV]",
                partial(csv_bytes, whole),
                f"{name}.csv",
                "text/csv",
                key=f"csv {name}",
                on_click="ignore",
                type="tertiary",
            )


def export_form(name: str, model: Model) -> None:
    part = st.radio("Vectors", model.parts[::-1], horizontal=True, key="export part") if model.parts else None
    chosen = st.radio("Format", FORMATS, format_func=lambda each: FORMATS[each].title, key="export format")
    space, stem = model.space(part), regex.sub(r"[^\w-]+", "_", f"{name} {part or ''}".strip())[:60]
    if left_out := list(filter(regex.compile(FORMATS[chosen].unfit).search, space.words)):
        st.warning(f"This format cannot hold, and leaves out: {plain(listing(map(repr, left_out)))}.")
    file_name = stem + (".zip" if FORMATS[chosen].has_metadata else FORMATS[chosen].suffix)
    st.download_button(
        "Download", partial(_exported, space, stem, chosen), file_name, on_click="ignore", type="primary"
    )


def _exported(space: Space, stem: str, chosen: str) -> bytes:
    with TemporaryDirectory() as folder:
        write_vectors(path := Path(folder, stem + FORMATS[chosen].suffix), space.words, space.vectors, chosen)
        if not FORMATS[chosen].has_metadata:
            return path.read_bytes()
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for file in Path(folder).iterdir():
                archive.write(file, file.name)
        return packed.getvalue()
