"""A visitor's memory and disk, and the question before large work."""

import gzip
import shutil
import time
import tracemalloc

import numpy as np
import pytest
from embedviz.api.common import jobs
from embedviz.lessons import lesson_for

from embedviz.analysis.model import train_model
from embedviz.analysis.space import Space, Vocabulary
from embedviz.catalogue.datasets import dataset
from embedviz.errors import UserError
from embedviz.files.user_corpus import Reading
from embedviz.files.user_file import UserFile
from embedviz.jobs.scheduler import Cost, Jobs, Task, Unconfirmed, together
from embedviz.neural import recipe as networks
from embedviz.papers.ngrams.tuning import tuned_trial
from embedviz.store import names
from embedviz.store.models import has_model, model_task, training_cost
from embedviz.studies import STUDIES
from embedviz.studies.lesson import Lab
from embedviz.tasks import limits
from embedviz.tasks.corpora import catalogue_corpus, corpus_task, files_task
from embedviz.tasks.maps import map_task
from embedviz.tasks.networks import network_task
from embedviz.tasks.uploads import import_task
from embedviz.training.recipe import make_recipe
from tests.jobs.test_jobs import until_file, wait_for
from tests.people import as_person
from tests.store.test_visitors import upload_and_train

WIKIPEDIA = catalogue_corpus(dataset("wikipedia"))


def recipe(method="cbow", **settings):
    return make_recipe(WIKIPEDIA.key, WIKIPEDIA.words, method, **{"epochs": 1} | settings)


def limit(monkeypatch, **parts):
    monkeypatch.setattr(limits, "VISITOR", limits.VISITOR._replace(**parts))


def test_buckets_count_towards_memory_in_models_and_in_tuning():
    large = recipe("cbow-char", dim=2048, min_count=1)
    for task in (model_task(WIKIPEDIA, large), tuned_trial(WIKIPEDIA, [large], 1, "tuned").task):
        with as_person("visitor"), pytest.raises(UserError, match=r"GB of memory, and a visitor's limit is 2\.0 GB"):
            jobs.run(task)


def test_a_network_has_the_same_limits():
    pytest.importorskip("torch")
    task = network_task("bert", networks.BERT.sized(1, 512), [], lambda _job: [])
    with as_person("visitor"), pytest.raises(UserError, match="about 27 minutes, and a visitor's limit is 15"):
        jobs.run(task)


def test_an_upload_is_measured_unpacked(monkeypatch):
    monkeypatch.setattr(limits, "VISITOR_UPLOAD_MEGABYTES", 1)
    file = UserFile("owls.txt.gz", gzip.compress(b"owl 1 2\n" * 140_000))
    with as_person("visitor"):
        for task in (files_task([file], Reading(), "owls"), import_task(file)):
            with pytest.raises(UserError, match="more than 1 MB unpacked"):
                jobs.run(task)
    assert jobs.run(files_task([file], Reading(), "owls")).words == 420_000


@pytest.mark.parametrize("settings", [{}, {"method": "cbow-char"}, {"method": "sent2vec", "word_ngrams": 3}])
def test_the_estimates_are_near_what_training_takes(home, settings):
    text, wanted = jobs.run(corpus_task(WIKIPEDIA)), recipe(min_count=1, **settings)
    jobs.run(model_task(WIKIPEDIA, wanted))  # it also compiles the kernel, which the peak below must leave out
    stored = sum(path.stat().st_size for path in (home / "models" / wanted.key).iterdir())
    tracemalloc.start()
    train_model(text, wanted, "")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    cost = training_cost(text, wanted)
    assert cost.disk == pytest.approx(stored, rel=0.05)
    assert peak < cost.memory < 2 * peak


def test_disk_counts_what_is_kept_or_new_and_is_each_visitors_own(monkeypatch):
    jobs.run(corpus_task(WIKIPEDIA))
    recipes = [recipe(seed=seed) for seed in range(3)]
    limit(monkeypatch, disk=2.5 * training_cost(jobs.run(corpus_task(WIKIPEDIA)), recipes[0]).disk)
    with as_person("keen"):
        names.give_name("kept", jobs.run(model_task(WIKIPEDIA, recipes[0])).key)
        jobs.run(model_task(WIKIPEDIA, recipes[1]))
        with pytest.raises(UserError, match="Delete a model or a corpus"):
            jobs.run(model_task(WIKIPEDIA, recipes[2]))
    assert not has_model(recipes[2].key)
    with as_person("other"):
        upload_and_train("theirs")
    both, later = limits.disk_used("keen"), time.time() + 3700
    monkeypatch.setattr(time, "time", lambda: later)
    assert limits.disk_used("keen") == pytest.approx(both / 2, rel=0.01)
    with as_person("keen"):
        names.delete("kept")
    assert limits.disk_used("keen") == 0


def test_visitors_leave_the_owner_some_disk(monkeypatch, tmp_path):
    nearly_full = shutil.disk_usage(tmp_path)._replace(free=10**9)
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: nearly_full)
    with as_person("visitor"), pytest.raises(UserError, match="disk is nearly full"):
        upload_and_train("mine")
    upload_and_train("the owner's")


def costing(key, cost, file):
    def run(job):
        limits.admit(job, cost)
        return job.compute(until_file, file)

    return Task(key, key, run)


def test_jobs_that_start_together_share_one_visitors_memory_and_disk(tmp_path):
    queue, go, most = Jobs(cores=4), tmp_path / "go", Cost(1, 1.5e9, 1.2e9)
    with as_person("keen"):
        wait_for(queue.start(costing("first", most, go)), "Waiting for the file")
        wait_for(second := queue.start(costing("second", most, go)), "Waiting for your other work")
        assert "store about 3.6 GB" in str(queue.start(costing("third", most, go)).future.exception(60))
    with as_person("other"):
        wait_for(queue.start(costing("theirs", most._replace(disk=0), go)), "Waiting for the file")
    go.touch()
    assert second.future.result(60)


def test_large_work_waits_for_a_click_even_the_owners(home):
    large = [model_task(WIKIPEDIA, recipe(dim=2048, min_count=1, seed=seed)) for seed in (1, 2)]
    small = model_task(WIKIPEDIA, recipe())
    asked = jobs.start(together([*large, small], "All"), confirmed=False).future.exception(120)
    assert isinstance(asked, Unconfirmed)
    assert asked.cost.disk == pytest.approx(2 * 304 * 2**20, rel=0.01)
    assert [path.name for path in (home / "models").iterdir()] == [recipe().key]


def test_a_click_reaches_all_that_the_work_needs(monkeypatch):
    monkeypatch.setattr(limits, "LARGE", Cost(0, 0, 0))
    task = names.named_task(model_task(WIKIPEDIA, recipe()), "mine")
    assert isinstance(jobs.start(task, confirmed=False).future.exception(120), Unconfirmed)
    assert jobs.start(task).future.result(120) == "mine"


def test_a_slow_map_waits_for_a_click():
    space = Space(Vocabulary([f"w{n}" for n in range(50_000)]), np.ones((50_000, 8), np.float32), "many")
    job = jobs.start(map_task(space, np.arange(50_000), "tsne", 3), confirmed=False)
    assert isinstance(job.future.exception(60), Unconfirmed)


def test_no_default_is_large_and_one_visitor_can_run_them_all(real_data):
    real_data("style-mix", "general-english", "bible-en", "bible-fr")
    trains = [
        each for name in STUDIES for trial in lesson_for(name).study(Lab(jobs.run)).trials for each in trial.trains
    ]
    costs = {wanted.key: training_cost(jobs.run(corpus_task(corpus)), wanted) for corpus, wanted in trains}
    assert (np.max(list(costs.values()), axis=0) < limits.LARGE).all()
    assert sum(cost.disk for cost in costs.values()) < 0.6 * limits.VISITOR.disk
