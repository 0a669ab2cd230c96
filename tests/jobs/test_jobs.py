import os
import threading
import time

import pytest

from embedviz.errors import Cancelled, UserError
from embedviz.jobs.scheduler import Jobs, Task
from embedviz.jobs.workers import ProcessWorker
from embedviz.progress import Update


def until_file(path, progress):
    while not path.exists():
        progress(Update("Waiting for the file", 0.5))
        time.sleep(0.01)
    return os.getpid()


def deaf(progress):
    progress(Update("Waiting for the file"))
    time.sleep(600)


def die(_progress):
    os._exit(1)


def computing(key, function, *arguments):
    return Task(key, key, lambda job: job.compute(function, *arguments))


def wait_for(job, message):
    deadline = time.monotonic() + 60
    while not job.update.message.startswith(message):
        assert time.monotonic() < deadline, job.update
        time.sleep(0.01)


@pytest.fixture
def processes():
    jobs = Jobs(ProcessWorker, cores=2)
    yield jobs
    jobs.close()


def test_two_requests_share_one_job_in_another_process(processes, tmp_path):
    first, second = (processes.start(computing("a", until_file, tmp_path / "go")) for _ in range(2))
    assert first is second
    wait_for(first, "Waiting for the file")
    (tmp_path / "go").touch()
    assert first.future.result(60) != os.getpid()


def test_a_dead_worker_costs_no_one_else_their_job(processes, tmp_path):
    survivor = processes.start(computing("a", until_file, tmp_path / "go"))
    with pytest.raises(UserError, match="worker process died"):
        processes.run(computing("b", die))
    (tmp_path / "go").touch()
    assert survivor.future.result(60)
    assert processes.run(computing("b", until_file, tmp_path / "go"))


@pytest.mark.parametrize("listens", [True, False])
def test_cancelling_frees_the_worker(processes, tmp_path, listens):
    job = processes.start(computing("a", until_file, tmp_path / "never") if listens else computing("a", deaf))
    wait_for(job, "Waiting for the file")
    job.cancel()
    assert isinstance(job.future.exception(60), Cancelled)
    assert processes.run(computing("b", until_file, tmp_path))


def test_a_person_goes_ahead_of_a_study(tmp_path):
    jobs = Jobs(cores=1)
    running = jobs.start(computing("study 1", until_file, tmp_path / "go"), urgent=False)
    wait_for(running, "Waiting for the file")
    queued = jobs.start(computing("study 2", until_file, tmp_path), urgent=False)
    wait_for(queued, "Waiting for a free core, number 1")
    assert jobs.run(computing("person", until_file, tmp_path))
    assert not queued.future.done()
    (tmp_path / "go").touch()
    assert queued.future.result(60)


def test_shared_work_stops_only_when_nobody_wants_it(tmp_path):
    jobs, shared = Jobs(), computing("shared", until_file, tmp_path / "never")
    first, second = (jobs.start(Task(key, key, lambda job: job.need(shared))) for key in "ab")
    wait_for(first, "Waiting for the file")
    wait_for(second, "Waiting for the file")
    inner = jobs.find("shared")
    first.cancel()
    assert isinstance(first.future.exception(60), Cancelled)
    assert inner.holders == {second}
    second.cancel()
    assert isinstance(inner.future.exception(60), Cancelled)


def test_a_stored_result_is_not_made_again():
    ran = threading.Event()
    assert Jobs().run(Task("a", "a", lambda _job: ran.set(), stored=lambda: 7)) == 7
    assert not ran.is_set()
