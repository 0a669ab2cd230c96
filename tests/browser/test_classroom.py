import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

import embedviz
from embedviz.paths import SAMPLE_DATA
from tests.browser.conftest import type_word, words_in
from tests.browser.train_page import APP, expect_looking_at, press_train


@pytest.fixture
def another(browser):
    """Opens an address in a browser of its own."""
    contexts = []

    def open_page(address, **options):
        contexts.append(browser.new_context(**options))
        (page := contexts[-1].new_page()).goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()


def test_visitors_see_only_their_own_uploads_even_with_the_link(visit, another, planted_file, tmp_path):
    embedviz.train(SAMPLE_DATA / "corpus.txt", "teacher's", min_count=1, subsample=0)
    first = visit("/train", (*APP, "--classroom", "--port"))
    train = first.url
    expect(first.get_by_text("You are a visitor here.")).to_be_visible()
    first.get_by_text("Upload your own").click()
    first.locator("input[type=file]").set_input_files(planted_file)
    expect(first.get_by_text("90,000", exact=True)).to_be_visible()
    type_word(first, "secret", "Name")
    with_upload = first.url
    press_train(first)
    first.get_by_role("link", name="Open in Explore").click()
    expect(first).to_have_url(re.compile("model=secret"))
    first.reload()
    expect(first.get_by_role("combobox", name="Model")).to_have_value("secret")

    second = another(first.url, extra_http_headers={"x-embedviz-person": "owner"})
    expect(second.get_by_text("names the model 'secret', which you do not have here")).to_be_visible()
    second.goto(with_upload)
    expect(second.get_by_text(re.compile("names the corpus '.*', which you do not have here"))).to_be_visible()
    expect(second.get_by_text("planted.csv")).to_have_count(0)
    second.goto(train)
    expect(second.get_by_text("None yet.")).to_be_visible()
    second.get_by_role("combobox", name="Corpus").fill("planted")
    expect(second.get_by_text("No results")).to_be_visible()

    owner = another(re.search(r"http\S+owner=\S+", (tmp_path / "server.log").read_text())[0])
    assert "owner=" not in owner.url
    owner.goto(train)
    expect_looking_at(owner, "teacher's")
    owner.get_by_text("Disk use and jobs").click()
    expect(owner.get_by_role("button", name="Clean visitors")).to_be_visible()


def test_a_killed_server_leaves_the_workspace_whole(visit, planted_file, home):
    kept = embedviz.train(planted_file, "kept")
    slow = [sys.executable, "-m", "embedviz", "train", planted_file, "--name", "slow", "--epochs", "1000"]
    with subprocess.Popen(slow, stderr=subprocess.PIPE, text=True) as training:
        assert any("Training" in line for line in training.stderr)
        training.kill()
    page = visit("/train")
    press_train(page)
    expect(page.get_by_text("Training, pass")).to_be_visible()
    page.server.kill()
    page = visit("/train")
    expect_looking_at(page, "kept")
    assert [path.name for path in (home / "models").glob("[!.]*")] == [kept.key]
    press_train(page)
    expect_looking_at(page, re.compile("Wikipedia"))
    expect(words_in(page, "Nearest words")).to_have_count(6)
