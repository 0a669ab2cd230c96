import re

from playwright.sync_api import expect

import embedviz
from embedviz.paths import SAMPLE_DATA
from embedviz.store import names
from tests.browser.conftest import choose, type_word
from tests.browser.train_page import expect_looking_at, metric, press_train, set_number, upload
from tests.store.diaries import diary, files_with


def test_switching_models_during_a_job_moves_no_sharing(visit, home, owner):
    for seed, name in enumerate(["handed out", "private"]):
        embedviz.train(SAMPLE_DATA / "corpus.txt", name, min_count=1, subsample=0, seed=seed)
    names.share(owner, "handed out", True)
    page = visit("/train")
    page.set_viewport_size({"width": 1280, "height": 2200})  # scrolling would close an open list
    page.get_by_text("More settings").click()
    set_number(page, "Passes", 1000)
    press_train(page)
    expect(page.get_by_text("Training, pass")).to_be_visible()
    expect(page.locator(".js-plotly-plot")).to_have_count(2)
    before = {path: path.read_bytes() for path in (home / "names").iterdir()}
    for name in ["handed out", "private"] * 10:
        choose(page, "Look at", name)
        expect(page.get_by_role("link", name="Open in Explore")).to_have_attribute("href", re.compile(name[:6]))
        assert {path: path.read_bytes() for path in before} == before
    expect(page.get_by_text(re.compile("Training, pass .* of 1,?000"))).to_be_visible()
    page.get_by_role("button", name="Share with visitors").click()
    expect(page.get_by_role("button", name="Stop sharing")).to_be_visible()
    assert names.shared_names(owner) == {"handed out", "private"}


def test_deleting_a_corpus_lists_its_models_and_leaves_no_preview(visit, home):
    page = visit("/train")
    upload(page, "diary.csv", diary("diary.csv").data)
    expect(metric(page, "Words")).to_have_text("240")
    choose(page, "Source column", "who")
    expect(page.get_by_placeholder("diary.csv by who")).to_be_visible()
    type_word(page, "fish", "Name")
    press_train(page)
    expect_looking_at(page, "fish")
    page.get_by_text("Choose a corpus").click()
    page.get_by_role("combobox", name="Corpus").fill("diary")
    expect(page.get_by_role("option")).to_have_count(1)
    page.get_by_role("option").click()
    page.get_by_role("button", name="Delete this corpus").click()
    expect(page.get_by_text("these models are deleted too: fish")).to_be_visible()
    page.get_by_role("button", name="Delete it and these models").click()
    expect(page.get_by_text("None yet.")).to_be_visible()
    assert files_with("zebrafish", home) == []
