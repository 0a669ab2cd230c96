"""Uploading test files. They are kept in the workspace and named in the view, so they outlast a tab and a reload."""

from typing import Any

import streamlit as st

from embedviz.api.session import Session
from embedviz.files.benchmarks import benchmark_table
from embedviz.files.tables import TableReader
from embedviz.store import attachments
from embedviz.store.workspace import Workspace
from embedviz.tasks.uploads import Attachment
from embedviz.widgets.address import change_view, current_view
from embedviz.widgets.layout import file_box
from embedviz.widgets.reading import table_panel, user_files
from embedviz.widgets.text import plain


def attachment_box(
    session: Session,
    label: str = "Your own word pairs or analogies",
    field: str = "tests",
    purpose: str = "benchmark",
    reader: TableReader | None = benchmark_table,
    language: str = "en",
    only_one: bool = False,
) -> None:
    """`field` holds the keys of the files in use. Earlier files of the same purpose are listed, to use or to delete."""
    workspace, used = session.workspace, getattr(current_view(), field)
    # The uploader is emptied after each upload by giving it a new key.
    key = f"attach {field} {st.session_state.get('files attached', 0)}"
    if uploads := file_box(workspace, label, accept_multiple_files=not only_one, key=key):
        st.session_state["files attached"] = st.session_state.get("files attached", 0) + 1
        tasks = [Attachment(file, purpose, workspace.person) for file in user_files([uploads] if only_one else uploads)]
        added = [session.scheduler.run(task, workspace) for task in tasks]
        change_view(**{field: tuple(dict.fromkeys(added if only_one else [*used, *added]))})
        st.rerun()
    kept = attachments.attachment_names(workspace, purpose)
    for each, name in (kept | {each: "A file that you do not have" for each in used if each not in kept}).items():
        with st.container(horizontal=True, vertical_alignment="center"):
            # A button says what it does, so a state that the browser resends cannot flip it, as it could a checkbox.
            if each in used:
                st.markdown(f":material/check: **{plain(name)}**", width="stretch")
                _button("Leave out", each, field, tuple(other for other in used if other != each))
            else:
                st.markdown(f":gray[{plain(name)}]", width="stretch")
                _button("Use", each, field, (each,) if only_one else (*used, each))
            if each in kept:
                arguments = session, field, each
                st.button("Delete", f"delete {field} {each}", on_click=_delete, args=arguments, type="tertiary")
        if each in used and each in kept and reader:
            _reading_panel(workspace, each, reader, language)


def _reading_panel(workspace: Workspace, key: str, reader: TableReader, language: str) -> None:
    file = attachments.load_attachment(workspace, key)
    shown, edition = st.session_state.get(f"reading {key}", (file.choices, 0))
    if shown != file.choices:  # another tab has changed them, and this tab's controls must not change them back
        edition += 1
    if (choices := table_panel(file, reader, language, edition).choices) != file.choices:
        attachments.choose_reading(workspace, key, choices)
    st.session_state[f"reading {key}"] = choices, edition


def _button(label: str, key: str, field: str, used: tuple[str, ...]) -> None:
    changes: dict[str, Any] = {field: used}
    st.button(label, f"{label} {field} {key}", on_click=change_view, kwargs=changes, type="tertiary")


def _delete(session: Session, field: str, key: str) -> None:
    attachments.delete_attachment(session.workspace, key)
    change_view(**{field: tuple(other for other in getattr(current_view(), field) if other != key)})
