"""Starting and stopping the server."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st

from embedviz.errors import UserError
from embedviz.paths import APP_ROOT, home
from embedviz.ui.text import plain
from embedviz.workspace.jobs import Jobs
from embedviz.workspace.workers import ProcessWorker

jobs = Jobs(ProcessWorker)


def serve(port: int | None, host: str | None, browser: bool) -> None:
    """`streamlit run`, which finds the safe defaults in the `.streamlit` folder beside the script."""
    from streamlit.web.cli import main

    options = [f"--server.port={port}"] if port else []
    if host:
        options.append(f"--server.address={host}")
    if host and host not in ("localhost", "127.0.0.1", "::1"):
        options.append("--server.allowedHosts=*")
    if not browser:
        options.append("--server.headless=true")
    main(["run", str(APP_ROOT / "app.py"), *options], prog_name="streamlit")


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    print(f"  Workspace: {home()}", flush=True)
    yield
    jobs.close()


def show_error(error: BaseException) -> bool:
    """Any error as one plain message. The terminal gets the details of those that we did not foresee."""
    if isinstance(error, UserError | OSError):
        st.error(plain(error))
    else:
        logging.getLogger(__name__).error("A page failed", exc_info=error)
        st.error("Something went wrong in embedviz. The terminal that runs it has the details.")
    return True
