import re
from dataclasses import dataclass

import pytest

import embedviz
from embedviz.api.view import View
from embedviz.errors import Notice
from embedviz.server import preparation


def test_prepare_says_how_long_and_a_dry_run_stores_nothing(cli, home):
    done = cli("prepare", "window", "--dry-run")
    assert re.search(r"takes about \d+ min on \d+ cores?, after a download of at least \d\d MB", done.stderr)
    assert [line.split()[:2] for line in done.stdout.splitlines()[1:]] == [["start", "False"], ["window", "False"]]
    assert not home.exists()
    with pytest.raises(embedviz.UserError, match="There is no study 'windows'"):
        embedviz.prepare("windows")


@dataclass(frozen=True, kw_only=True)
class Offline(View):
    seconds = 1

    def prepare(self, session):
        session.ask(embedviz.download, "men")


@dataclass(frozen=True, kw_only=True)
class Trained(View):
    seconds = 70

    def prepare(self, session):
        session.ask(embedviz.train, "wikipedia", epochs=1, dim=16)


def test_prepare_goes_on_past_a_page_that_fails_and_a_copy_is_ready(home, tmp_path, monkeypatch):
    pages = [preparation._Page("offline", (Offline(),)), preparation._Page("trained", (Trained(),))]
    monkeypatch.setattr(preparation, "_pages", lambda _lesson: pages)
    with pytest.warns(Notice, match="about 2 min"), pytest.raises(embedviz.UserError, match=r"offline\. Could not"):
        embedviz.prepare()
    monkeypatch.setenv("EMBEDVIZ_HOME", str(home.rename(tmp_path / "moved")))
    with pytest.warns(Notice):
        assert list(embedviz.prepare(dry_run=True)["ready"]) == [False, True]
