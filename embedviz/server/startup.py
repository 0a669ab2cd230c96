"""Starting and stopping the server."""

import asyncio
import os
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from embedviz.api.session import serving
from embedviz.jobs.scheduler import Scheduler
from embedviz.jobs.workers import ProcessWorker
from embedviz.papers.registry import PAPERS
from embedviz.paths import APP_ROOT, home
from embedviz.server import identity
from embedviz.store import housekeeping
from embedviz.store.workspace import OWNER, Workspace
from embedviz.widgets.waiting import show_error

scheduler = Scheduler(ProcessWorker)


def serve(port: int | None, host: str | None, browser: bool, classroom: bool, cluster: str | None) -> None:
    """`streamlit run`, which finds the safe defaults in the `.streamlit` folder beside the script."""
    from streamlit.web.cli import main

    options = [f"--server.port={port}"] if port else []
    if host:
        options.append(f"--server.address={host}")
    if not browser:
        options.append("--server.headless=true")
    if classroom:
        os.environ["EMBEDVIZ_CLASSROOM"] = "1"
    with scheduler.cluster(cluster):
        main(["run", str(APP_ROOT / "app.py"), *options], prog_name="streamlit")


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    serving.set()
    print(f"  Workspace: {home()}", flush=True)
    if identity.is_classroom():
        print(
            f"  Others see only their own work. Your own link, to keep to yourself: {identity.owner_link()}", flush=True
        )
    if not st.get_option("server.headless"):  # Streamlit opens no browser for an `st.App`
        opener = threading.Thread(target=webbrowser.open, args=(identity.owner_link(),), daemon=True)
        asyncio.get_running_loop().call_later(0.3, opener.start)
    housekeeping.trim_in_background(Workspace(home(), OWNER))
    yield
    scheduler.close()


@cache
def warm_up() -> None:
    """Loads, while the first page is being read, what would hold up a later one."""
    threading.Thread(target=_load_papers, name="Warming up", daemon=True).start()


def _load_papers() -> None:
    for paper in PAPERS.values():
        if load := paper.panels().warm_up:
            load()


def _show_page_error(error: BaseException) -> bool:
    show_error(error, identity.browsing_workspace().is_owner)
    return True


def _plotly_script(_request: Request) -> Response:
    """For figures that the browser saves as HTML."""
    from plotly.offline import get_plotlyjs

    return Response(get_plotlyjs(), media_type="text/javascript")


app_options: dict[str, Any] = {
    "lifespan": lifespan,
    "middleware": [Middleware(identity.Identity)],
    "routes": [Route("/{base:path}plotly.js", _plotly_script)],
    "on_script_error": _show_page_error,
}
