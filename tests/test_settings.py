"""Checks, flags and forms follow from a declaration."""

import subprocess
import sys
from dataclasses import dataclass, fields
from typing import Annotated, Literal

import pytest
import typer
from streamlit.testing.v1 import AppTest
from typer.testing import CliRunner

from embedviz.cli.settings import with_flags
from embedviz.errors import UserError
from embedviz.settings import Setting, check_settings, settings_of
from embedviz.text.steps import DEFAULT_STEPS
from embedviz.training.settings import Dim, Settings, SettingValues, Window
from tests.patience import PATIENCE_SECONDS


@dataclass(frozen=True)
class Toy:
    dim: Dim | None = None
    reach: Annotated[Window, Setting("Reach", limits=(1, 3), flag="--far")] = 2
    share: Annotated[float, Setting("Share", "Of the text.", (0, 1))] = 0.5
    size: Annotated[Literal["quick", "full"], Setting("Size", choices={"quick": "A quick run"})] = "quick"
    pets: Annotated[tuple[str, ...], Setting("Pets", choices={"cat": "Cat", "owl": "Owl"})] = ("cat",)
    windows: Annotated[tuple[int, ...], Setting("Windows", limits=(1, 9))] = (1, 5)
    centred: Annotated[bool, Setting("Centred")] = True
    undeclared: int = 0


def test_annotations_are_taken_apart():
    found = {name: (f.type, f.optional, f.many, f.default, f.setting.label) for name, f in settings_of(Toy).items()}
    assert found == {
        "dim": (int, True, False, None, "Dimensions"),
        "reach": (int, False, False, 2, "Reach"),
        "share": (float, False, False, 0.5, "Share"),
        "size": (str, False, False, "quick", "Size"),
        "pets": (str, False, True, ("cat",), "Pets"),
        "windows": (int, False, True, (1, 5), "Windows"),
        "centred": (bool, False, False, True, "Centred"),
    }
    assert settings_of(Toy)["size"].setting.choices == {"quick": "A quick run", "full": "full"}


def test_values_get_their_declared_types():
    given = {"dim": None, "reach": 3.0, "share": 1, "pets": "none", "windows": "2, 4,", "centred": 0}
    expected = {"dim": None, "reach": 3, "share": 1.0, "pets": (), "windows": (2, 4), "centred": False}
    assert repr(check_settings(Toy, given)) == repr(expected)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"dim": 4096}, "The dim is 4096. Give a whole number from 2 to 2,048."),
        ({"reach": 1.5}, "The reach is 1.5. Give a whole number from 1 to 3."),
        ({"reach": None}, "The reach is None. Give a whole number from 1 to 3."),
        ({"share": float("nan")}, "The share is nan. Give a number from 0 to 1."),
        ({"windows": "2,x"}, "The windows is x. Give a whole number from 1 to 9."),
        ({"size": "huge"}, "There is no size 'huge'. Choose from: quick, full."),
        ({"pets": ["cat", "dog"]}, "There is no pets 'dog'. Choose from: cat, owl."),
        ({"centred": "no"}, "The centred setting is 'no'. Give True or False."),
        ({"undeclared": 1}, "There is no setting 'undeclared'. Choose from: dim, reach,"),
    ],
)
def test_mistakes_are_named(given, message):
    with pytest.raises(UserError) as error:
        check_settings(Toy, given)
    assert str(error.value).startswith(message)


def test_flags_follow_from_the_declaration():
    program, calls = typer.Typer(rich_markup_mode=None), []

    @program.command()
    @with_flags(settings_of(Toy))
    def toy(word: str, **settings):
        calls.append((word, check_settings(Toy, settings)))

    runner = CliRunner()
    runner.invoke(program, "owl")
    runner.invoke(program, "owl --far 3 --size full --windows 2,4 --no-centred")
    assert calls == [("owl", {}), ("owl", {"reach": 3, "size": "full", "windows": (2, 4), "centred": False})]
    assert "from 1 to 3" in str(runner.invoke(program, "owl --far 4").exception)
    assert "Share. Of the text." in runner.invoke(program, "--help").output


def test_a_form_follows_from_the_declaration():
    def page():
        import streamlit as st

        from embedviz.settings import settings_of
        from embedviz.widgets.settings import field_input
        from tests.test_settings import Toy

        values = {name: field_input(field, field.default, key=name) for name, field in settings_of(Toy).items()}
        st.session_state["toy"] = Toy(**values)

    app = AppTest.from_function(page, default_timeout=PATIENCE_SECONDS).run()
    assert vars(app.session_state["toy"]) == vars(Toy())
    share = app.number_input("share")
    assert (share.label, share.help, share.min, share.max) == ("Share", "Of the text.", 0, 1)
    assert app.selectbox("size").options == ["A quick run", "full"]
    app.number_input("dim").set_value(8)
    app.text_input("windows").set_value("3, 4")
    app.toggle("centred").set_value(False).run()
    assert vars(app.session_state["toy"]) == vars(Toy(dim=8, windows=(3, 4), centred=False))


def test_every_setting_of_a_recipe_has_a_value():
    assert set(settings_of(Settings)) == set(Settings.__annotations__) == {each.name for each in fields(SettingValues)}
    assert SettingValues.steps == DEFAULT_STEPS


def test_the_command_line_starts_without_heavy_libraries():
    code = "import sys, embedviz.cli; print({'numpy', 'pandas', 'numba'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "set()"
