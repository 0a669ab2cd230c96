import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.downloads import at_hand
from embedviz.store.workspace import OWNER, Workspace
from tests.fetch_data import MIRROR
from tests.patience import JOB_PATIENCE_SECONDS
from tests.planted import planted_lines

# Only a mirror that was named on purpose is read. It may hold files that are not in the catalogue.
NAMED_MIRROR = Path(os.environ["EMBEDVIZ_MIRROR"]).resolve() if os.environ.get("EMBEDVIZ_MIRROR") else None
settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def no_network(tmp_path_factory):
    """Everything but loopback goes to a proxy that refuses it: a port that we hold and never listen on."""
    with socket.socket() as closed, pytest.MonkeyPatch.context() as patch:
        closed.bind(("127.0.0.1", 0))
        for name in [name for name in os.environ if name.startswith("PIP_") or name.lower().endswith("_proxy")]:
            patch.delenv(name)
        for scheme in ("http", "https"):
            patch.setenv(f"{scheme}_proxy", f"http://127.0.0.1:{closed.getsockname()[1]}")
        patch.setenv("no_proxy", "127.0.0.1,localhost")
        patch.setenv("PIP_CONFIG_FILE", os.devnull)
        patch.setenv("EMBEDVIZ_HOME", str(tmp_path_factory.mktemp("home")))
        patch.delenv("EMBEDVIZ_MIRROR", raising=False)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("EMBEDVIZ_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def main_module(monkeypatch):
    """Streamlit's AppTest leaves its script as `__main__`, which every process spawned later would run and die of."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture
def owner(home):
    return Workspace(home, OWNER)


@pytest.fixture(scope="session")
def real_home(tmp_path_factory):
    return tmp_path_factory.mktemp("real")


@pytest.fixture
def real_data(monkeypatch, home, real_home):
    """Call it with the data sets that a test needs. Such tests share a workspace, and skip without the data."""

    def need(*names):
        monkeypatch.setenv("EMBEDVIZ_HOME", str(real_home))
        monkeypatch.setenv("EMBEDVIZ_MIRROR", str(MIRROR))
        if missing := [name for name in names if not at_hand(dataset(name))]:
            pytest.skip(f"`make test-data` has not fetched {', '.join(missing)}")

    return need


@pytest.fixture(scope="session")
def planted_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("planted") / "planted.csv"
    path.write_text("voice,text\n" + "".join(f"{voice},{line}\n" for line, voice in planted_lines()))
    return path


@pytest.fixture
def same_meaning(tmp_path):
    """Rated high if the meaning is the same, and low if the voice is."""
    rows = [f"old{n},{other},{rating}" for n in range(30) for other, rating in ((f"new{n}", 9), (f"old{n + 10}", 1))]
    (tmp_path / "mine.csv").write_text("\n".join(rows))
    return tmp_path / "mine.csv"


@pytest.fixture
def cli():
    def run(*arguments, ok=True):
        command = [sys.executable, "-m", "embedviz", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, encoding="utf-8", timeout=JOB_PATIENCE_SECONDS)
        assert (done.returncode == 0) == ok, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run
