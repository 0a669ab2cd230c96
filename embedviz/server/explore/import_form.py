"""Importing a user's vectors on the Explore page."""

import streamlit as st

from embedviz.api.session import Session
from embedviz.files.vector_tables import is_table_file, vector_table
from embedviz.server.explore.view import ExploreView
from embedviz.store.names import MAX_NAME_LENGTH
from embedviz.tasks.uploads import VectorImport
from embedviz.widgets.address import change_view
from embedviz.widgets.layout import file_box
from embedviz.widgets.new_models import models_arrived, start_model
from embedviz.widgets.reading import language_box, table_panel, user_files

_IS_OPEN = "import_open"


def watch_import(session: Session, view: ExploreView) -> None:
    """When the import is done, its model becomes the page's. Call this before `import_popover`, which it closes."""
    if view.importing and models_arrived(session, view.importing, "importing"):
        st.session_state[_IS_OPEN] = False
        change_view(model=view.importing[0])
        st.rerun()


def import_popover(session: Session) -> None:
    workspace = session.workspace
    with st.popover("Import vectors", icon=":material/upload:", key=_IS_OPEN, on_change="rerun"):
        upload = file_box(workspace, "word2vec, GloVe, fastText or Projector vectors, plain or compressed")
        file = user_files([upload])[0] if upload else None
        if file and is_table_file(file):
            file = table_panel(file, vector_table)
        with st.expander("Projector metadata, language"):
            labels = file_box(workspace, "Metadata, for a Projector file")
            language = language_box("vector_language")
        name = st.text_input("Name", upload.name[:MAX_NAME_LENGTH] if upload else "", max_chars=MAX_NAME_LENGTH)
        if st.button("Import", type="primary", disabled=not file) and file:
            task = VectorImport(file, user_files([labels])[0] if labels else None, language, workspace.person)
            change_view(importing=(start_model(session, task, name.strip() or "Imported"),))
            st.rerun()
