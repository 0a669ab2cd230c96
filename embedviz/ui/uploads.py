"""Uploading a corpus, and saying how to read it."""

import streamlit as st

from embedviz.data.files import TABLES, UserFile, unpack
from embedviz.data.languages import LANGUAGES
from embedviz.data.tables import stream_table
from embedviz.data.user_corpus import Reading
from embedviz.errors import UserError
from embedviz.ui.server import jobs
from embedviz.ui.text import plain
from embedviz.ui.waiting import result_of
from embedviz.workspace.corpora import CorpusRef, files_task
from embedviz.workspace.importing import import_task
from embedviz.workspace.names import MAX_NAME_LENGTH, named_task


def language_box(key: str) -> str:
    return st.selectbox(
        "Language", LANGUAGES, format_func=lambda code: "Another" if code == "other" else LANGUAGES[code].name, key=key
    )


def uploaded_corpus() -> CorpusRef | None:
    uploads = st.file_uploader(
        "Text files, tables, or a zipped folder",
        accept_multiple_files=True,
        help="Each line of a text file, or each row of a table, is one unit of context. Each file is a source.",
    )
    if not uploads:
        return None
    files = [UserFile(upload.name, upload.getvalue()) for upload in uploads]
    left, right = st.columns(2)
    with left:
        language = language_box("language")
    encoding = right.text_input(
        "Encoding", placeholder="Automatic", help="Only if the sample lines look wrong: cp1252, say."
    )
    try:
        columns, text_column = _columns(uploads[0].file_id, Reading(language, encoding=encoding or None), files[0])
    except UserError as error:
        st.error(plain(error))
        return None
    source_column = None
    if text_column:
        text_column = left.selectbox("Text column", columns, columns.index(text_column))
        source_column = right.selectbox(
            "Source column", columns, None, placeholder="None", help="An author, a genre, a year."
        )
    title = (
        files[0].name + f" and {len(files) - 1} more" * (len(files) > 1) + f" by {source_column}" * bool(source_column)
    )
    return result_of(files_task(files, Reading(language, text_column, source_column, encoding or None), title))


@st.cache_data(max_entries=16, show_spinner="Reading the file")
def _columns(file_id: str, reading: Reading, _file: UserFile) -> tuple[list[str], str | None]:
    first = next(iter(unpack([_file])), None)
    table = (
        stream_table(first, reading.language, reading.encoding, "text")[0] if first and first.suffix in TABLES else None
    )
    return (table.header, table.text_column()) if table else ([], None)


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
    upload = st.file_uploader("word2vec, GloVe, fastText or Projector vectors, plain or compressed")
    with st.expander("Projector metadata, language"):
        labels = st.file_uploader("Metadata, for a Projector file")
        language = language_box("vector_language")
    name = st.text_input("Name", upload.name[:MAX_NAME_LENGTH] if upload else "", max_chars=MAX_NAME_LENGTH)
    if st.button("Import", type="primary", disabled=not upload) and upload:
        metadata = UserFile(labels.name, labels.getvalue()) if labels else None
        task = named_task(
            import_task(UserFile(upload.name, upload.getvalue()), metadata, language), name.strip() or "Imported"
        )
        st.session_state["importing"] = jobs.start(task).task
        st.rerun()
