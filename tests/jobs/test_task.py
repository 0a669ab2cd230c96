"""A task's fields are its key."""

from dataclasses import dataclass, fields, replace
from functools import partial

import numpy as np
import pytest

import embedviz.server.preparation  # noqa: F401  (it imports every page's and every paper's tasks)
from embedviz.catalogue.datasets import dataset
from embedviz.files.user_corpus import Reading
from embedviz.files.user_file import Choices, UserFile
from embedviz.jobs.task import Task, Together
from embedviz.tasks.corpora import Preprocessed, catalogue_corpus
from embedviz.tasks.downloads import Download
from embedviz.tasks.maps import WordMap
from embedviz.tasks.subsets import Half, RandomSample
from embedviz.tasks.training import Naming, Training
from embedviz.tasks.uploads import Attachment, CorpusUpload, VectorImport
from tests.planted import random_space

WIKIPEDIA, NEWS = catalogue_corpus("wikipedia"), catalogue_corpus("news")
TRAINING, FILE = Training.of(WIKIPEDIA), UserFile("a.txt", b"owl 1 2")


@dataclass(frozen=True)
class Holder(Task[None]):
    value: object

    title = "Holder"

    def run(self, job):
        """It is never run."""


def keyed_space(key):
    return replace(random_space(5, 3), key=key)


@pytest.mark.parametrize(
    ("task", "others"),
    [
        (Download(dataset("news")), [dataset("wikipedia")]),
        (Preprocessed(WIKIPEDIA, ()), [NEWS, ("stem",)]),
        (Half(WIKIPEDIA, 0), [NEWS, 1]),
        (RandomSample(WIKIPEDIA, 10), [NEWS, 11, "Albedo"]),
        (Naming(TRAINING, "a", "ann"), [TRAINING.changed(seed=2), "b", "bob"]),
        (Together((TRAINING,), "a"), [(TRAINING, TRAINING), "b"]),
        (WordMap(keyed_space("a"), np.arange(4)), [keyed_space("b"), np.arange(1, 5), "pca", 3]),
        (Attachment(FILE, "a", "ann"), [replace(FILE, content=b"fox 1 2"), "b", "bob"]),
        (VectorImport(FILE, None, "en", "ann"), [replace(FILE, choices=Choices(True)), FILE, "fr", "bob"]),
        (
            CorpusUpload((FILE,), Reading(), "a", "ann"),
            [(replace(FILE, name="b.txt"),), Reading(unit="lines"), "b", "bob", True],
        ),
    ],
    ids=lambda value: type(value).__name__,
)
def test_every_field_changes_the_key(task, others):
    changed = [replace(task, **{field.name: other}) for field, other in zip(fields(task), others, strict=True)]
    assert replace(task).key == task.key
    assert len({each.key for each in (task, *changed)}) == len(others) + 1


def test_every_task_with_fields_is_a_dataclass_of_its_own():
    """Without the decorator, a subclass's fields would not be in its key."""
    waiting = [Task]
    while waiting:
        waiting += (kind := waiting.pop()).__subclasses__()
        assert "__dataclass_fields__" in vars(kind) or not vars(kind).get("__annotations__"), kind


@pytest.mark.parametrize("function", [lambda: 1, (lambda value: lambda: value)(1), partial(max, 1), TRAINING.changed])
def test_a_function_that_can_hide_an_input_is_refused(function):
    with pytest.raises(TypeError, match="cannot be part of a key"):
        _ = Holder({"deep": [function]}).key


def test_inputs_are_found_at_any_depth_and_a_task_counts_once():
    half = Half(WIKIPEDIA, 0)
    first, second = Training.of(half), Training.of(half, seed=2)
    task = Holder({"models": [first, second, first], "test": (FILE,)})
    assert task.subtasks() == [first, half, WIKIPEDIA, second]
    assert (task.inputs(UserFile), task.inputs(type(WIKIPEDIA.entry))) == ([FILE], [WIKIPEDIA.entry])
