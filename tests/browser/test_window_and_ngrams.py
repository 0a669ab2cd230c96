import re

from playwright.sync_api import expect

import embedviz
from tests.browser.conftest import use_corpus, words_in
from tests.patience import JOB_PATIENCE_MS


def test_a_corpus_chosen_on_try_it_holds_on_measure_it(visit, planted_file):
    own = {"language": "other", "source_column": "voice"}
    narrow = embedviz.train(planted_file, method="skipgram", window=1, fixed_window=True, **own)
    page = visit("/window?word=old7&corpus=0123456789abcdef0123")
    expect(page.get_by_text("which you do not have here")).to_be_visible()
    use_corpus(page, "planted.csv")
    page.get_by_role("heading").first.click()
    expect(words_in(page, "Window 1")).to_have_text(
        list(narrow.neighbors("old7", count=8).word), timeout=JOB_PATIENCE_MS
    )
    page.get_by_role("tab", name="Measure it").click()
    expect(page.get_by_text("planted.csv, 90,000 words; skip-gram")).to_be_visible()

    page.goto(f"/ngrams?word=old7&corpus={narrow.recipe.corpus}&order=7")
    expect(page.get_by_text("has a value for order that this page does not offer")).to_be_visible()
    expect(page.get_by_text(re.compile(r"old7 old8 \d+% of its uses"))).to_be_visible(timeout=JOB_PATIENCE_MS)
