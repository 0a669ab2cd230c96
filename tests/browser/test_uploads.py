from playwright.sync_api import expect

import embedviz
from tests.browser.conftest import choose, type_word
from tests.test_units import BOOK


def metric(page, name):
    return page.get_by_test_id("stMetric").filter(has_text=name).get_by_test_id("stMetricValue")


def upload(page, name, data):
    page.get_by_text("Upload your own").click()
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def test_a_table_and_a_book_are_previewed_and_read_as_chosen(visit):
    page = visit("/train")
    table = "Survey\n\nwho;long note;said\n" + "Ann;a naïve note that runs on and on;The Owl. The owl.\n" * 10
    upload(page, "a.csv", table.encode("cp1252"))
    expect(page.get_by_text("Windows-1252, separated by semicolons, with a header, 1 title line")).to_be_visible()
    expect(metric(page, "Words")).to_have_text("80")
    choose(page, "Text column", "said")
    choose(page, "Unit", "Sentences")
    expect(metric(page, "Units")).to_have_text("20")
    page.get_by_text("More settings").click()
    page.get_by_text("Keep letter case").click()
    expect(metric(page, "Vocabulary")).to_have_text("3")
    type_word(page, "cased", "Name")
    page.get_by_role("button", name="Train").last.click()
    expect(page.get_by_role("button", name="Rename")).to_be_visible()
    assert embedviz.load("cased").vocabulary.words == ["The", "Owl", "owl"]

    page.goto("/train")
    upload(page, "book.txt", BOOK.encode())
    expect(page.get_by_text("hard-wrapped at about 70 characters, so lines are joined")).to_be_visible()
    expect(metric(page, "Units")).to_have_text("5")
