import re

import pandas as pd
import pytest
from playwright.sync_api import expect

import embedviz
from tests.browser.conftest import choose, type_word, words_in


@pytest.fixture
def planted(planted_file):
    return embedviz.train(planted_file, "planted", "cbow-sep", source_column="voice", language="other")


def use_planted_corpus(page, label="Corpus"):
    page.get_by_role("button", name="Settings").click()
    choose(page, label, "planted.csv")
    expect(page.get_by_role("combobox", name=label)).to_have_value("planted.csv")
    page.get_by_role("heading").first.click()


def test_a_study_runs_survives_a_reload_and_gives_its_table(visit, planted, planted_file):
    page = visit("/style?tab=Measure+it")
    use_planted_corpus(page)
    expect(page.get_by_text("planted.csv, 90,000 words")).to_be_visible()
    page.get_by_role("button", name=re.compile(r"Run it \(about")).click()
    expect(page.get_by_text("parts done")).to_be_visible()
    page.reload()
    use_planted_corpus(page)
    expect(page.get_by_role("row", name="carries more style than the meaning vector")).to_contain_text(
        "Supported", timeout=200_000
    )
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as CSV").last.click()
    expected = embedviz.study("style", planted_file, language="other", source_column="voice").rows
    pd.testing.assert_frame_equal(pd.read_csv(download.value.path()), expected)


def test_restyling_five_models_and_a_sweep(visit, planted):
    page = visit("/style?model=planted&word=old7&tab=All+five+models")
    expect(words_in(page, "Far words only")).to_have_text([re.compile("^old")] * 10)
    page.get_by_role("tab", name="Say it like").click()
    choose(page, "Say it like", "posh")
    expect(words_in(page, "“old7”, restyled")).to_have_text(list(embedviz.say_it_like(planted, "old7", "posh", 7).word))
    page.goto("/compare?models=planted+(meaning)&view=Sweep+a+setting")
    type_word(page, "1, 3", "Values")
    expect(page.get_by_text("better with window 3 than with window 1")).to_be_visible()


def test_the_window_and_ngram_pages(visit, planted, planted_file):
    page = visit("/window?word=old7")
    use_planted_corpus(page)
    own = {"language": "other", "source_column": "voice"}
    narrow = embedviz.train(planted_file, method="skipgram", window=1, fixed_window=True, **own)
    expect(words_in(page, "Window 1")).to_have_text(list(narrow.neighbors("old7", count=8).word), timeout=200_000)
    page.goto("/ngrams?word=old7")
    use_planted_corpus(page)
    expect(page.get_by_text(re.compile(r"old7 old8 \d+% of its uses"))).to_be_visible(timeout=200_000)


def test_two_models_and_a_dictionary_of_ones_own(visit, planted_file, tmp_path):
    first, _ = (embedviz.train(planted_file, name, seed=seed, dim=16) for name, seed in (("first", 1), ("second", 2)))
    (tmp_path / "words.txt").write_text("".join(f"{word} {word}\n" for word in first.vocabulary.words) + "a stray line")
    page = visit("/crosslingual?word=old7")
    expect(page.get_by_text("Could not download")).to_be_visible()
    page.get_by_role("button", name="Settings").click()
    page.locator("input[type=file]").set_input_files(tmp_path / "words.txt")
    for name in ("first", "second"):
        page.get_by_role("combobox", name="Or two of your models").fill(name)
        page.get_by_role("option", name=name).click()
    expect(words_in(page, "“old7” translated").first).to_have_text("old7")
    expect(page.get_by_text("Fitted on 120 pairs from words.txt, and scored on 40")).to_be_visible()
    expect(page.get_by_text("'a stray line'")).to_be_visible()
