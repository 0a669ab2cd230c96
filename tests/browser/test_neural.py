import re
import sys

import pytest
from playwright.sync_api import expect

import embedviz
from embedviz.neural import has_torch
from tests.browser.conftest import choose
from tests.papers.preprocessing.feelings import write_feelings

WITHOUT_TORCH = "import sys; sys.modules['torch'] = None; from embedviz.cli import main; main()"


def test_without_torch_each_choice_says_how_to_install_it(visit, real_data):
    real_data("style-mix")
    command = (sys.executable, "-c", WITHOUT_TORCH, "app", "--no-browser", "--port")
    page = visit("/crosslingual?tab=Measure+it", command)
    advice = page.get_by_text('pip install ".[neural]"')
    choose(page, "Experiment", "neural parser")
    expect(advice).to_be_visible()

    page.goto("/preprocessing?tab=Measure+it")
    page.get_by_text("LSTM", exact=True).click()
    expect(advice).to_be_visible()
    expect(page.get_by_role("button", name="Run it")).to_have_count(0)

    page.goto("/triplets?tab=Measure+it")
    page.get_by_role("button", name="Settings").click()
    page.get_by_text("InferSent", exact=True).click()
    expect(advice).to_be_visible()


@pytest.mark.skipif(not has_torch(), reason="needs the neural extra")
def test_an_lstm_is_trained_by_the_apps_workers(visit, tmp_path):
    corpus, table = write_feelings(tmp_path)
    embedviz.train(corpus, language="other")
    page = visit("/preprocessing?tab=Measure+it")
    page.get_by_text("LSTM", exact=True).click()
    expect(page.get_by_text("an LSTM classifier of IMDB")).to_be_visible()
    page.get_by_role("button", name="Clear all").click()
    expect(page.get_by_text("Choose a task")).to_be_visible()
    page.get_by_role("button", name="Settings").click()
    choose(page, "Corpus", "corpus.txt")
    expect(page).to_have_url(re.compile("corpus="))
    page.locator("input[type=file]").set_input_files(table)
    expect(page.get_by_text("an LSTM classifier of feelings.csv")).to_be_visible()
    page.get_by_role("heading", name="Preprocessing for feelings").click()
    page.get_by_role("button", name="Run it").click()
    expect(page.get_by_text(re.compile("an LSTM classifier of feelings.csv. Means over 3 seeds"))).to_be_visible(
        timeout=200_000
    )
    expect(page.get_by_text("0 predictions flipped")).to_be_visible()
