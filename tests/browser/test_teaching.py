import re

from embedviz.lessons import lesson_for
from embedviz.lessons.preparing import stored
from playwright.sync_api import expect

import embedviz
from embedviz.studies import STUDIES
from embedviz.studies.lesson import Lab, listed_corpus
from tests.browser.conftest import type_word, words_in
from tests.browser.shown_code import listed_on, not_reproduced, printed_by_code_on, settle


def type_size(page):
    return float(page.evaluate("getComputedStyle(document.documentElement).fontSize").removesuffix("px"))


def test_from_an_empty_workspace_without_a_network_to_the_end_of_a_lesson(visit, tmp_path, monkeypatch):
    page = visit("/")
    expect(page.get_by_text("Not run yet")).to_have_count(5)
    expect(words_in(page, "Meaning")).to_have_count(5, timeout=300_000)
    expect(page.get_by_text("Show the code")).to_be_visible()
    listed = listed_on(page)
    monkeypatch.setenv("EMBEDVIZ_HOME", str(tmp_path / "another"))
    assert not_reproduced(listed, printed_by_code_on(page)) == []

    page.get_by_text("Present", exact=True).click()
    expect(page).to_have_url(re.compile("present=true"))
    page.get_by_role("link", name="Lesson").first.click()
    expect(page.get_by_text("Which list has")).to_be_visible()
    expect(page).to_have_url(re.compile("present=true"))
    expect(page.get_by_text("Akama et al.")).to_be_hidden()
    assert type_size(page) > 18

    page.get_by_role("button", name="The style list").click()
    lesson = lesson_for("style")
    example = lesson.example(Lab(stored, lambda _name: listed_corpus("wikipedia")))
    expect(page.get_by_role("heading", name=example.answer)).to_be_visible()
    expect(page.get_by_text(example.seen.replace("*", ""))).to_be_visible()
    expect(page.get_by_text("As you predicted")).to_have_count(int(example.answer == "The style list"))
    page.get_by_role("link", name="embedviz").click()
    page.get_by_role("link", name="Lesson").first.click()
    page.get_by_role("button", name="The style list").click()  # from its first step again
    page.get_by_role("button", name="Why?").click()
    expect(page.get_by_text("has not been run yet")).to_be_visible()
    expect(page.get_by_text("but this run gave")).to_have_count(int(example.answer != lesson.expected))
    page.get_by_role("button", name="Try your own").last.click()
    expect(page.get_by_role("link", name="Open")).to_have_count(len(lesson.exercises))
    page.get_by_role("link", name="Open").last.click()
    expect(page.get_by_role("combobox", name="Say it like")).to_be_visible()
    expect(page.get_by_role("textbox", name="Word")).to_have_value("you")
    assert type_size(page) > 18

    page.goto("/window?tab=Measure+it&present=true")
    expect(page.get_by_role("button", name="Run it")).to_be_visible()
    expect(page.get_by_role("button", name="Settings")).to_be_hidden()
    page.get_by_role("button", name="Glossary").click()
    expect(page.get_by_text("Mean reciprocal rank")).to_be_visible()


def test_each_page_offers_the_study_that_prepare_runs(visit):
    page = visit("/window?tab=Measure+it")
    for name in STUDIES:
        offline = Lab(stored, lambda _name: listed_corpus("wikipedia"))
        page.goto(f"/{name}?tab=Measure+it")
        expect(
            page.locator(f".st-key-run-{lesson_for(name).study(offline).task.key.replace(' ', '-')}")
        ).to_be_visible()


def test_a_link_restores_a_view_and_its_code_gives_its_numbers(visit, planted_file):
    embedviz.train(planted_file, "planted", "cbow-sep", source_column="voice")
    page = visit("/explore?model=planted&word=old7&projection=PCA&tool=Analogies")
    page.get_by_role("radio", name="style").click()
    expect(page).to_have_url(re.compile("part=style"))
    page.get_by_role("radio", name="25").click()
    expect(words_in(page, "Nearest to “old7”")).to_have_count(25)
    type_word(page, "posh3", "This")
    expect(page.get_by_text("− posh3 +")).to_be_visible()
    settle(page)
    listed = listed_on(page)
    page.goto(page.url)
    expect(page.get_by_text("− posh3 +")).to_be_visible()
    expect(page.get_by_text("PCA of 160 words")).to_be_visible()
    assert listed_on(page) == listed
    assert not_reproduced(listed, printed_by_code_on(page)) == []

    for address, last in (
        ("tab=All+five+models&near=2", "Meaning vector"),
        ("tab=Say+it+like…&like=posh", "“old7”, restyled"),
    ):
        page.goto(f"/style?model=planted&word=old7&{address}")
        expect(words_in(page, last).first).to_be_visible()
        settle(page)
        assert not_reproduced(listed_on(page), printed_by_code_on(page)) == []
