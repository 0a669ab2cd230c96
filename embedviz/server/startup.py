"""Starting and stopping the server."""

import asyncio
import logging
import os
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from embedviz.errors import UserError
from embedviz.paths import APP_ROOT, home
from embedviz.server import identity
from embedviz.widgets.text import plain
from embedviz.store import housekeeping
from embedviz.store import workspace as people
from embedviz.jobs.scheduler import Jobs
from embedviz.jobs.workers import ProcessWorker

jobs = Jobs(ProcessWorker)


def serve(port: int | None, host: str | None, browser: bool, classroom: bool, scheduler: str | None) -> None:
    """`streamlit run`, which finds the safe defaults in the `.streamlit` folder beside the script."""
    from streamlit.web.cli import main

    options = [f"--server.port={port}"] if port else []
    if host:
        options.append(f"--server.address={host}")
    if not browser:
        options.append("--server.headless=true")
    if classroom:
        os.environ["EMBEDVIZ_CLASSROOM"] = "1"
    with jobs.cluster(scheduler):
        main(["run", str(APP_ROOT / "app.py"), *options], prog_name="streamlit")


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    people.identify_with(identity.browsing_person)
    print(f"  Workspace: {home()}", flush=True)
    if identity.is_classroom():
        print(
            f"  Others see only their own work. Your own link, to keep to yourself: {identity.owner_link()}", flush=True
        )
    if not st.get_option("server.headless"):  # Streamlit opens no browser for an `st.App`
        opener = threading.Thread(target=webbrowser.open, args=(identity.owner_link(),), daemon=True)
        asyncio.get_running_loop().call_later(0.3, opener.start)
    housekeeping.trim_in_background()
    yield
    jobs.close()


def show_error(error: BaseException) -> bool:
    """Any error as one plain message. The terminal gets the details of those that we did not foresee."""
    if isinstance(error, UserError | OSError):
        st.error(plain(error if people.is_owner() else str(error).replace(str(home()), "workspace")))
    else:
        logging.getLogger(__name__).error("A page failed", exc_info=error)
        st.error("Something went wrong in embedviz. The terminal that runs it has the details.")
    return True


def _plotly_script(_request: Request) -> Response:
    """For figures that the browser saves as HTML."""
    from plotly.offline import get_plotlyjs

    return Response(get_plotlyjs(), media_type="text/javascript")


app_options: dict[str, Any] = {
    "lifespan": lifespan,
    "middleware": [Middleware(identity.Identity)],
    "routes": [Route("/{base:path}plotly.js", _plotly_script)],
    "on_script_error": show_error,
}
