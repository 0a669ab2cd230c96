import os
import re
import subprocess
import sys
import zipfile

from playwright.sync_api import expect

import embedviz
from embedviz.paths import APP_ROOT
from tests.browser.conftest import choose, type_word, words_in


def test_training_from_an_upload_outlives_a_page_change_and_a_reload(visit, planted_file):
    page = visit("/train")
    page.get_by_text("Upload your own").click()
    page.locator("input[type=file]").set_input_files(planted_file)
    expect(page.get_by_text("90,000", exact=True)).to_be_visible()
    choose(page, "Method", "CBOW-SEP")
    expect(page.get_by_text("Two vectors a word.")).to_be_visible()
    page.get_by_text("More settings").click()
    page.get_by_role("spinbutton", name="Passes").fill("700")
    type_word(page, "<b>mine</b> :smile:", "Name")
    page.get_by_role("button", name="Train").last.click()
    expect(page.get_by_text(re.compile("Training, pass .* of 700, about .* left"))).to_be_visible()

    page.get_by_role("link", name="Style").first.click()
    expect(page.get_by_role("heading", name="Style and meaning")).to_be_visible()
    page.goto("/train")
    expect(page.get_by_text(re.compile("<b>mine</b> :.smile:.*Training, pass"))).to_be_visible()
    page.get_by_role("link", name="Open in Style").click(timeout=300_000)
    expect(words_in(page, "Style")).to_have_count(10)
    type_word(page, "posh3")
    expected = embedviz.neighbors("<b>mine</b> :smile:", "posh3", "style").word
    expect(words_in(page, "Style")).to_have_text(list(expected))


def test_a_deep_link_on_a_server_just_started_by_streamlit(visit, planted_file):
    embedviz.train(planted_file, "planted", "cbow-sep", source_column="voice")
    command = [sys.executable, "-m", "streamlit", "run", APP_ROOT / "app.py", "--server.headless=true", "--server.port"]
    page = visit("/style?model=planted&word=old7", command)
    meaning = list(embedviz.neighbors("planted", "old7").word)
    expect(words_in(page, "Meaning")).to_have_text(meaning)
    expect(words_in(page, "Plain CBOW")).to_have_count(10)
    expect(page.get_by_text("UMAP of 160 words")).to_have_count(2, timeout=300_000)
    expect(page.locator(".passage")).to_contain_text("old7")

    words_in(page, "Meaning").first.click()
    expect(page).to_have_url(re.compile(f"word={meaning[0]}"))
    expect(page.get_by_role("img", name=f"marking {meaning[0]},")).to_have_count(2)
    type_word(page, "posh99")
    expect(page.get_by_text("is not in the corpus")).to_be_visible()
    page.get_by_text("posh9", exact=True).click()
    expect(page.get_by_text("Sounds like “posh9”")).to_be_visible()


def test_short_lines_rename_and_delete(visit, tmp_path):
    (tmp_path / "short.txt").write_text("the owl flies\nthe fox runs\n" * 50)
    embedviz.train(tmp_path / "short.txt", "short", "cbow-sep", subsample=0)
    page = visit("/style?model=short")
    expect(page.get_by_text("too short to learn style from: only 0%")).to_be_visible()
    page.goto("/train")
    page.get_by_role("button", name="Rename").click()
    type_word(page, "tiny", "New name")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("combobox", name="Look at")).to_have_value("tiny")
    assert list(embedviz.models()["name"]) == ["tiny"]
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Delete it").click()
    expect(page.get_by_text("None yet.")).to_be_visible()
    assert embedviz.models().empty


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
