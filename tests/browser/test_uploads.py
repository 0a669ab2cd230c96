import re

from playwright.sync_api import expect

import embedviz
from tests.browser.conftest import choose, type_word
from tests.browser.train_page import metric, press_train, upload
from tests.files.book import BOOK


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
    assert re.findall("settings=([^&]*)", page.url) == ["steps.punctuation-case"]  # no default of the first corpus
    type_word(page, "cased", "Name")
    press_train(page)
    expect(page.get_by_role("button", name="Rename")).to_be_visible()
    assert embedviz.load("cased").vocabulary.words == ["The", "Owl", "owl"]
    page.reload()
    page.get_by_text("Show the code").first.click()
    expect(page.get_by_test_id("stCode")).to_contain_text("text_column='said', unit='sentences'")

    page.goto("/train")
    upload(page, "book.txt", BOOK.encode())
    expect(page.get_by_text("hard-wrapped at about 70 characters, so lines are joined")).to_be_visible()
    expect(metric(page, "Units")).to_have_text("5")

    page.goto("/train")
    upload(page, "a.csv", b"great film,bob\n" + b"dull plot,bob\n" * 9)
    expect(page.get_by_text("no header, text from “column 1”")).to_be_visible()
    expect(metric(page, "Units")).to_have_text("10")
    choose(page, "First row", "A header")
    expect(metric(page, "Units")).to_have_text("9")


def test_the_column_of_words_can_be_chosen_for_vectors(visit, tmp_path):
    (tmp_path / "first.vec").write_text("owl 1 0\nfox 0 1")
    embedviz.import_vectors(tmp_path / "first.vec", "first")
    page = visit("/explore?model=first&projection=PCA")
    page.get_by_role("button", name="Import vectors").click()
    vectors = {"name": "v.csv", "mimeType": "text/csv", "buffer": b"word,French,x,y\nowl,hibou,1,0\nfox,renard,0,1"}
    page.get_by_test_id("stPopoverBody").locator("input[type=file]").first.set_input_files(vectors)
    page.get_by_text("Header, columns and encoding").click()
    choose(page, "Word column", "French")
    expect(page.get_by_text("word from “French”")).to_be_visible()
    page.get_by_role("button", name="Import", exact=True).click()
    page.wait_for_url("**model=v.csv**")
    assert embedviz.load("v.csv").vocabulary.words == ["hibou", "renard"]


def test_a_test_file_says_which_columns_are_scored(visit):
    page = visit("/window?tab=Measure+it")
    page.set_viewport_size({"width": 1280, "height": 1100})  # scrolling the popover would close a list of options
    page.get_by_role("button", name="Settings").click()
    pairs = {"name": "p.csv", "mimeType": "text/csv", "buffer": b"kind,a,b,rating,mine\nx,owl,fox,9,2\nx,war,peace,5,4"}
    page.locator("input[type=file]").set_input_files(pairs)
    expect(page.get_by_text("word1 from “a”, word2 from “b”, rating from “rating”")).to_be_visible()
    page.get_by_text("Header, columns and encoding").click()
    choose(page, "Rating column", "mine")
    expect(page.get_by_text("rating from “mine”")).to_be_visible()


def test_imported_words_stay_text_in_a_saved_maps_hover_labels(browser, tmp_path):
    awkward = ["$5 or $6", "1. one", ":red[x]", "<b>x</b>", "![x](y)"]
    (tmp_path / "odd.vec").write_text("".join(f"{word} {n} {(n - 2) ** 2} 1\n" for n, word in enumerate(awkward)))
    figure = embedviz.map(embedviz.import_vectors(tmp_path / "odd.vec"), projection="pca")
    with browser.new_page() as page:
        page.set_content(figure.to_html(div_id="map"))
        for n, word in enumerate(awkward):
            page.evaluate("n => Plotly.Fx.hover('map', {xval: map._fullData[0].x[n], yval: map._fullData[0].y[n]})", n)
            expect(page.locator(".hovertext text")).to_have_text(word)
