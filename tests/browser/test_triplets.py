from playwright.sync_api import expect

from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.downloads import fill_mirror
from embedviz.papers.triplets.transformations import RESOURCES
from tests.browser.conftest import type_word


def test_a_sentence_is_answered_and_edited_with_only_the_grammar_at_hand(real_data, visit, tmp_path):
    real_data(*RESOURCES)
    for name in RESOURCES:
        fill_mirror(dataset(name), tmp_path / "mirror")
    page = visit(
        "/triplets?test=Argument+sensitivity",
        EMBEDVIZ_HOME=str(tmp_path / "home"),
        EMBEDVIZ_MIRROR=str(tmp_path / "mirror"),
    )
    expect(page.get_by_text("Fail").first).to_be_visible(timeout=300_000)
    expect(page.get_by_text("Not trained yet.")).to_have_count(0, timeout=300_000)
    expect(page.get_by_text("Could not download Xenova/all-MiniLM-L6-v2")).to_be_visible()

    type_word(page, "She saw him", "Sentence (S)")
    expect(page.get_by_role("textbox", name="Edit: Passive")).to_have_value("He was seen by her")
    expect(page.get_by_role("textbox", name="Edit: Subject and object swapped")).to_have_value("He saw her")

    typed = "She saw him: <b>x</b> $5 or $6 ![x](y)"
    type_word(page, typed, "Edit: Passive")
    expect(page.get_by_role("cell", name=typed)).to_be_visible()
    type_word(page, "zzqq", "Edit: Passive")
    expect(page.get_by_text("Cannot score")).to_have_count(5)
    type_word(page, "She saw him", "Edit: Passive")
    expect(page.get_by_text("check Pass")).to_have_count(5)
