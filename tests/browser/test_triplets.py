import re
import sys

import pytest
from playwright.sync_api import expect

from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.downloads import fill_mirror
from embedviz.papers.triplets.transformations import RESOURCES
from embedviz.paths import SAMPLE_DATA
from tests.browser.conftest import type_word
from tests.browser.shown_code import printed_by_code_on, settle
from tests.patience import JOB_PATIENCE_MS

WITHOUT_TORCH = "import sys; sys.modules['torch'] = None; from embedviz.cli import main; main()"


@pytest.mark.filterwarnings("ignore::embedviz.errors.Notice")
def test_the_page_with_only_the_grammar_at_hand_and_no_torch(real_data, visit, tmp_path, monkeypatch):
    real_data(*RESOURCES)
    for name in RESOURCES:
        fill_mirror(dataset(name), tmp_path / "mirror")
    monkeypatch.setenv("EMBEDVIZ_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("EMBEDVIZ_MIRROR", str(tmp_path / "mirror"))
    command = (sys.executable, "-c", WITHOUT_TORCH, "app", "--no-browser", "--port")
    page = visit("/triplets?test=Argument+sensitivity&transformer=owl/encoder", command)
    expect(page.get_by_text("Fail").first).to_be_visible(timeout=JOB_PATIENCE_MS)
    expect(page.get_by_text("Not trained yet.")).to_have_count(0, timeout=JOB_PATIENCE_MS)
    expect(page.get_by_text("Could not download Xenova/all-MiniLM-L6-v2")).to_be_visible()
    expect(page.get_by_text("Some text could not be downloaded")).to_be_visible()
    check_the_shown_code(page)
    check_editing(page)
    check_an_upload(page)

    page.get_by_role("button", name="Settings").click()
    page.get_by_text("InferSent", exact=True).click()
    expect(page.get_by_text('pip install ".[neural]"')).to_be_visible()


def check_the_shown_code(page):
    settle(page)
    _, cosines = printed_by_code_on(page)
    assert len(cosines) == 5
    for encoder, *three in cosines.values:
        card = page.locator('[class*="st-key-card-"]').filter(has_text=encoder)
        expect(card).to_contain_text(" · ".join(f"{cosine:.3f}" for cosine in three))


def check_editing(page):
    type_word(page, "She saw him", "Sentence (S)")
    passive = page.get_by_role("textbox", name="Edit: Passive")
    expect(passive).to_have_value("He was seen by her")
    expect(page.get_by_role("textbox", name="Edit: Subject and object swapped")).to_have_value("He saw her")

    typed = "She saw him: <b>x</b> $5 or $6 ![x](y)"
    type_word(page, typed, "Edit: Passive")
    expect(page.get_by_role("cell", name=typed)).to_be_visible()
    page.reload()
    expect(passive).to_have_value(typed)
    type_word(page, "zzqq", "Edit: Passive")
    expect(page.get_by_text("Cannot score")).to_have_count(5)
    type_word(page, "She saw him", "Edit: Passive")
    expect(page.get_by_text("check Pass")).to_have_count(5)


def check_an_upload(page):
    """It outlasts another tab and a reload, with its results."""
    page.get_by_role("tab", name="Measure it").click()
    page.get_by_text("Your own", exact=True).click()
    page.locator("input[type=file]").set_input_files(SAMPLE_DATA / "triplets.csv")
    expect(page).to_have_url(re.compile("tests="))
    settle(page)
    page.get_by_role("button", name="Run it").click()
    results = page.get_by_text(re.compile(r"triplets\.csv\. Word vectors .* Means over 3 seeds"))
    expect(results).to_be_visible(timeout=JOB_PATIENCE_MS)
    page.get_by_role("tab", name="Lesson").click()
    expect(page.get_by_text("By that measure")).to_be_visible()
    page.get_by_role("tab", name="Measure it").click()
    expect(results).to_be_visible()
    page.reload()
    expect(results).to_be_visible()
    expect(page.get_by_text("The worst failures")).to_be_visible()
