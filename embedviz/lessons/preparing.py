"""All that the pages wait for, as one list, so that it can be made before a class."""

from collections.abc import Callable
from typing import Any, NamedTuple

from embedviz.catalogue.datasets import Dataset, dataset
from embedviz.lessons import lesson_for
from embedviz.studies.lesson import Lab, Lesson
from embedviz.papers.style.lesson import style_model
from embedviz.studies import STUDIES
from embedviz.papers.preprocessing.study import DEFAULT_CORPUS, DEFAULT_TASK
from embedviz.papers.triplets.transformations import RESOURCES
from embedviz.tasks.comparison import Chosen, benchmarks_at_hand, comparison_task, evaluation_task
from embedviz.tasks.corpora import corpus_task
from embedviz.tasks.examples import COMPARED_EXAMPLES, EXAMPLE_CORPUS, EXAMPLES, FIRST_CORPUS, example_task
from embedviz.jobs.scheduler import Task
from embedviz.tasks.common_map import joint_map_task, joint_space, seed_tasks
from embedviz.tasks.maps import DEFAULT_MAP_WORDS, commonest, map_task

_DOWNLOADS = {
    "style": ["aozora", "english-syntax"],
    "window": ["english-syntax"],
    "crosslingual": ["bible-en", "bible-fr", "english-syntax"],
    "triplets": list(RESOURCES),
    "preprocessing": [DEFAULT_CORPUS, DEFAULT_TASK, "wordnet"],
}


class Missing(Exception):
    """The workspace lacks a result."""


class Page(NamedTuple):
    name: str
    views: Callable[[Lab], object]
    seconds: float  # of one core, apart from its study
    lesson: Lesson | None = None

    def make(self, lab: Lab) -> None:
        if self.lesson:  # first, since a study fills every core and trains most of the models
            lab.get(self.lesson.study(lab).task)
            self.lesson.example(lab)
        self.views(lab)

    @property
    def downloads(self) -> list[Dataset]:
        """The larger ones, for the estimate. The start page's text comes with any page."""
        return [dataset(name) for name in [EXAMPLE_CORPUS, *_DOWNLOADS.get(self.name, [])]]

    def seconds_left(self, cores: int) -> float | None:
        """None if the workspace has it all."""
        try:
            self.make(Lab(stored))
        except Missing:
            return self.seconds + (self.lesson.study(Lab(stored)).seconds_left(cores) if self.lesson else 0)
        return None


def stored(task: Task[Any]) -> Any:
    if task.stored is None or (result := task.stored()) is None:
        raise Missing(task.title)
    return result


def pages(lesson: str | None = None) -> list[Page]:
    """Every page, or else the start page and one lesson's."""
    lessons = [lesson_for(name) for name in (STUDIES if lesson is None else [lesson])]
    tools = [Page("train", _train, 2), Page("explore", _explore, 45), Page("compare", _compare, 25)]
    return [
        Page("start", style_model, 20),
        *(Page(each.name, each.views, each.seconds, each) for each in lessons),
        *(tools if lesson is None else []),
    ]


def _train(lab: Lab) -> None:
    lab.get(corpus_task(lab.corpus(FIRST_CORPUS)))


def _explore(lab: Lab) -> None:
    model = lab.get(example_task(next(iter(EXAMPLES)), lab.corpus(EXAMPLE_CORPUS)))
    lab.get(map_task(model.space(), commonest(model.space(), DEFAULT_MAP_WORDS)))
    for task in seed_tasks(model):
        lab.get(task)


def _compare(lab: Lab) -> None:
    chosen = {name: Chosen(lab.get(example_task(name, lab.corpus(EXAMPLE_CORPUS)))) for name in COMPARED_EXAMPLES}
    spaces = {name: each.space for name, each in chosen.items()}
    lab.get(comparison_task(*chosen.values()))
    lab.get(joint_map_task(joint_space(list(spaces.values()))))
    lab.get(evaluation_task(spaces, benchmarks_at_hand("en")))
