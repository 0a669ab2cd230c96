"""What the pages open on, and what they teach. One module a study, each with its `LESSON`."""

from importlib import import_module
from typing import TYPE_CHECKING

from embedviz.errors import check_choice
from embedviz.studies import STUDIES

if TYPE_CHECKING:
    from embedviz.studies.lesson import Lesson


def lesson_for(name: str) -> "Lesson":
    check_choice("lesson", name, STUDIES)
    return import_module(f"embedviz.lessons.{name}").LESSON
