from playwright.sync_api import expect

import embedviz
from tests.browser.conftest import choose, type_word
from tests.papers.preprocessing.feelings import write_feelings


def test_a_sentence_is_shown_as_typed_and_a_users_table_is_measured(visit, real_data, tmp_path):
    real_data("wordnet")
    corpus, table = write_feelings(tmp_path)
    embedviz.train(corpus, language="other")
    page = visit("/preprocessing?tab=Measure+it")
    page.get_by_role("button", name="Clear all").click()
    page.get_by_role("button", name="Settings").click()
    choose(page, "Corpus", "corpus.txt")
    page.locator("input[type=file]").set_input_files(table)
    expect(page.get_by_role("combobox", name="Label column")).to_have_value("label")
    page.get_by_role("heading", name="Preprocessing for feelings").click()
    page.get_by_role("button", name="Run it").click()
    expect(page.get_by_text("feelings.csv: 100 test texts, 3 seeds")).to_be_visible()
    expect(page.get_by_text("predictions flipped")).to_be_visible()

    page.get_by_role("tab", name="Try it").click()
    type_word(page, "<i>I wasn't happy</i>", "Sentence")
    stages = page.locator('table[aria-label="The sentence after each step"] td')
    expect(stages.first).to_have_text("< i > i wasn't happy < / i >")
    expect(stages.nth(2).locator("del")).to_have_text("not happy")
    expect(stages.last.locator("b")).to_have_text("unhappi")
