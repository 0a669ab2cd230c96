import re

import pytest
from playwright.sync_api import expect

import embedviz
from tests.browser.conftest import choose, type_word, words_in
from tests.browser.shown_code import listed_on, not_reproduced, printed_by_code_on, settle
from tests.patience import JOB_PATIENCE_MS

AWKWARD = ["$5 or $6", "1. one", ":red[x]", "<b>x</b>", "![x](y)"]


def test_clicking_a_point_goes_there_and_keeps_the_zoom(visit, planted_file):
    embedviz.train(planted_file, "planted", source_column="voice")
    page = visit("/explore?model=planted&word=old7")
    expect(page.get_by_text("UMAP of 160 words")).to_be_visible(timeout=JOB_PATIENCE_MS)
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
    caption = page.get_by_text(re.compile(r"UMAP of (?!160)\d+ words"))
    lassoed = caption.inner_text()
    page.reload()
    expect(caption).to_have_text(lassoed)

    page.get_by_text("Check with 3 seeds").click()
    expect(page.get_by_text(re.compile("[123] of 3 seeds"))).to_have_count(10)
    others = [set(embedviz.neighbors(embedviz.retrain("planted", seed=seed), point["word"]).word) for seed in (2, 3)]
    votes = [f"{1 + sum(word in listed for listed in others)} of 3 seeds" for word in expected]
    expect(page.get_by_text(re.compile("[123] of 3 seeds"))).to_have_text(votes)

    embedviz.train(planted_file, "another", dim=8, epochs=1)
    page.goto(page.url.replace("model=planted", "model=another") + "&projection=PCA")
    expect(page.get_by_text("The lasso was drawn on other vectors")).to_be_visible()
    expect(page.get_by_text("PCA of 160 words")).to_be_visible()


def test_defaults_follow_the_word_and_the_model_and_the_code_gives_the_page(visit, planted_file, tmp_path):
    model = embedviz.train(planted_file, "planted", dim=16, epochs=3)
    (tmp_path / "birds.vec").write_text("".join(f"{bird}bird {n} 1 {n % 3}\n" for n, bird in enumerate("abcdefgh")))
    embedviz.import_vectors(tmp_path / "birds.vec", "birds")
    page = visit("/explore?model=lost&projection=PCA")
    expect(page.get_by_text("names the model 'lost', which you do not have")).to_be_visible()
    choose(page, "Model", "planted")
    for word in ("old7", "posh3"):
        type_word(page, word)
        expect(page.get_by_role("combobox", name=f"“{word}” and")).to_have_value(model.neighbors(word).word.iloc[0])

    page.get_by_role("tab", name="Analogies").click()
    expect(words_in(page, "3CosMul")).to_have_count(6)
    settle(page)
    listed, printed = listed_on(page), printed_by_code_on(page)
    assert len(listed) == 10 + 6 + 6
    assert not not_reproduced(listed, printed)
    (mapped,) = (table for table in printed if "x" in table)
    drawn = page.locator(".map").evaluate("({wordMap}) => wordMap.points.axes[0]")
    assert drawn == pytest.approx(list(mapped.x), abs=1e-4)

    choose(page, "Model", "birds")
    expect(words_in(page, "3CosMul")).to_have_text([re.compile("bird$")] * 5)
    choose(page, "Model", "planted")
    page.get_by_role("tab", name="Your own axes").click()
    expect(page.locator(".textpoint text").first).to_have_text(re.compile(r"\d$"))
    choose(page, "Model", "birds")
    expect(page.locator(".textpoint text").first).to_have_text(re.compile("bird$"))


def test_imported_awkward_words_stay_text(visit, planted_file, tmp_path):
    embedviz.train(planted_file, "planted")
    (tmp_path / "odd.vec").write_text(
        "9 2\n" + "".join(f"{word} 1 0.{n}\n" for n, word in enumerate(["owl", *AWKWARD]))
    )
    page = visit("/explore?model=planted")
    page.get_by_role("button", name="Import vectors").click()
    broken = {"name": "notes.txt", "mimeType": "text/plain", "buffer": b"These are no vectors.\nNor are these."}
    page.locator("input[type=file]").first.set_input_files(broken)
    expect(page.get_by_role("textbox", name="Name")).to_have_value("notes.txt")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("button", name="Dismiss")).to_be_attached()
    page.reload()
    expect(page.get_by_test_id("stAlert")).to_contain_text("notes.txt")
    page.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_test_id("stAlert")).to_have_count(0)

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
        expect(page.get_by_text("UMAP of 160 words")).to_be_visible(timeout=JOB_PATIENCE_MS)
