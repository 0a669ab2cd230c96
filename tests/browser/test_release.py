"""What only the pages show of a workspace that the released commit wrote: uploads, sharing and visitors."""

import re
import sys

from playwright.sync_api import expect

import embedviz
from tests.browser.conftest import words_in
from tests.release.stored import EXPECTED, unpack

APP = (sys.executable, "-m", "embedviz", "app", "--host", "127.0.0.1", "--no-browser", "--classroom", "--port")


def offered(page, label, typed):
    page.get_by_role("combobox", name=label).fill(typed)
    return page.get_by_role("option", name=typed)


def test_everyone_finds_their_own_work_after_a_clean(visit, tmp_path, monkeypatch):
    unpack(tmp_path, monkeypatch)
    embedviz.clean("cache", "downloads")
    page = visit("/train", APP)
    page.context.add_cookies([{"name": "embedviz_visitor", "value": EXPECTED["visitor"]["cookie"], "url": page.url}])

    page.goto("/explore?model=my+homework&word=horses&projection=PCA")
    expect(words_in(page, "Nearest to “horses”")).to_have_text(EXPECTED["visitor"]["neighbors"])
    expect(page.get_by_text(re.compile("Homework, .* horses")).first).to_be_visible()
    page.get_by_role("combobox", name="Model").click()
    expect(page.get_by_role("option").filter(has_not_text="example-")).to_have_text(["my homework", "shared diary"])
    page.get_by_role("option", name="shared diary").click()
    expect(page.get_by_text(re.compile("Today, .* horses")).first).to_be_visible()
    page.goto("/train")
    expect(offered(page, "Corpus", "homework.txt")).to_have_count(1)

    page.goto(re.search(r"http\S+owner=\S+", (tmp_path / "server.log").read_text())[0].replace("?", "train?"))
    for upload in ("letters.csv", "diary.txt", "unused.txt"):
        expect(offered(page, "Corpus", upload)).to_have_count(1)
    page.goto("/explore?model=cbow&word=voilà&projection=PCA")
    expect(page.get_by_text(re.compile(r"Voilà, .*\(Zoé\)")).first).to_be_visible()
