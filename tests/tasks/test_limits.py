"""A visitor's memory and disk, and the question before large work."""

import gzip
import shutil
import time
import tracemalloc
from dataclasses import dataclass

import numpy as np
import pytest

from embedviz.analysis.model import train_model
from embedviz.analysis.space import Space, Vocabulary
from embedviz.errors import UserError
from embedviz.files.user_corpus import Reading
from embedviz.files.user_file import UserFile
from embedviz.jobs.job import Cost, Unconfirmed
from embedviz.jobs.scheduler import Scheduler
from embedviz.jobs.task import Together
from embedviz.neural.recipe import BERT
from embedviz.papers.ngrams.tuning import Attempt
from embedviz.papers.registry import PAPERS
from embedviz.paths import SAMPLE_DATA
from embedviz.store import names
from embedviz.store.models import has_model
from embedviz.tasks import limits
from embedviz.tasks.corpora import catalogue_corpus
from embedviz.tasks.evaluation import Benchmarks
from embedviz.tasks.maps import WordMap
from embedviz.tasks.networks import NetworkTraining
from embedviz.tasks.training import Naming, Training, training_cost
from embedviz.tasks.uploads import Attachment, CorpusUpload, VectorImport
from tests.jobs.toy_tasks import Waiting, wait_for
from tests.patience import PATIENCE_SECONDS
from tests.people import session_of, workspace_of
from tests.store.diaries import train, upload

WIKIPEDIA = catalogue_corpus("wikipedia")


@dataclass(frozen=True)
class NetworkWithoutData(NetworkTraining):
    def data(self, job):
        return []

    @staticmethod
    def train(*arguments):
        raise AssertionError("It was admitted.")


def one_pass(method="cbow", **settings):
    return Training.of(WIKIPEDIA, method, epochs=1, **settings)


def without_a_click(task):
    return Scheduler().start(task, workspace_of(), confirmed=False).future.exception(PATIENCE_SECONDS)


def test_buckets_count_towards_memory_in_models_and_in_tuning():
    large = one_pass("cbow-char", dim=2048, min_count=1)
    pairs = Benchmarks((), (UserFile("pairs.csv", SAMPLE_DATA / "word_pairs.csv"),), "en")
    for task in (large, Attempt(1, large, pairs)):
        with pytest.raises(UserError, match=r"GB of memory, and a visitor's limit is 2\.0 GB"):
            session_of("visitor").result(task)


def test_a_network_has_the_same_limits():
    pytest.importorskip("torch")
    with pytest.raises(UserError, match="about 27 minutes, and a visitor's limit is 15"):
        session_of("visitor").result(NetworkWithoutData(BERT.sized(1, 512)))


def test_an_upload_is_measured_unpacked(monkeypatch):
    monkeypatch.setattr(limits, "VISITOR_UPLOAD_MEGABYTES", 1)
    file = UserFile("owls.txt.gz", gzip.compress(b"owl 1 2\n" * 140_000))
    for task in (
        CorpusUpload((file,), Reading(), "owls", "visitor"),
        VectorImport(file, None, "en", "visitor"),
        Attachment(file, "benchmark", "visitor"),
    ):
        with pytest.raises(UserError, match="more than 1 MB unpacked"):
            session_of("visitor").result(task)
    assert session_of().result(CorpusUpload((file,), Reading(), "owls", "owner")).words == 420_000


@pytest.mark.parametrize("settings", [{}, {"method": "cbow-char"}, {"method": "sent2vec", "word_ngrams": 3}])
def test_the_estimates_are_near_what_training_takes(home, settings):
    text, training = session_of().result(WIKIPEDIA), one_pass(min_count=1, **settings)
    session_of().result(training)  # it also compiles the kernel, which the peak below must leave out
    stored = sum(path.stat().st_size for path in (home / "models" / training.key).iterdir())
    tracemalloc.start()
    train_model(text, training.recipe, "")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    cost = training_cost(text, training.recipe)
    assert cost.disk == pytest.approx(stored, rel=0.05)
    assert peak < cost.memory < 2 * peak


def test_disk_counts_what_is_kept_or_new_and_is_each_visitors_own(monkeypatch):
    session, keen = session_of("keen"), workspace_of("keen")
    first, second, third = (one_pass(seed=seed) for seed in range(3))
    size = training_cost(session_of().result(WIKIPEDIA), first.recipe).disk
    monkeypatch.setattr(limits, "VISITOR", limits.VISITOR._replace(disk=2.5 * size))
    names.give_name(keen, "kept", session.result(first).key)
    session.result(second)
    with pytest.raises(UserError, match="Delete a model or a corpus"):
        session.result(third)
    assert not has_model(keen, third.key)
    train(upload("diary.csv", person="other"), "theirs", "other")
    both, later = limits.disk_used(keen), time.time() + 3700
    monkeypatch.setattr(time, "time", lambda: later)
    assert limits.disk_used(keen) == pytest.approx(both / 2, rel=0.01)
    names.delete(keen, "kept")
    assert limits.disk_used(keen) == 0


def test_visitors_leave_the_owner_some_disk(monkeypatch, tmp_path):
    nearly_full = shutil.disk_usage(tmp_path)._replace(free=10**9)
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: nearly_full)
    with pytest.raises(UserError, match="disk is nearly full"):
        upload("diary.csv", person="visitor")
    assert train(upload("diary.csv"), "the owner's") == "the owner's"


def test_jobs_that_start_together_share_one_visitors_memory_and_disk(tmp_path):
    scheduler, most = Scheduler(cores=4), Cost(1, 1.5e9, 1.2e9)

    def start(name, person="keen", cost=most):
        return scheduler.start(Waiting(name, tmp_path / "go", cost=cost), workspace_of(person))

    wait_for(start("first"), "Waiting for the file")
    wait_for(second := start("second"), "Waiting for your other work")
    assert "store about 3.6 GB" in str(start("third").future.exception(PATIENCE_SECONDS))
    wait_for(start("theirs", "other", most._replace(disk=0)), "Waiting for the file")
    (tmp_path / "go").touch()
    assert second.future.result(PATIENCE_SECONDS)


def test_large_work_waits_for_a_click_even_the_owners(home):
    large = [one_pass(dim=2048, min_count=1, seed=seed) for seed in (1, 2)]
    asked = without_a_click(Together((*large, one_pass()), "All"))
    assert isinstance(asked, Unconfirmed)
    assert asked.cost.disk == pytest.approx(2 * 304 * 2**20, rel=0.01)
    assert [path.name for path in (home / "models").iterdir()] == [one_pass().key]


def test_a_click_reaches_all_that_the_work_needs(monkeypatch):
    monkeypatch.setattr(limits, "LARGE", Cost(0, 0, 0))
    task = Naming(one_pass(), "mine", "owner")
    assert isinstance(without_a_click(task), Unconfirmed)
    assert session_of().result(task) == "mine"


def test_a_slow_map_waits_for_a_click():
    space = Space(Vocabulary([f"w{n}" for n in range(50_000)]), np.ones((50_000, 8), np.float32), "many")
    assert isinstance(without_a_click(WordMap(space, np.arange(50_000), "tsne", 3)), Unconfirmed)


def test_no_default_is_large_and_one_visitor_can_run_them_all(real_data):
    real_data("style-mix", "general-english", "bible-en", "bible-fr")
    session = session_of()
    trials = [trial for paper in PAPERS.values() for trial in paper.default_run(session)[0].trials]
    trainings = {training.key: training for trial in trials for training in trial.inputs(Training)}
    costs = [training_cost(session.result(training.corpus), training.recipe) for training in trainings.values()]
    assert (np.max(costs, axis=0) < limits.LARGE).all()
    assert sum(cost.disk for cost in costs) < 0.6 * limits.VISITOR.disk
