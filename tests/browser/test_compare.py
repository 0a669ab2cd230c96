import re

import pandas as pd
from playwright.sync_api import expect

import embedviz
from tests.browser.conftest import choose, type_word, words_in
from tests.browser.shown_code import listed_on, not_reproduced, printed_by_code_on, settle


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


def test_the_code_gives_the_lists_and_the_verdict_on_two_parts(visit, planted_file):
    embedviz.train(planted_file, "both", "cbow-sep", dim=32, epochs=3)
    page = visit("/compare?models=both+(style)&models=both+(meaning)&word=old7")
    expect(page.get_by_text("Different, beyond the noise.")).to_be_visible()
    settle(page)
    listed, printed = listed_on(page), printed_by_code_on(page)
    assert len(listed) == 20
    assert not not_reproduced(listed, printed)
    (row,) = (table.iloc[0] for table in printed if isinstance(table, pd.DataFrame) and "verdict" in table)
    numbers = f"keeps {row.overlap * 10:.1f} of its 10 neighbours, against {row.seed_overlap * 10:.1f}"
    expect(page.get_by_text(numbers)).to_be_visible()

    page.get_by_role("tab", name="Sweep a setting").click()
    type_word(page, "1, 3", "Values")
    expect(page.get_by_text("better with window 3 than with window 1")).to_be_visible()
    choose(page, "In the first model, vary", "Dimensions")
    expect(page.get_by_text("better with dim 48 than with dim 16")).to_be_visible()


def test_nothing_in_an_address_is_dropped_in_silence(visit, planted_file, tmp_path):
    for name in "abcde":
        (tmp_path / name).write_text(f"owl 1 0\nfox 0 1\n{name} 1 1\n")
        embedviz.import_vectors(tmp_path / name, name)
    page = visit("/compare?word=owl&" + "&".join(f"models={name}" for name in "abcde"))
    expect(page.get_by_text("compares 4 models at a time, so it leaves out e.")).to_be_visible()
    expect(words_in(page, "d")).to_have_text(["d", "fox"])
    page.goto("/compare?models=a&models=lost")
    expect(page.get_by_text("names the model 'lost', which you do not have")).to_be_visible()
    page.goto("/compare?models=a&making=cut+off")
    expect(page.get_by_text("“cut off” is not here, and is not being made")).to_be_visible()

    # This training takes far longer than the test, which cancels it.
    embedviz.train(planted_file, "base", "skipgram", dim=300, window=20, negatives=20, subsample=0, epochs=1)
    page.goto("/compare?models=base&change=epochs&settings=epochs.1000")
    page.get_by_text("Make a second model").click()
    page.get_by_role("button", name="Train and compare").click()
    expect(page).to_have_url(re.compile("making="))
    page.reload()
    expect(page.get_by_test_id("stProgress")).to_contain_text("base, passes 1000")
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Dismiss").click()
    expect(page).not_to_have_url(re.compile("making="))
    expect(page.get_by_text("Cancelled")).to_be_hidden()
