import hashlib
import tarfile
import threading
import zipfile
from contextlib import suppress
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pyarrow as pa
import pytest

from embedviz.catalogue.datasets import Dataset, File, catalogue, dataset, datasets
from embedviz.catalogue.downloads import (
    DownloadError,
    bytes_to_download,
    fetch,
    fill_mirror,
    local_path,
    unpacked_conda_package,
)
from embedviz.errors import Cancelled, UserError
from embedviz.tasks.corpora import catalogue_corpus
from embedviz.tasks.downloads import NearestAvailable
from tests.people import session_of

CONTENT = b"owl fox\n" * 100_000
WHEEL = "owls-1.0-py3-none-any.whl"


class Handler(SimpleHTTPRequestHandler):
    def copyfile(self, source, out):
        self.server.asked.append(self.path)
        cut = "cut" in self.path or ("flaky" in self.path and self.server.asked.count(self.path) == 1)
        with suppress(ConnectionError):
            out.write(source.read(1000 if cut else -1))

    def log_message(self, *_):
        pass


@pytest.fixture
def site(tmp_path):
    folder = tmp_path / "site"
    (folder / "simple" / "owls").mkdir(parents=True)
    for name in ["owls.txt", "cut.txt", "flaky.txt", f"simple/owls/{WHEEL}"]:
        (folder / name).write_bytes(CONTENT)
    (folder / "long.txt").write_bytes(CONTENT * 10)
    (folder / "other.txt").write_bytes(b"other")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.asked = []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def owls(origin, path="texts/owls.txt"):
    file = File(path, len(CONTENT), hashlib.sha256(CONTENT).hexdigest(), origin)
    return Dataset("owls", "corpus", "Owls", (file,), "us", "MIT")


def test_a_file_is_fetched_once_with_progress(site):
    updates = []
    assert bytes_to_download(owls(f"{site}/owls.txt")) == len(CONTENT)
    assert fetch(owls(f"{site}/owls.txt"), updates.append)[0].read_bytes() == CONTENT
    assert (updates[-1].message, updates[-1].fraction) == ("Downloading Owls (0.8 MB)", 1)
    assert fetch(owls(f"{site}/gone.txt"))[0].read_bytes() == CONTENT


@pytest.mark.parametrize("configured_by", ["variable", "file"])
def test_a_package_comes_from_the_users_index(site, monkeypatch, tmp_path, configured_by):
    if configured_by == "variable":
        monkeypatch.setenv("PIP_INDEX_URL", f"{site}/simple")
    else:
        (tmp_path / "pip.conf").write_text(f"[global]\nindex-url = {site}/simple\n")
        monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    assert fetch(owls("pypi:owls==1.0", f"packages/{WHEEL}"))[0].read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("gone.txt", "404.*texts/owls.txt in a folder and set EMBEDVIZ_MIRROR"),
        ("cut.txt", "cut short"),
        ("other.txt", "checksum"),
        ("long.txt", "longer than the 800,000 bytes"),
    ],
)
def test_a_failure_is_explained_and_leaves_nothing(site, home, name, message):
    with pytest.raises(DownloadError, match=message):
        fetch(owls(f"{site}/{name}"))
    assert not [path for path in home.rglob("*") if path.is_file()]
    assert fetch(owls(f"{site}/owls.txt"))[0].read_bytes() == CONTENT


def test_a_transfer_that_breaks_off_is_tried_again_quietly(site, capfd):
    assert fetch(owls(f"{site}/flaky.txt"))[0].read_bytes() == CONTENT
    assert capfd.readouterr() == ("", "")


def test_a_conda_package_comes_from_the_users_channel_and_is_unpacked(site, tmp_path, monkeypatch):
    (tmp_path / "owls.txt").write_bytes(CONTENT)
    with tarfile.open(tmp_path / "files.tar", "w") as files:
        files.add(tmp_path / "owls.txt", "share/owls.txt")
    (package := tmp_path / "site" / "conda-forge" / "noarch" / "owls-1.0-0.conda").parent.mkdir(parents=True)
    with zipfile.ZipFile(package, "w") as archive:
        for part in ("pkg", "info"):
            archive.writestr(
                f"{part}-owls-1.0-0.tar.zst", pa.compress((tmp_path / "files.tar").read_bytes(), "zstd", True)
            )
    monkeypatch.setenv("CONDA_CHANNEL_ALIAS", site)
    content = package.read_bytes()
    file = File(f"packages/{package.name}", len(content), hashlib.sha256(content).hexdigest(), "conda-forge:noarch")
    (path,) = fetch(replace(owls(""), files=(file,)))
    assert (unpacked_conda_package(path) / "share" / "owls.txt").read_bytes() == CONTENT


def test_cancelling_leaves_nothing(site, home):
    def cancel(update):
        if update.fraction:
            raise Cancelled

    with pytest.raises(Cancelled):
        fetch(owls(f"{site}/owls.txt"), cancel)
    assert not [path for path in home.rglob("*") if path.is_file()]


def test_a_mirror_serves_another_workspace(site, tmp_path, monkeypatch):
    fill_mirror(owls(f"{site}/owls.txt"), tmp_path / "mirror")
    monkeypatch.setenv("EMBEDVIZ_HOME", str(tmp_path / "another"))
    monkeypatch.setenv("EMBEDVIZ_MIRROR", str(tmp_path / "mirror"))
    assert bytes_to_download(owls(f"{site}/gone.txt")) == 0
    assert fetch(owls(f"{site}/gone.txt"))[0].read_bytes() == CONTENT


def test_a_mirror_is_filled_again_but_keeps_a_file_of_the_users(site, tmp_path):
    entry, copy = owls(f"{site}/owls.txt"), tmp_path / "mirror" / "texts" / "owls.txt"
    for _ in range(2):
        fill_mirror(entry, tmp_path / "mirror")
    copy.write_bytes(b"my own owls")
    with pytest.raises(UserError, match="--force"):
        fill_mirror(entry, tmp_path / "mirror")
    assert copy.read_bytes() == b"my own owls"
    fill_mirror(entry, tmp_path / "mirror", force=True)
    assert copy.read_bytes() == CONTENT


def test_a_mix_goes_on_with_the_parts_that_it_has(site):
    had = [replace(owls(f"{site}/owls.txt", f"{name}.txt"), name=name) for name in "ab"]
    available = session_of().result(NearestAvailable(replace(dataset("style-mix"), parts=(*had, dataset("news")))))
    assert available.dataset.name == "a+b"
    assert [failure[:23] for failure in available.failures] == ["Could not download News"]


def test_without_a_network_there_is_still_wikipedia():
    available = session_of().result(NearestAvailable(dataset("style-mix")))
    assert (available.dataset.name, len(available.failures)) == ("wikipedia", 5)


def test_every_entry_is_complete():
    for entry in catalogue().values():
        assert entry.files and entry.credit and entry.licence, entry.name
        for file in entry.files:
            assert len(file.sha256) == 64
            assert not file.origin.startswith("installed:") or local_path(file).exists()


@pytest.mark.parametrize("name", [entry.name for entry in datasets("corpus") if entry.name != "general-english"])
def test_a_corpus_has_the_size_that_the_catalogue_states(real_data, name):
    real_data(name)
    corpus = session_of().result(catalogue_corpus(name))
    assert corpus.word_count == pytest.approx(dataset(name).words, rel=0.005)
