import re
from urllib.parse import urlsplit
from xml.etree import ElementTree

import numpy as np
from gensim.models import KeyedVectors
from playwright.sync_api import expect

import embedviz
from embedviz.catalogue.datasets import dataset
from embedviz.papers.window.paper import WINDOW
from embedviz.paths import SAMPLE_DATA
from embedviz.studies.handout import handout
from embedviz.studies.study import StudyRun
from tests.browser.conftest import words_in
from tests.people import session_of


def saved(page, button, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name=button, exact=True).first.click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def opened_offline(browser, path):
    page = browser.new_page(offline=True)
    page.goto(path.as_uri())
    return page


def test_a_link_gives_the_same_neighbours_in_another_workspace(visit, monkeypatch, tmp_path):
    embedviz.train("wikipedia", "wiki", dim=16, epochs=2, seed=7)
    expected = list(embedviz.neighbors("wiki", "war").word)
    page = visit("/explore?model=wiki&word=war&projection=PCA")
    expect(page).to_have_url(re.compile("recipe=wikipedia"))
    link = f"/explore?{urlsplit(page.url).query}"
    page.close()

    monkeypatch.setenv("EMBEDVIZ_HOME", str(tmp_path / "another"))
    other = embedviz.train(SAMPLE_DATA / "corpus.txt", "wiki", min_count=1, subsample=0)
    page = visit(link)
    expect(page.locator("section .text")).to_have_text(expected)
    expect(page.get_by_role("combobox", name="Model")).to_have_value("wiki (2)")
    assert embedviz.load("wiki").key == other.key


def test_figures_tables_and_vectors_can_be_saved(visit, browser, planted_file, tmp_path):
    model = embedviz.train(planted_file, "=1+1")
    page = visit("/train")
    expect(words_in(page, "Nearest words")).to_have_count(6)
    expect(page.locator(".js-plotly-plot")).to_be_visible()
    table = saved(page, "Save as CSV", tmp_path).read_text("utf-8")
    assert table.startswith("\ufeff")
    assert table.count("\n") > 1
    assert saved(page, "PNG", tmp_path).read_bytes().startswith(b"\x89PNG")
    assert ElementTree.parse(saved(page, "SVG", tmp_path)).find(".//{*}path[@class='js-line']") is not None
    expect(opened_offline(browser, saved(page, "HTML", tmp_path)).locator(".js-line")).to_have_count(1)
    page.get_by_role("button", name="Export").click()
    exported = KeyedVectors.load_word2vec_format(saved(page, "Download", tmp_path))
    assert np.array_equal(exported.vectors, model.vectors)

    # Cluster captions would arrive at any moment and change the labels, so the map is coloured by frequency.
    page.goto("/explore?model=%3D1%2B1&word=posh3&projection=PCA&colour=Colour:+Frequency")
    expect(page.get_by_role("img", name="marking posh3")).to_be_visible()
    page.get_by_role("button", name="Save", exact=True).click()
    assert saved(page, "PNG", tmp_path).read_bytes().startswith(b"\x89PNG")
    drawing = ElementTree.parse(saved(page, "SVG", tmp_path))
    on_screen = page.locator(".map").evaluate("({wordMap}) => wordMap.labels.map((label) => label.text)")
    assert on_screen[0] == "posh3"
    assert [text.text for text in drawing.findall(".//{*}text[@class='annotation-text']")] == on_screen
    assert len(drawing.findall(".//{*}path[@class='point']")) >= len(model.vectors)
    expect(opened_offline(browser, saved(page, "HTML", tmp_path)).locator(".annotation-text")).to_have_text(on_screen)


def test_words_stay_text_in_a_saved_map(visit, tmp_path):
    words = ["plain", "<b>bold</b>", "$x$", "&amp;", "</script>"]
    (path := tmp_path / "odd.vec").write_text("".join(f"{word} {n} {(n - 2) ** 2} 1\n" for n, word in enumerate(words)))
    embedviz.import_vectors(path, "odd")
    page = visit("/explore?model=odd&word=plain&projection=PCA&colour=Colour:+Frequency")
    expect(page.get_by_role("img", name="marking plain")).to_be_visible()
    page.get_by_role("button", name="Save", exact=True).click()
    labels = ElementTree.parse(saved(page, "SVG", tmp_path)).findall(".//{*}text[@class='annotation-text']")
    assert {label.text for label in labels} == set(words)


def test_a_handout_opens_offline_with_its_recipes_and_credits(browser, tmp_path, monkeypatch):
    monkeypatch.setattr("embedviz.studies.scoring.TAGGED_LANGUAGES", ())
    entry = dataset("wikipedia")
    _, study = WINDOW.planned(session_of(), {"corpus": entry.name, "dim": 16, "epochs": 1})
    result = session_of().result(StudyRun(study))
    (path := tmp_path / "handout.html").write_text(handout(study, result), encoding="utf-8")
    page = opened_offline(browser, path)
    expect(page.locator(".scatterlayer .point")).to_have_count(len(result.summary))
    for text in (
        entry.credit,
        dataset("simlex999").credit,
        "dim 16;",
        "seed 1, 2, 3",
        f"{result.summary['estimate'][0]:.3f}",
        result.claims["claim"][0],
    ):
        expect(page.locator("body")).to_contain_text(text)
