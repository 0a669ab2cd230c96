"""Finding a package's file on the index that the user's pip is set up to use."""

import ast
import os
import subprocess
import sys
from functools import cache

from unearth import PackageFinder
from unearth.auth import MultiDomainBasicAuth
from unearth.fetchers import PyPIClient


@cache
def plain_client(timeout: float) -> PyPIClient:
    return PyPIClient(timeout=timeout, follow_redirects=True)


def configured_finder(timeout: float) -> PackageFinder:
    settings = _pip_settings()
    index, extras = settings.get("index-url", "").split(), settings.get("extra-index-url", "").split()
    client = PyPIClient(
        timeout=timeout,
        follow_redirects=True,
        trusted_hosts=settings.get("trusted-host", "").split(),
    )
    client.auth = MultiDomainBasicAuth(prompting=False, index_urls=[*index, *extras])
    finder = PackageFinder(client, index_urls=index, ignore_compatibility=True)
    for address in extras:
        finder.add_index_url(address)
    if settings.get("no-index", "").lower() in {"1", "true", "yes", "on"}:
        finder.sources.clear()
    for address in settings.get("find-links", "").split():
        finder.add_find_links(address)
    return finder


def find_file(finder: PackageFinder, requirement: str, filename: str) -> str:
    for package in finder.find_matches(requirement, allow_yanked=True):
        if package.link.filename == filename:
            return package.link.normalized
    raise LookupError("the package index did not offer it")


def conda_address(platform: str, filename: str) -> str:
    from rattler import Channel, ChannelConfig

    alias = os.environ.get("CONDA_CHANNEL_ALIAS")
    channel = Channel("conda-forge", ChannelConfig(alias.rstrip("/") + "/") if alias else None)
    return f"{channel.base_url}{platform}/{filename}"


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
