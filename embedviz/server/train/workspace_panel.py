"""The owner's view of the server: its disk, its jobs, and who can reach it."""

import streamlit as st

from embedviz.api.session import Session
from embedviz.store import housekeeping
from embedviz.store.workspace import OWNER, Workspace
from embedviz.widgets.text import duration, plain

_WARNINGS = {
    "visitors": "Every visitor loses their models and uploads. This cannot be undone.",
    "cache": "Prepared lessons and finished studies will have to run again.",
    "downloads": "They will be downloaded again when they are needed. What named models need stays.",
}


def workspace_panel(session: Session) -> None:
    if not session.workspace.is_owner:
        st.caption(
            "You are a visitor here. Your uploads and models are kept for this browser, and other visitors cannot see "
            "them. If you run this app, open the owner's link that its terminal shows."
        )
        return
    panel = st.expander("Disk use and jobs", icon=":material/hard_drive:", key="workspace", on_change="rerun")
    if panel.open:
        with panel:
            st.caption(f"The workspace is {plain(session.workspace.home)}.")
            _disk(session.workspace)
            _jobs(session)


def _disk(workspace: Workspace) -> None:
    if doubt := housekeeping.doubt(workspace):
        st.warning(plain(doubt))
    for part, size in housekeeping.disk_use(workspace).items():
        amount, about, action = st.columns([1, 6, 2], vertical_alignment="center")
        amount.markdown(f"**{size / 1e6:,.1f} MB**")
        about.markdown(housekeeping.PARTS[part])
        if part in _WARNINGS and size:
            with action.popover(f"Clean {part}", key=f"clean {part} {size}"):
                st.markdown(_WARNINGS[part])
                if st.button("Delete them", f"really clean {part}", type="primary"):
                    housekeeping.clean(workspace, [part])
                    st.rerun()


def _jobs(session: Session) -> None:
    running = session.scheduler.asked_for()
    st.caption(f"Jobs under way: {len(running) or 'none'}.")
    for job in running:
        with st.container(horizontal=True, vertical_alignment="center"):
            if job.person == OWNER:
                st.markdown(f"**{plain(job.task.title)}.** Yours, for {duration(job.age)}. {plain(job.update.message)}")
            else:  # its title and messages hold their names for files and models
                st.markdown(f"**A visitor's job**, for {duration(job.age)}.")
            st.button("Cancel", f"stop {job.task.key}", on_click=job.cancel)
