import pytest
import streamlit as st

from embedviz.server import identity

LOCAL = {"host": "localhost:8501", "origin": "http://localhost:8501"}


def server(monkeypatch, address="127.0.0.1"):
    """A function from a request's headers to whom the pages would take it for."""
    monkeypatch.setattr(st, "get_option", lambda name: {"server.address": address, "server.port": 8501}.get(name, ""))
    seen = []

    async def pages(scope, _receive, _send):
        seen.extend(value.decode() for name, value in scope["headers"] if name == b"x-embedviz-person")

    middleware = identity.Identity(pages)

    def who(headers):
        raw = [(name.encode(), value.encode()) for name, value in headers.items()]
        with pytest.raises(StopIteration):  # it never waits, so it needs no event loop
            middleware({"type": "websocket", "headers": raw}, None, None).send(None)
        return seen.pop()

    return who


def owner_cookie():
    token = identity._owner_token()
    return {"cookie": f"embedviz_owner_{identity._hashed(token)[:8]}={token}"}


@pytest.mark.parametrize("header", ["x-forwarded-for", "x-real-ip", "forwarded", "via"])
def test_a_proxys_header_makes_a_visitor_and_leaves_the_owner_be(monkeypatch, header):
    who = server(monkeypatch)
    assert who(LOCAL | {header: "127.0.0.1", "x-embedviz-person": "owner"}) != "owner"
    assert who(LOCAL) == "owner"


@pytest.mark.parametrize("sign", [{"host": "class.test"}, {"host": "localhost:9000"}, {"origin": "https://class.test"}])
def test_after_a_silent_proxy_only_the_token_counts(monkeypatch, capsys, sign):
    who = server(monkeypatch)
    assert who(LOCAL | sign) != "owner"
    assert who(LOCAL) != "owner"
    assert who(LOCAL | owner_cookie()) == "owner"
    assert identity.owner_link() in capsys.readouterr().out


@pytest.mark.parametrize("address", ["0.0.0.0", None, "192.0.2.7"])
def test_on_an_open_address_a_visitor_is_their_cookie(monkeypatch, address):
    who = server(monkeypatch, address)
    first, again, second = (who(LOCAL | {"cookie": f"embedviz_visitor={value}"}) for value in ("../x", "../x", "owner"))
    assert first == again != second != "owner"
    assert first.isalnum()
    assert who(LOCAL | {"cookie": owner_cookie()["cookie"] + "x"}) != "owner"
