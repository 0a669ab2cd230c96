import re
import sys

import pytest
from playwright.sync_api import expect

import embedviz
from embedviz.papers.crosslingual.view import CrosslingualView
from tests.browser.conftest import choose, type_word, words_in
from tests.browser.shown_code import listed_on, not_reproduced, printed_by_code_on, settle
from tests.patience import JOB_PATIENCE_MS
from tests.people import session_of

WITHOUT_TORCH = "import sys; sys.modules['torch'] = None; from embedviz.cli import main; main()"


@pytest.fixture
def models(planted_file):
    return [embedviz.train(planted_file, name, seed=seed, dim=16) for name, seed in (("first", 1), ("second", 2))]


def test_two_models_and_a_dictionary_of_ones_own(visit, models, tmp_path):
    lines = [f"{word} {word}\n" for word in models[0].vocabulary.words]
    (tmp_path / "words.txt").write_text("".join(lines) + "a stray line")
    (tmp_path / "fewer.txt").write_text("".join(lines[:80]))
    page = visit("/crosslingual?word=old7")
    expect(page.get_by_text("Could not download")).to_be_visible()
    page.get_by_role("button", name="Settings").click()
    page.locator("input[type=file]").set_input_files(tmp_path / "words.txt")
    expect(page.get_by_role("button", name="Leave out")).to_be_visible()
    for name in ("first", "second"):
        page.get_by_role("combobox", name="Or two of your models").fill(name)
        page.get_by_role("option", name=name).click()
        expect(page).to_have_url(re.compile(f"aligned_models={name}"))
    expect(words_in(page, "“old7” translated").first).to_have_text("old7")
    expect(page.get_by_text("'a stray line'")).to_be_visible()

    # The upload outlasts a reload, and the controls that are not in use are gone.
    page.reload()
    expect(page.get_by_text("Fitted on 120 pairs from words.txt, and scored on 40")).to_be_visible()
    expect(page.get_by_text("From first to second.")).to_be_visible()
    expect(page.get_by_role("combobox", name="English to")).to_have_count(0)
    expect(page.get_by_role("slider")).to_have_count(0)

    # A second dictionary takes the first one's place, also in the study, which reads the models' text.
    page.get_by_role("button", name="Settings").click()
    page.locator("input[type=file]").set_input_files(tmp_path / "fewer.txt")
    expect(page.get_by_text("Fitted on 60 pairs from fewer.txt, and scored on 20")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("tab", name="Measure it").click()
    expect(page.get_by_text("planted.csv to planted.csv, with fewer.txt")).to_be_visible()

    page.goto("/crosslingual?aligned_models=first&aligned_models=third")
    expect(page.get_by_text("names the model 'third', which you do not have here")).to_be_visible()
    expect(page.get_by_role("button", name="Back to the example")).to_be_visible()


def test_the_word_stays_as_the_window_moves_and_the_code_gives_the_pages_numbers(visit, models):
    corpus = models[0].recipe.corpus
    command = (sys.executable, "-c", WITHOUT_TORCH, "app", "--no-browser", "--port")
    page = visit(f"/crosslingual?corpus={corpus}&target={corpus}", command)
    box = page.get_by_role("textbox", name="Word", exact=True)
    expect(page.get_by_text("The map never saw this word.")).to_be_visible(timeout=JOB_PATIENCE_MS)
    word, before = box.input_value(), listed_on(page)
    page.get_by_role("slider").press("Home")
    expect(page).to_have_url(re.compile("window=1(&|$)"))
    expect(page.locator("section .word .value")).not_to_have_text([f"{value:.2f}" for _, value in before])
    settle(page)
    expect(box).to_have_value(word)
    expect(words_in(page, f"“{word}” translated")).to_have_count(8)

    page.goto("/crosslingual?aligned_models=first&aligned_models=second&seed_pairs=20")
    alignment = CrosslingualView(seed_pairs=20).aligned(session_of(), *models).alignment
    type_word(page, left_out := models[0].vocabulary.words[alignment.unused[0][0]])
    expect(page.get_by_text("It is in the dictionary, but “Fit on” left it out.")).to_be_visible()
    expect(words_in(page, f"“{left_out}” translated")).to_have_count(8)
    settle(page)
    translations, scores = printed_by_code_on(page)
    assert not not_reproduced(listed_on(page), [translations])
    expect(page.get_by_text(f"MRR {dict(scores.values)['mrr']:.2f}")).to_be_visible()
    expect(page.get_by_test_id("stCode")).to_contain_text("dictionary='induced'")

    page.goto("/crosslingual?tab=Measure+it")
    choose(page, "Experiment", "neural parser")
    expect(page.get_by_text('pip install ".[neural]"')).to_be_visible()
    expect(page.get_by_role("button", name="Run it")).to_have_count(0)
