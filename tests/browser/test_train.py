import os
import re
import subprocess
import sys
import zipfile

from playwright.sync_api import expect

import embedviz
from embedviz.paths import APP_ROOT
from tests.browser.conftest import choose, type_word, words_in
from tests.browser.shown_code import listed_on, not_reproduced, printed_by_code_on, settle
from tests.browser.train_page import expect_looking_at, metric, press_train, set_number, upload
from tests.patience import JOB_PATIENCE_MS


def test_training_from_an_upload_outlives_a_page_change_and_a_reload(visit, planted_file):
    page = visit("/train")
    upload(page, "planted.csv", planted_file.read_bytes())
    expect(metric(page, "Words")).to_have_text("90,000")
    choose(page, "Method", "CBOW-SEP")
    expect(page.get_by_text("Two vectors a word.")).to_be_visible()
    page.get_by_text("More settings").click()
    set_number(page, "Passes", 700)
    type_word(page, "<b>mine</b> :smile:", "Name")
    press_train(page)
    expect(page.get_by_text(re.compile("Training, pass .* of 700, about .* left"))).to_be_visible()
    address = page.url

    page.get_by_role("link", name="Style").first.click()
    expect(page.get_by_role("heading", name="Style and meaning")).to_be_visible()
    page.goto(address)
    expect(page.get_by_text(re.compile("<b>mine</b> :.smile:.*Training, pass"))).to_be_visible()
    expect(page.get_by_text("This is your upload planted.csv")).to_be_visible()
    expect(metric(page, "Words")).to_have_text("90,000")
    expect(page.get_by_text("Two vectors a word.")).to_be_visible()
    page.get_by_role("link", name="Open in Style").click(timeout=JOB_PATIENCE_MS)
    expect(words_in(page, "Style")).to_have_count(10)
    type_word(page, "posh3")
    expected = embedviz.neighbors("<b>mine</b> :smile:", "posh3", "style").word
    expect(words_in(page, "Style")).to_have_text(list(expected))


def test_mistakes_can_be_put_right_and_the_code_gives_the_model(visit):
    embedviz.train("wikipedia", "first", epochs=1, dim=16)
    page = visit("/train?corpus=lost&model=gone")
    expect(page.get_by_text("names the corpus 'lost', which you do not have")).to_be_visible()
    expect(page.get_by_text("names the model 'gone', which you do not have")).to_be_visible()
    choose(page, "Look at", "first")
    expect(words_in(page, "Nearest words")).to_have_count(6)

    page.goto("/train?method=cbow-sep&settings=dim.17&settings=epochs.1&settings=seed.x&name=second")
    expect(page.get_by_text("17 is odd")).to_be_visible()
    expect(page.get_by_text("left out. The seed is x.")).to_be_visible()
    expect_looking_at(page, "first")
    page.get_by_text("More settings").click()
    set_number(page, "Dimensions", 16)
    set_number(page, "Seed", 2)
    set_number(page, "Learning rate", 1)
    set_number(page, "Subsampling", 0)
    expect(page).to_have_url(re.compile(r"settings=subsample\.0"))
    press_train(page)
    page.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_test_id("stAlert")).to_have_count(0)
    page.reload()
    settle(page)
    expect(page.get_by_role("button", name="Try again")).to_have_count(0)

    page.get_by_text("More settings").click()
    set_number(page, "Learning rate", 0.03)
    expect(page).to_have_url(re.compile(r"learning_rate\.0\.03"))
    press_train(page)
    expect_looking_at(page, "second")
    trained = embedviz.load("second").recipe
    assert (trained.dim, trained.epochs, trained.seed, trained.learning_rate, trained.subsample) == (16, 1, 2, 0.03, 0)
    settle(page)
    listed = listed_on(page)
    assert len(listed) == 6 and not not_reproduced(listed, printed_by_code_on(page))
    assert embedviz.load("second").recipe == trained  # the code under the form has just trained under this name

    page.get_by_role("button", name="Use the defaults").click()
    expect(page.get_by_role("spinbutton", name="Dimensions")).to_have_value("128")
    page.get_by_role("button", name="Rename").click()
    type_word(page, "tiny", "New name")
    page.get_by_role("button", name="Save", exact=True).click()
    expect_looking_at(page, "tiny")
    assert list(embedviz.models()["name"]) == ["tiny", "first"]
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Delete it").click()
    expect_looking_at(page, "first")
    assert list(embedviz.models()["name"]) == ["first"]


def test_the_wheel_opens_without_a_network_and_says_why(visit, tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, APP_ROOT], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    where = "from embedviz.paths import APP_ROOT; print(APP_ROOT)"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    root = subprocess.check_output([sys.executable, "-c", where], cwd=tmp_path, env=environment, text=True)
    assert root.strip() == str(tmp_path / "site" / "embedviz" / "_app")

    page = visit("/", PYTHONPATH=str(tmp_path / "site"))
    page.get_by_text("the example uses Wikipedia").click()
    expect(page.get_by_text("Could not download Shakespeare")).to_be_visible()
    expect(words_in(page, "Meaning")).to_have_count(5)
    assert "Network URL" not in (tmp_path / "server.log").read_text()
