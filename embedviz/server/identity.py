"""Telling the owner's browser from visitors', and one visitor from another. docs/classroom.md gives the rules."""

import hashlib
import os
import secrets
from functools import cache
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.runtime.scriptrunner import get_script_run_ctx

from embedviz.paths import atomic, home
from embedviz.store.workspace import OWNER, Workspace
from embedviz.tasks.limits import VISITOR_UPLOAD_MEGABYTES

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_PERSON_HEADER = "x-embedviz-person"
_VISITOR_COOKIE = "embedviz_visitor"
_COOKIE_OPTIONS = f"Path=/; Max-Age={400 * 24 * 3600}; HttpOnly; SameSite=Lax"
_PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via", "cf-connecting-ip", "true-client-ip")


def browsing_workspace() -> Workspace:
    """For the person whom the middleware named. Off a page's thread there is nobody, and nobody is a visitor."""
    headers = st.context.headers if get_script_run_ctx(suppress_warning=True) else {}
    return Workspace(home(), headers.get(_PERSON_HEADER, "nobody"))


def is_classroom() -> bool:
    return bool(os.environ.get("EMBEDVIZ_CLASSROOM")) or st.get_option("server.address") not in _LOOPBACK


def local_address() -> str:
    address = st.get_option("server.address")
    host = "localhost" if address in (None, "0.0.0.0", "::") else f"[{address}]" if ":" in address else address
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    return f"{scheme}://{host}:{st.get_option('server.port')}/{st.get_option('server.baseUrlPath').strip('/')}"


def owner_link() -> str:
    return f"{local_address()}?owner={_owner_token()}"


class Identity:
    """Middleware that gives each browser a cookie, and tells pages in a header who is asking."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._classroom = is_classroom()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request = HTTPConnection(scope)
        # Cookies are shared between ports, and each workspace has a token of its own.
        owner_cookie = f"embedviz_owner_{_hashed(_owner_token())[:8]}"
        if scope["type"] == "http" and _is_token(request.query_params.get("owner", "")):
            cookie = f"{owner_cookie}={_owner_token()}; {_COOKIE_OPTIONS}"
            rest = request.url.remove_query_params("owner").query
            return await RedirectResponse(f"?{rest}", headers={"set-cookie": cookie})(scope, receive, send)
        visitor = request.cookies.get(_VISITOR_COOKIE) or secrets.token_hex(16)
        is_owner = self._is_local(request.headers) | _is_token(request.cookies.get(owner_cookie, ""))
        if not is_owner and int(request.headers.get("content-length", 0)) > (VISITOR_UPLOAD_MEGABYTES + 1) * 2**20:
            refusal = PlainTextResponse(f"A visitor's upload may have {VISITOR_UPLOAD_MEGABYTES} MB.", 413)
            return await refusal(scope, receive, send)
        MutableHeaders(scope=scope)[_PERSON_HEADER] = OWNER if is_owner else _hashed(visitor)

        async def with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start" and _VISITOR_COOKIE not in request.cookies:
                headers = MutableHeaders(scope=message)
                if headers.get("content-type", "").startswith("text/html"):  # never on what a proxy may cache
                    headers.append("set-cookie", f"{_VISITOR_COOKIE}={visitor}; {_COOKIE_OPTIONS}")
            await send(message)

        return await self._app(scope, receive, with_cookie)

    def _is_local(self, headers: Headers) -> bool:
        """Whether the request came straight from this computer, to a server that only this computer can reach."""
        if self._classroom or any(name.startswith(_PROXY_HEADERS) for name in headers):
            return False
        here = {f"{f'[{host}]' if ':' in host else host}:{st.get_option('server.port')}" for host in _LOOPBACK}
        if headers.get("host") in here and ("origin" not in headers or urlsplit(headers["origin"]).netloc in here):
            return True
        # A proxy that adds no header lets its visitors pose as local, so from now on only the token counts.
        self._classroom = True
        print(f"  The app was reached through a proxy. To keep your own work in view, open {owner_link()}", flush=True)
        return False


@cache
def _owner_token() -> str:
    if not (path := home() / "owner-token").exists():
        with atomic(path) as draft:
            draft.touch(0o600)
            draft.write_text(secrets.token_urlsafe(24))
    return path.read_text().strip()


def _is_token(offered: str) -> bool:
    return bool(offered) and secrets.compare_digest(offered.encode(), _owner_token().encode())


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()[:20]
