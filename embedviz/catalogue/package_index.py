"""Reading a catalogue file from its origin: an address, conda-forge, or the index that the user's pip is set up to use."""

import ast
import os
import subprocess
import sys
from collections.abc import Iterator
from functools import cache

from httpx2 import ReadError, RemoteProtocolError
from unearth import PackageFinder
from unearth.auth import MultiDomainBasicAuth
from unearth.fetchers import PyPIClient


def remote_chunks(origin: str, filename: str, timeout: float, size: int) -> Iterator[bytes]:
    """A ValueError says that the transfer broke off and is worth another try, and a LookupError that it is not."""
    kind, _, detail = origin.partition(":")
    try:
        if kind == "pypi":
            finder = _configured_finder(timeout)
            client, address = finder.session, _find_file(finder, detail, filename)
        else:
            client = PyPIClient(timeout=timeout, follow_redirects=True)
            address = f"{_conda_forge()}{detail}/{filename}" if kind == "conda-forge" else origin
        with client.get_stream(address) as response:
            if response.status_code != 200:
                raise LookupError(f"the server answered {response.status_code}")
            yield from response.iter_bytes(size)
    except (ReadError, RemoteProtocolError) as error:
        raise ValueError from error
    except LookupError:
        raise
    except Exception as error:  # the finder, its client and a proxy's settings have no common base for their errors
        raise LookupError(f"no complete answer: {type(error).__name__}") from error


def _configured_finder(timeout: float) -> PackageFinder:
    settings = _pip_settings()
    index, extras = settings.get("index-url", "").split(), settings.get("extra-index-url", "").split()
    client = PyPIClient(timeout=timeout, follow_redirects=True, trusted_hosts=settings.get("trusted-host", "").split())
    client.auth = MultiDomainBasicAuth(prompting=False, index_urls=[*index, *extras])
    finder = PackageFinder(client, index_urls=index, ignore_compatibility=True)
    for address in extras:
        finder.add_index_url(address)
    if settings.get("no-index", "").lower() in {"1", "true", "yes", "on"}:
        finder.sources.clear()
    for address in settings.get("find-links", "").split():
        finder.add_find_links(address)
    return finder


def _find_file(finder: PackageFinder, requirement: str, filename: str) -> str:
    for package in finder.find_matches(requirement, allow_yanked=True):
        if package.link.filename == filename:
            return package.link.normalized
    raise LookupError("the package index did not offer it")


def _conda_forge() -> str:
    from rattler import Channel

    alias = os.environ.get("CONDA_CHANNEL_ALIAS")
    return f"{alias.rstrip('/')}/conda-forge/" if alias else str(Channel("conda-forge").base_url)


def _pip_settings() -> dict[str, str]:
    """pip's options by name. The environment outranks its files, and works where pip is not installed."""
    variables = {name[4:].lower().replace("_", "-"): value for name, value in os.environ.items() if name[:4] == "PIP_"}
    return _pip_files(os.environ.get("PIP_CONFIG_FILE")) | variables


@cache
def _pip_files(_config_file: str | None) -> dict[str, str]:
    listed = subprocess.run([sys.executable, "-m", "pip", "config", "list"], capture_output=True, text=True).stdout
    values = dict(line.split("=", 1) for line in listed.splitlines() if "=" in line)
    return {
        name.removeprefix(section): ast.literal_eval(value)
        for section in ("global.", "install.")
        for name, value in values.items()
        if name.startswith(section)
    }
