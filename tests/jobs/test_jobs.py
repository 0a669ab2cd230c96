import os
import time
from dataclasses import dataclass

import pytest

from embedviz.errors import Cancelled, UserError
from embedviz.jobs.scheduler import MAX_JOBS_EACH, Scheduler
from embedviz.jobs.task import Task, Together
from embedviz.jobs.workers import ProcessWorker
from embedviz.progress import Update
from embedviz.store.workspace import OWNER, Workspace
from tests.jobs.toy_tasks import Waiting, until_file, wait_for
from tests.patience import PATIENCE_SECONDS
from tests.people import workspace_of


def deaf(_path, progress):
    progress(Update("Waiting for the file"))
    time.sleep(600)


def die(_path, _progress):
    os._exit(1)


@pytest.fixture
def processes():
    scheduler = Scheduler(ProcessWorker, cores=2)
    yield scheduler
    scheduler.close()


def test_two_requests_share_one_job_in_another_process(processes, owner, tmp_path):
    first, second = (processes.start(Waiting("a", tmp_path / "go"), owner) for _ in range(2))
    assert first is second
    wait_for(first, "Waiting for the file")
    (tmp_path / "go").touch()
    assert first.future.result(PATIENCE_SECONDS) != os.getpid()


def test_a_dead_worker_costs_no_one_else_their_job(processes, owner, tmp_path):
    survivor = processes.start(Waiting("a", tmp_path / "go"), owner)
    with pytest.raises(UserError, match="worker process died"):
        processes.run(Waiting("b", tmp_path, die), owner)
    (tmp_path / "go").touch()
    assert survivor.future.result(PATIENCE_SECONDS)
    assert processes.run(Waiting("b", tmp_path / "go"), owner)


@pytest.mark.parametrize("function", [until_file, deaf])
def test_cancelling_frees_the_worker(processes, owner, tmp_path, function):
    job = processes.start(Waiting("a", tmp_path / "never", function), owner)
    wait_for(job, "Waiting for the file")
    job.cancel()
    assert isinstance(job.future.exception(PATIENCE_SECONDS), Cancelled)
    assert processes.run(Waiting("b", tmp_path), owner)


def test_a_person_goes_ahead_of_a_study(owner, tmp_path):
    scheduler = Scheduler(cores=1)
    running = scheduler.start(Waiting("study 1", tmp_path / "go"), owner, urgent=False)
    wait_for(running, "Waiting for the file")
    queued = scheduler.start(Waiting("study 2", tmp_path), owner, urgent=False)
    wait_for(queued, "Waiting for a free core, number 1")
    assert scheduler.run(Waiting("person", tmp_path), owner)
    assert not queued.future.done()
    (tmp_path / "go").touch()
    assert queued.future.result(PATIENCE_SECONDS)


def test_shared_work_stops_only_when_nobody_wants_it(owner, tmp_path):
    scheduler, shared = Scheduler(), Waiting("shared", tmp_path / "never")
    first, second = (scheduler.start(Together((shared,), label), owner) for label in "ab")
    wait_for(first, "Waiting for the file")
    wait_for(second, "Waiting for the file")
    inner = scheduler.find(shared, owner)
    first.cancel()
    assert isinstance(first.future.exception(PATIENCE_SECONDS), Cancelled)
    assert inner.holders == {second}
    second.cancel()
    assert isinstance(inner.future.exception(PATIENCE_SECONDS), Cancelled)


def test_a_stored_result_is_not_made_again(owner):
    @dataclass(frozen=True)
    class Stored(Task[int]):
        title = "Stored"

        def run(self, job):
            raise AssertionError("It ran.")

        def stored(self, workspace):
            return 7

    assert Scheduler().run(Stored(), owner) == Scheduler().start(Stored(), owner).future.result(PATIENCE_SECONDS) == 7


def test_two_workspaces_share_no_job(owner, tmp_path):
    scheduler, task, another = Scheduler(), Waiting("a", tmp_path), Workspace(tmp_path / "another", OWNER)
    ours, theirs = scheduler.start(task, owner), scheduler.start(task, another)
    assert (scheduler.listed(Waiting, owner), scheduler.listed(Waiting, another)) == ([ours], [theirs])


def test_people_take_turns_and_are_told_their_place(tmp_path):
    scheduler, started = Scheduler(cores=1), {}
    for name in ["a1", "a2", "a3", "b1"]:
        started[name] = scheduler.start(Waiting(name, tmp_path / name), workspace_of(name[0]))
        wait_for(started[name], "Waiting for the file" if name == "a1" else "Waiting for a free")
    for number, name in enumerate(["b1", "a2", "a3"], 1):
        wait_for(started[name], f"Waiting for a free core, number {number}")
    for done, following in [("a1", "b1"), ("b1", "a2"), ("a2", "a3")]:
        (tmp_path / done).touch()
        wait_for(started[following], "Waiting for the file")
    scheduler.close()


def test_the_queue_refuses_a_visitor_past_the_limit_and_no_one_else(tmp_path):
    scheduler, keen, other = Scheduler(cores=1), workspace_of("keen"), workspace_of("other")
    for number in range(MAX_JOBS_EACH):
        scheduler.start(Waiting(f"job {number}", tmp_path / "go"), keen)
    with pytest.raises(UserError, match="which is the limit"):
        scheduler.start(Waiting("too many", tmp_path), keen)
    assert (len(scheduler.listed(Waiting, keen)), scheduler.listed(Waiting, other)) == (MAX_JOBS_EACH, [])
    theirs = scheduler.start(Waiting("theirs", tmp_path), other)
    (tmp_path / "go").touch()
    assert theirs.future.result(PATIENCE_SECONDS)
