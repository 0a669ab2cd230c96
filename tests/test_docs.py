import re
import shutil
import warnings

import embedviz
from embedviz.papers.registry import PAPERS
from embedviz.paths import APP_ROOT, SAMPLE_DATA


def text_of(page):
    return (APP_ROOT / "docs" / page).read_text(encoding="utf-8")


def run_examples(page):
    """In order, as one script. Returns its variables."""
    variables = {}
    with warnings.catch_warnings(action="ignore"):
        exec("\n".join(re.findall(r"```python\n(.*?)```", text_of(page), re.DOTALL)), variables)
    return variables


def test_the_python_example_runs(real_data):
    real_data("wikipedia")
    run_examples("api.md")
    assert embedviz.load("wiki").recipe.window == 5


def test_the_tutorial_runs(real_data, tmp_path, monkeypatch):
    real_data("style-mix", "wikipedia")
    shutil.copytree(SAMPLE_DATA, tmp_path / "sample_data")
    monkeypatch.chdir(tmp_path)
    made = run_examples("tutorial.md")
    assert made["mix"].key == embedviz.example("example-style").key
    assert list(made["change"]["verdict"]) == ["different"]
    assert "mainsail" in (tmp_path / "mine.txt").read_text(encoding="utf-8")


def test_the_teachers_guide_runs_and_has_each_lessons_answer():
    assert list(run_examples("teaching.md")["pages"]["page"]) == ["start", "window"]
    for name, lesson in [(name, paper.lesson) for name, paper in PAPERS.items() if paper.lesson]:
        assert re.search(rf"\| `{name}` \|.*\| {re.escape(lesson.expected)} \|", text_of("teaching.md"))
