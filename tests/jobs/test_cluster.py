import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import embedviz
from embedviz.analysis.model import train_model
from embedviz.api.session import script_session
from embedviz.errors import Cancelled, UserError
from embedviz.jobs.cluster import connected
from embedviz.jobs.workers import Reused
from embedviz.progress import silent
from tests.patience import PATIENCE_SECONDS

distributed = pytest.importorskip("distributed")
scheduler = script_session().scheduler


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A scheduler, and two workers that each have a workspace of their own."""
    folder = tmp_path_factory.mktemp("cluster")
    common = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        "at.json",
    ]
    commands = [["scheduler", "--port", "0"], *[["worker", "--nthreads", "1", "--no-nanny"]] * 2]
    processes = [
        subprocess.Popen(
            [sys.executable, "-m", "dask", *command, *common],
            cwd=folder,
            env=os.environ | {"EMBEDVIZ_HOME": str(folder / f"home{number}")},
            stderr=subprocess.DEVNULL,
        )
        for number, command in enumerate(commands)
    ]
    try:
        with distributed.Client(
            scheduler_file=folder / "at.json", timeout=PATIENCE_SECONDS, set_as_default=False
        ) as client:
            client.wait_for_workers(2, timeout=PATIENCE_SECONDS)
            yield client
    finally:
        for process in processes:
            process.kill()
            process.wait()
    assert not list(folder.glob("home*"))


@pytest.fixture
def study(planted_file, tmp_path):
    (pairs := tmp_path / "pairs.csv").write_text("".join(f"posh{n},old{n % 7},{n / 2}\n" for n in range(20)))
    options = {"tests": [pairs], "language": "other", "source_column": "voice", "dim": 16, "epochs": 1}

    def run(progress=silent, **more):
        return script_session(progress).ask(embedviz.study, "window", planted_file, **options | more)

    return run


def test_an_absent_scheduler_is_one_clear_error(monkeypatch):
    monkeypatch.setattr("embedviz.jobs.cluster._CONNECT_SECONDS", 0.2)
    with (
        pytest.raises(UserError, match="No Dask scheduler answers"),
        scheduler.cluster(os.environ["http_proxy"].replace("http", "tcp")),
    ):
        pass


def test_cancelling_frees_the_remote_worker(cluster, planted_file):
    def give_up(update):
        if update.message.startswith("Training"):
            raise Cancelled

    with scheduler.cluster(cluster.scheduler.address), pytest.raises(Cancelled):
        slow = {"method": "skipgram", "dim": 16, "window": 100, "epochs": 1000, "subsample": 0}
        script_session(give_up).ask(embedviz.train, planted_file, **slow)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while any(cluster.run(lambda dask_worker: len(dask_worker.active_threads)).values()):
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_a_worker_with_other_code_is_refused(cluster, planted_file, monkeypatch):
    monkeypatch.setattr("embedviz.jobs.cluster._source_digest", lambda: "other code")
    with scheduler.cluster(cluster.scheduler.address), pytest.raises(UserError, match="another version"):
        embedviz.train(planted_file, dim=16)


def test_calls_spread_over_the_workers_which_keep_their_copy_of_a_corpus(cluster):
    def meet(corpus, meeting, progress):
        """Returns only once both workers run it."""
        distributed.Event(f"{meeting} {distributed.get_worker().address}").set()
        assert all(distributed.Event(f"{meeting} {address}").wait(PATIENCE_SECONDS) for address in addresses)
        return corpus

    addresses = list(cluster.nthreads())
    with connected(cluster.scheduler.address) as ours, ThreadPoolExecutor(2) as pool:
        for meeting in ("first", "second"):
            calls = [pool.submit(ours.call, meet, (Reused("key", "text"), meeting), silent) for _ in addresses]
            assert [call.result() for call in calls] == ["text", "text"]
            copies = [len(holders) for key, holders in cluster.who_has().items() if key.startswith("corpus")]
            assert copies == [2] and not cluster.amm.running()
    assert cluster.amm.running()


def test_an_interrupted_study_trains_only_what_is_missing(study, monkeypatch, home):
    trained = []

    def counted(corpus, recipe, *rest):
        trained.append(recipe.key)
        return train_model(corpus, recipe, *rest)

    def interrupt(update):
        if "parts done" in update.message and update.fraction > 0:
            raise KeyboardInterrupt

    monkeypatch.setattr("embedviz.tasks.training.train_model", counted)
    with pytest.raises(KeyboardInterrupt):
        study(progress=interrupt)
    # A cancelled job leaves the scheduler's list at once, but its thread may still store a model.
    while any(vars(thread).get("_target") == scheduler._run for thread in threading.enumerate()):
        time.sleep(0.05)
    had = {path.name for path in (home / "models").iterdir()}
    trained.clear()
    study()
    assert 0 < len(had) < 12 == len(had) + len(trained)
    assert not had & set(trained)


def test_a_study_gives_the_local_table_and_outlives_a_worker(cluster, study, monkeypatch, tmp_path):
    local = study()
    monkeypatch.setenv("EMBEDVIZ_HOME", str(tmp_path / "another"))
    monkeypatch.setattr(
        "embedviz.jobs.workers.ThreadWorker.call",
        lambda _, function, arguments, progress: only_reading(function, arguments, progress),
    )
    sent, submit, victims = [], distributed.Client.submit, list(cluster.run(os.getpid).values())[:1]

    def only_reading(function, arguments, progress):
        assert function is not train_model
        return function(*arguments, progress)

    def noted(client, function, *arguments, **options):
        sent.extend(each for each in arguments if type(each).__name__ == "Corpus")
        return submit(client, function, *arguments, **options)

    def kill_one(update):
        if victims and "parts done" in update.message and update.fraction > 0.3:
            os.kill(victims.pop(), signal.SIGKILL)

    monkeypatch.setattr(distributed.Client, "submit", noted)
    remote = study(scheduler=cluster.scheduler.address, progress=kill_one)
    assert not victims and len(cluster.nthreads()) == 1
    assert len(sent) == 1
    assert np.isfinite(local.rows["value"]).any()
    assert remote.rows.equals(local.rows) and remote.claims.equals(local.claims)
