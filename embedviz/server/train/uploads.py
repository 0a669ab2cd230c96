"""Uploading a corpus, a labelled table or vectors."""

import streamlit as st

from embedviz.files.user_file import UserFile
from embedviz.files.vector_tables import is_table_file, vector_table
from embedviz.server.startup import jobs
from embedviz.store.names import MAX_NAME_LENGTH, named_task
from embedviz.store.uploads import preview_task
from embedviz.tasks.corpora import CorpusRef
from embedviz.tasks.uploads import import_task
from embedviz.widgets.layout import file_box
from embedviz.widgets.reading import language_box, reading_panel, table_panel, user_files
from embedviz.widgets.waiting import result_of


def uploaded_corpus() -> CorpusRef | None:
    uploads = file_box(
        "Text files, tables, or a zipped folder",
        accept_multiple_files=True,
        help="Plain text, CSV, TSV, Excel or JSON Lines, compressed or not. Each file is a source.",
    )
    status = st.container()
    if not uploads or not (reading := reading_panel(uploads, "corpus")):
        return None
    title = uploads[0].name + f" and {len(uploads) - 1} more" * (len(uploads) > 1)
    title += f" by {reading.source_column}" * bool(reading.source_column) + f" in {reading.unit}" * (
        reading.unit != "auto"
    )
    # Making the task reads every byte, which is too slow to do again at each click.
    wanted = [upload.file_id for upload in uploads], reading
    if st.session_state.get("upload", [None])[0] != wanted:
        st.session_state["upload"] = wanted, preview_task(user_files(uploads), reading, title)
    with status:
        return result_of(st.session_state["upload"][1])


def import_popover() -> None:
    with st.popover("Import vectors", icon=":material/upload:", key="import_open", on_change="rerun"):
        _import_form()


def imported_name() -> str | None:
    """Shows an import's progress, and returns the new model's name once."""
    if (task := st.session_state.get("importing")) and (name := result_of(task)):
        del st.session_state["importing"]
        jobs.forget(task.key)
        st.session_state["import_open"] = False
        return name
    return None


def _import_form() -> None:
    upload = file_box("word2vec, GloVe, fastText or Projector vectors, plain or compressed")
    file = user_files([upload])[0] if upload else None
    if file and is_table_file(file):
        file = table_panel(upload, vector_table)
    with st.expander("Projector metadata, language"):
        labels = file_box("Metadata, for a Projector file")
        language = language_box("vector_language")
    name = st.text_input("Name", upload.name[:MAX_NAME_LENGTH] if upload else "", max_chars=MAX_NAME_LENGTH)
    if st.button("Import", type="primary", disabled=not file) and file:
        metadata = UserFile(labels.name, labels.getvalue()) if labels else None
        task = named_task(import_task(file, metadata, language), name.strip() or "Imported")
        st.session_state["importing"] = jobs.start(task).task
        st.rerun()
