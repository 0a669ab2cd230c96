import re
import sys

import pandas as pd
import pytest
from playwright.sync_api import expect

import embedviz
from embedviz.neural import has_torch
from tests.browser.conftest import choose, type_word
from tests.browser.shown_code import listed_on, not_reproduced, printed_by_code_on, settle
from tests.papers.preprocessing.feelings import write_feelings
from tests.patience import JOB_PATIENCE_MS

WITHOUT_TORCH = "import sys; sys.modules['torch'] = None; from embedviz.cli import main; main()"


def measure_page(visit, corpus):
    key = embedviz.train(corpus, language="other").recipe.corpus
    page = visit(f"/preprocessing?tab=Measure+it&corpus={key}")
    settle(page)
    return page


def upload(page, table):
    page.get_by_text("Your own labelled table").click()
    page.locator("input[type=file]").set_input_files(table)


def test_a_users_table_is_asked_about_measured_and_kept(visit, real_data, tmp_path, monkeypatch):
    real_data("wordnet")
    (folder := tmp_path / "path" / "to").mkdir(parents=True)  # The shown code looks for a user's files here.
    monkeypatch.chdir(tmp_path)
    corpus, table = write_feelings(folder)
    pd.read_csv(table).rename(columns={"label": "mood"}).assign(writer="ann").to_csv(table, index=False)
    page = measure_page(visit, corpus)
    page.get_by_role("button", name="Clear all").click()
    expect(page.get_by_text("Choose a task")).to_be_visible()
    upload(page, table)
    expect(page.get_by_text("needs a column of texts and one of labels")).to_be_visible()
    expect(page.get_by_role("button", name="Run it")).to_have_count(0)
    choose(page, "Label column", "mood")
    page.get_by_role("button", name="Run it").click()
    measured = page.get_by_text("feelings.csv: 100 test texts, 3 seeds")
    expect(measured).to_be_visible(timeout=JOB_PATIENCE_MS)
    expect(page.get_by_text("predictions flipped")).to_be_visible()

    page.get_by_role("tab", name="Try it").click()
    type_word(page, "<i>I wasn't happy</i>", "Sentence")
    stages = page.locator('table[aria-label="The sentence after each step"] td')
    expect(stages.first).to_have_text("< i > i wasn't happy < / i >")
    expect(stages.nth(2).locator("del")).to_have_text("not happy")
    expect(stages.last.locator("b")).to_have_text("unhappi")
    expect(page.get_by_text("Show the code")).to_have_count(3)
    settle(page)
    listed, printed = listed_on(page), printed_by_code_on(page)
    assert len(listed) == 30 and not not_reproduced(listed, printed)
    assert "unhappi" in printed[6]

    page.get_by_role("tab", name="Measure it").click()
    expect(measured).to_be_visible()
    page.reload()
    expect(measured).to_be_visible()
    settle(page)
    rows, _, claims = printed_by_code_on(page)
    assert set(rows["items"]) == {100}
    for claim in claims.dropna().itertuples():
        expect(page.get_by_role("row", name=claim.claim)).to_contain_text(f"{claim.estimate:+.3f}")

    page.goto(f"{page.url}&condition=Stemming")
    expect(page.get_by_text("This study has no condition Stemming")).to_be_visible()


def test_without_torch_the_lstm_says_how_to_install_it(visit):
    page = visit(
        "/preprocessing?tab=Measure+it", (sys.executable, "-c", WITHOUT_TORCH, "app", "--no-browser", "--port")
    )
    page.get_by_text("LSTM", exact=True).click()
    expect(page.get_by_text('pip install ".[neural]"')).to_be_visible()
    expect(page.get_by_role("button", name="Run it")).to_have_count(0)


@pytest.mark.skipif(not has_torch(), reason="needs the neural extra")
def test_an_lstm_is_trained_by_the_apps_workers(visit, tmp_path):
    corpus, table = write_feelings(tmp_path)
    page = measure_page(visit, corpus)
    page.get_by_text("LSTM", exact=True).click()
    expect(page).to_have_url(re.compile("classifier=lstm"))
    upload(page, table)
    expect(page.get_by_text("an LSTM classifier of feelings.csv")).to_be_visible()
    page.get_by_role("button", name="Run it").click()
    expect(page.get_by_text("an LSTM classifier of feelings.csv. Means over 3 seeds")).to_be_visible(
        timeout=JOB_PATIENCE_MS
    )
    expect(page.get_by_text("0 predictions flipped")).to_be_visible()
