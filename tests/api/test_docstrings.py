import doctest
import inspect
import re
import subprocess
import sys
import warnings

import pytest

import embedviz
from embedviz.settings import settings_of
from embedviz.training.settings import Settings
from tests.fetch_data import MIRROR

FUNCTIONS = [name for name in embedviz.__all__ if name not in ("Notice", "UserError")]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_public_function_describes_its_parameters_and_its_result(name):
    function = inspect.unwrap(getattr(embedviz, name))
    described = re.findall(r"^    \**(\w+): ", inspect.getdoc(function).partition("Returns:")[0], re.MULTILINE)
    assert described == [each for each in inspect.signature(function).parameters if each != "session"]
    assert re.search(r"\nReturns:\n    \S.*\nExample:\n    >>> ", inspect.getdoc(function), re.DOTALL)


@pytest.fixture(scope="module")
def examples_home(tmp_path_factory):
    return tmp_path_factory.mktemp("examples")


@pytest.mark.parametrize("name", FUNCTIONS)
def test_its_example_runs(name, examples_home, tmp_path, monkeypatch):
    monkeypatch.setenv("EMBEDVIZ_HOME", str(examples_home))
    monkeypatch.setenv("EMBEDVIZ_MIRROR", str(MIRROR))
    monkeypatch.chdir(tmp_path)
    text = inspect.getdoc(getattr(embedviz, name))
    example = doctest.DocTestParser().get_doctest(text, {"embedviz": embedviz}, name, None, None)
    try:
        with warnings.catch_warnings(action="ignore"):
            doctest.DebugRunner().run(example)
    except doctest.DocTestFailure as failure:
        pytest.fail(f"{failure.example.source}gave {failure.got}")
    except doctest.UnexpectedException as failure:
        error = failure.exc_info[1]
        if "Could not download" in str(error):
            pytest.skip("`make test-data` has not fetched what this example reads")
        raise error from None


def test_a_notebook_completes_train_with_its_real_settings():
    parameters = inspect.signature(embedviz.train).parameters
    assert list(parameters)[:3] == ["corpus", "name", "method"]
    assert set(settings_of(Settings)) <= set(parameters)


def test_an_editor_knows_the_settings_of_train_without_running_it(tmp_path):
    (tmp_path / "program.py").write_text("import embedviz\nreveal_type(embedviz.train)\n")
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", tmp_path / "program.py"]
    revealed = subprocess.run(command, capture_output=True, text=True, cwd=embedviz.__path__[0] + "/..").stdout
    assert all(f"{name}: " in revealed for name in ["corpus", "text_column", *settings_of(Settings)]), revealed
    assert "session" not in revealed
