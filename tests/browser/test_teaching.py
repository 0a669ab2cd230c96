import re

from playwright.sync_api import expect

from embedviz.papers.registry import PAPERS
from embedviz.studies.study import StudyRun
from embedviz.tasks.corpora import catalogue_corpus
from tests.browser.conftest import words_in
from tests.browser.shown_code import listed_on, not_reproduced, printed_by_code_on
from tests.patience import JOB_PATIENCE_MS
from tests.people import session_of


def offline_session():
    """It reads what a page stored after falling back to the text that needs no download."""
    session = session_of().stored_only()
    session.example_corpus = lambda _name: catalogue_corpus("wikipedia")
    return session


def type_size(page):
    return float(page.evaluate("getComputedStyle(document.documentElement).fontSize").removesuffix("px"))


def test_from_an_empty_workspace_without_a_network_to_the_end_of_a_lesson(visit, tmp_path, monkeypatch):
    page = visit("/")
    expect(page.get_by_text("Not run yet")).to_have_count(5)
    expect(words_in(page, "Meaning")).to_have_count(5, timeout=JOB_PATIENCE_MS)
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
    lesson = PAPERS["style"].lesson
    example = lesson.example(offline_session(), 1)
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
    expect(page.get_by_role("button", name="Open")).to_have_count(len(lesson.exercises))
    page.get_by_role("button", name="Open").last.click()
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
    session = offline_session()
    for paper in PAPERS.values():
        page.goto(f"/{paper.name}?tab=Measure+it")
        expect(page.get_by_role("button", name="Run it")).to_be_visible()
        _, study = paper.planned(session, paper.view().study_options(session))
        expect(page.locator(f".st-key-run-{StudyRun(study).key}")).to_be_visible()
