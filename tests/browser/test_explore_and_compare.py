import re

from playwright.sync_api import expect

import embedviz
from tests.browser.conftest import choose, type_word, words_in

AWKWARD = ["$5 or $6", "1. one", ":red[x]", "<b>x</b>", "![x](y)"]


def test_clicking_a_point_goes_there_and_keeps_the_zoom(visit, planted_file):
    embedviz.train(planted_file, "planted", source_column="voice")
    page = visit("/explore?model=planted&word=old7")
    expect(page.get_by_text("UMAP of 160 words")).to_be_visible(timeout=300_000)
    page.get_by_role("button", name="+", exact=True).click()
    page.wait_for_timeout(300)
    shown = page.locator(".map")
    clear_point = """({wordMap: map}) => map.points.words.map((word, n) => ({word, x: map.xs[n], y: map.ys[n]})).find(
        ({word, x, y}) => word !== "old7" && y > 50 && map.visible(x + 9, y + 9) && x > 9 && map.wordAt(x, y).word === word)"""
    point = shown.evaluate(clear_point)
    shown.locator("canvas").click(position=point)
    expected = list(embedviz.neighbors("planted", point["word"]).word)
    expect(words_in(page, f"Nearest to “{point['word']}”")).to_have_text(expected)
    expect(page.get_by_role("img", name=f"marking {point['word']},")).to_be_visible()
    assert shown.evaluate("({wordMap}) => wordMap.view.zoom") == 1.6
    expect(page.get_by_text(f"Lines with “{point['word']}”")).to_be_visible()

    page.get_by_role("button", name="All", exact=True).click()
    page.get_by_role("button", name="Lasso").click()
    box = shown.locator("canvas").bounding_box()
    page.mouse.move(box["x"] + 2, box["y"] + 2)
    page.mouse.down()
    for across, down in [(0.5, 0.01), (0.5, 0.99), (0.01, 0.99)]:
        page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"])
    page.mouse.up()
    expect(page.get_by_role("combobox", name="Words on the map")).to_have_value("Your lasso")
    expect(page.get_by_text(re.compile(r"UMAP of (?!160)\d+ words"))).to_be_visible()
    page.get_by_text("Check with 3 seeds").click()
    expect(page.get_by_text(re.compile("[123] of 3 seeds"))).to_have_count(10)


def test_imported_awkward_words_stay_text(visit, planted_file, tmp_path):
    embedviz.train(planted_file, "planted")
    (tmp_path / "odd.vec").write_text(
        "9 2\n" + "".join(f"{word} 1 0.{n}\n" for n, word in enumerate(["owl", *AWKWARD]))
    )
    page = visit("/explore?model=planted")
    page.get_by_role("button", name="Import vectors").click()
    page.locator("input[type=file]").first.set_input_files(tmp_path / "odd.vec")
    expect(page.get_by_role("textbox", name="Name")).to_have_value("odd.vec")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("The header promises 9 words")).to_be_visible()
    type_word(page, "Owl")
    expect(words_in(page, "Nearest to “owl”")).to_have_text(AWKWARD)
    for colour in ("Frequency", "Cluster"):
        choose(page, "Colour", colour)
        expect(page.get_by_role("img", name="Map of 6 words")).to_be_visible()
    page.get_by_role("tab", name="Odd one out").click()
    type_word(page, "owl, 1. one, ![x](y)", "Three words or more")
    expect(words_in(page, "The odd one is “![x](y)”")).to_have_count(3)
    page.get_by_role("tab", name="Your own axes").click()
    for axis in ("Left : right", "Bottom : top"):
        type_word(page, "owl:1. one", axis)
    page.get_by_role("textbox", name="Words to place").fill("<b>x</b>, $5 or $6")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".textpoint text")).to_have_text(["<b>x</b>", "$5 or $6"])
    type_word(page, "<i>y</i> **z** $a$")
    expect(page.get_by_text("“<i>y</i> **z** $a$” is")).to_be_visible()


def test_two_people_projecting_at_once_both_get_their_map(visit, planted_file):
    for seed in (1, 2):
        embedviz.train(planted_file, f"seed{seed}", seed=seed)
    first = visit("/explore?model=seed1")
    second = first.context.new_page()
    second.goto("/explore?model=seed2")
    for page in (first, second):
        expect(page.get_by_text("UMAP of 160 words")).to_be_visible(timeout=300_000)


def test_one_click_makes_the_second_model(visit, planted_file):
    embedviz.train(planted_file, "base", window=10, epochs=3)
    page = visit("/compare?models=base&word=old7")
    page.get_by_text("Make a second model").click()
    page.get_by_role("button", name="Train and compare").click()
    expect(page.get_by_text("Different, beyond the noise.")).to_be_visible()
    expect(words_in(page, "base, window 1")).to_have_text(list(embedviz.neighbors("base, window 1", "old7").word))
    expect(page.get_by_role("button", name="Train and compare")).to_be_hidden()
    page.get_by_role("tab", name="Maps").click()
    expect(page.get_by_role("img", name="Map of 160 words, marking old7")).to_have_count(2)
    page.get_by_role("tab", name="Settings and scores").click()
    expect(page.get_by_text("Spearman ρ is how well")).to_be_visible()


def test_two_sources_get_no_verdict_and_no_words(visit, planted_file, tmp_path):
    header, *rows = planted_file.read_text().splitlines()
    halves = [f"{('odd', 'even')[n % 2]},{row.partition(',')[2]}" for n, row in enumerate(rows)]
    (tmp_path / "halves.csv").write_text("\n".join([header, *halves]))
    embedviz.train(tmp_path / "halves.csv", "base", source_column="voice", dim=16)
    page = visit("/compare?models=base&word=old7")
    page.get_by_text("Make a second model").click()
    choose(page, "Change", "The source of the text")
    expect(page.get_by_text("side by side, but no verdict")).to_be_visible()
    page.get_by_role("button", name="Train and compare").click()
    expect(page.get_by_text("No verdict. These models were trained on different texts")).to_be_visible()
    expect(page.get_by_text("No words are singled out")).to_be_visible()
    expect(page.get_by_text(re.compile("beyond the noise|changed most|Between two seeds"))).to_have_count(0)
    page.wait_for_timeout(1500)
    page.set_viewport_size({"width": 1280, "height": 1150})
    page.wait_for_timeout(1000)
