"""No library reports usage. Each case runs in a new process with an empty home folder, and no opt-out of the user's."""

import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.lookup_transformer import write_lookup_transformer

ENCODE = """
import sys
from embedviz.analysis.transformer import Transformer
from embedviz.catalogue.pretrained import fetch_pretrained
from embedviz.progress import silent
from embedviz.jobs import workers

def encode(folder, _progress):
    return Transformer(fetch_pretrained(folder)).encode(["the dog"]).tolist()

if __name__ == "__main__":
    worker = workers.ProcessWorker() if sys.argv[2] == "process" else workers.ThreadWorker()
    print(worker.call(encode, (sys.argv[1],), silent))
    worker.stop()
"""
DOWNLOAD = """
import contextlib, huggingface_hub.constants
from embedviz.catalogue.pretrained import DownloadError, fetch_pretrained
with contextlib.suppress(DownloadError):
    fetch_pretrained("owl/encoder")
"""


def run(user, script, *arguments, **variables):
    (path := user.parent / "script.py").write_text(script)
    kept = ("PATH", "PYTHONPATH", "SYSTEMROOT", "EMBEDVIZ_HOME", "http_proxy", "https_proxy", "no_proxy")
    environment = {name: os.environ[name] for name in kept if name in os.environ}
    environment |= dict.fromkeys(("HOME", "USERPROFILE", "LOCALAPPDATA"), str(user)) | variables
    return subprocess.check_output([sys.executable, path, *arguments], env=environment, cwd=user, text=True).strip()


@pytest.fixture
def user(tmp_path):
    (folder := tmp_path / "user").mkdir()
    return folder


@pytest.mark.parametrize("worker", ["thread", "process"])
def test_a_sentence_through_the_transformer_leaves_no_device_id_or_events(user, tmp_path, worker):
    assert run(user, ENCODE, write_lookup_transformer(tmp_path), worker) == "[[1.5, 0.5, 0.0]]"
    assert not list(user.rglob("*"))


def test_hugging_face_is_asked_for_the_model_and_told_nothing_of_the_environment(user):
    requests = []

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            requests.append((self.path, self.headers["user-agent"]))
            self.send_response(404)
            self.send_header("X-Error-Code", "EntryNotFound")
            self.end_headers()

        do_GET = do_HEAD

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        run(user, DOWNLOAD, HF_ENDPOINT=f"http://127.0.0.1:{hub.server_port}")
        hub.shutdown()
    assert requests
    for path, agent in requests:
        assert path.startswith("/owl/encoder/") and "torch" not in agent and "agent/" not in agent
