import re
import sys

import pandas as pd
import pytest
from playwright.sync_api import expect

import embedviz
from embedviz.paths import APP_ROOT
from tests.browser.conftest import choose, type_word, use_corpus, words_in
from tests.browser.shown_code import listed_on, not_reproduced, printed_by_code_on, settle
from tests.patience import JOB_PATIENCE_MS


@pytest.fixture
def planted(planted_file):
    return embedviz.train(planted_file, "planted", "cbow-sep", source_column="voice", language="other")


def test_a_deep_link_on_a_server_just_started_by_streamlit(visit, planted):
    command = [sys.executable, "-m", "streamlit", "run", APP_ROOT / "app.py", "--server.headless=true", "--server.port"]
    page = visit("/style?model=planted&word=old7", command)
    meaning = list(embedviz.neighbors("planted", "old7").word)
    expect(words_in(page, "Meaning")).to_have_text(meaning)
    expect(words_in(page, "Plain CBOW")).to_have_count(10)
    expect(page.get_by_text("UMAP of 160 words")).to_have_count(2, timeout=JOB_PATIENCE_MS)
    expect(page.locator(".passage")).to_contain_text("old7")

    words_in(page, "Meaning").first.click()
    expect(page).to_have_url(re.compile(f"word={meaning[0]}"))
    expect(page.get_by_role("img", name=f"marking {meaning[0]},")).to_have_count(2)
    page.go_back()
    expect(page.get_by_role("textbox", name="Word", exact=True)).to_have_value("old7")
    type_word(page, "posh99")
    expect(page.get_by_text("is not in the corpus")).to_be_visible()
    page.get_by_text("posh9", exact=True).click()
    expect(page.get_by_text("Sounds like “posh9”")).to_be_visible()


def test_the_other_tabs_their_code_and_what_is_missing(visit, planted, tmp_path):
    (tmp_path / "short.txt").write_text("the owl flies\nthe fox runs\n" * 50)
    embedviz.train(tmp_path / "short.txt", "short", "cbow-sep", subsample=0)
    page = visit("/style?model=planted&word=old7&tab=All+five+models&near=2")
    expect(words_in(page, "Far words only")).to_have_text([re.compile("^old")] * 10)
    settle(page)
    assert not_reproduced(listed_on(page), printed_by_code_on(page)) == []

    page.get_by_role("tab", name="Say it like").click()
    choose(page, "Say it like", "posh")
    expect(words_in(page, "“old7”, restyled")).to_have_text(list(embedviz.say_it_like(planted, "old7", "posh", 7).word))
    settle(page)
    assert not_reproduced(listed_on(page), printed_by_code_on(page)) == []

    page.goto("/style?model=theirs&tab=All+five+models")
    expect(page.get_by_text("names the model 'theirs', which you do not have")).to_be_visible()
    choose(page, "Model", "short")
    expect(page.get_by_text("too short to learn style from: only 0%")).to_be_visible()
    expect(page).to_have_url(re.compile("model=short"))


def test_a_study_with_an_upload_survives_another_tab_and_a_reload(visit, planted, planted_file, same_meaning):
    page = visit("/style?tab=Measure+it&model=planted")
    use_corpus(page, "planted.csv")
    page.locator("input[type=file]").set_input_files(same_meaning)
    expect(page.get_by_role("button", name="Leave out")).to_be_visible()
    page.get_by_role("heading").first.click()
    expect(page.get_by_text("planted.csv, 90,000 words")).to_be_visible()
    page.get_by_role("button", name=re.compile(r"Run it \(about")).click()
    expect(page.get_by_text("parts done")).to_be_visible()
    page.get_by_role("tab", name="Say it like").click()
    expect(page.get_by_role("combobox", name="Say it like")).to_be_visible()
    page.reload()
    page.get_by_role("tab", name="Measure it").click()
    verdict = page.get_by_role("row", name="carries more style than the meaning vector")
    expect(verdict).to_contain_text("Supported", timeout=JOB_PATIENCE_MS)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as CSV").last.click()
    expected = embedviz.study("style", planted_file, language="other", source_column="voice", tests=[same_meaning]).rows
    pd.testing.assert_frame_equal(pd.read_csv(download.value.path()), expected)
    assert "mine.csv" in set(expected["metric"])
