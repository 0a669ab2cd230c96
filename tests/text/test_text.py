import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from embedviz.text.steps import preprocess, preprocess_text
from embedviz.text.tokenizer import Cutting, tokenize
from tests.planted import corpus_of


@pytest.mark.parametrize(
    ("text", "language", "tokens"),
    [
        ("Don’t, 'tis well-known!", "en", "don't , ' tis well - known !"),
        ("The U.S. paid $1,000.50 (3rd).", "en", "the u.s. paid $ 1,000.50 ( 3rd ) ."),
        ("see https://example.org/a?b=1.", "en", "see https://example.org/a?b=1 ."),
        ("nai\u0308ve ﬁsh co\xadoperate", "en", "naïve fish cooperate"),
        ("L'homme qu'il voit aujourd'hui", "fr", "l homme qu il voit aujourd'hui"),
        ("ILIK İstanbul", "tr", "ılık istanbul"),
        ("Привет, мир", "ru", "привет , мир"),
        ("पुस्तक", "en", "पुस्तक"),
        ("犬が走る", "en", "犬 が 走る"),
        ("「ＡＩの犬」", "ja", "「 ai の 犬 」"),
        ("我们喜欢学习。", "zh", "我们 喜欢 学习 。"),
        ("ฉันชอบกินข้าว", "th", "ฉัน ชอบ กิน ข้าว"),
        ("good👍🏽", "en", "good 👍🏽"),
    ],
)
def test_tokens_by_hand(text, language, tokens):
    assert tokenize(text, language) == tokens.split()


def test_japanese_beyond_sudachis_limit():
    assert "".join(tokenize("犬が走る" * 6000, "ja")) == "犬が走る" * 6000


@given(st.lists(st.text(st.characters(codec="utf-8") | st.sampled_from(" ab.'\t,()\"1"), max_size=30), max_size=8))
def test_a_corpus_holds_what_the_tokenizer_gives(lines):
    lines = [line.strip() for line in [*lines, "owl"] if line.strip()]
    corpus = corpus_of(*lines)
    assert [corpus.unit_text(unit) for unit in range(len(corpus))] == lines
    assert [corpus.unit_tokens(unit) for unit in range(len(corpus))] == [tokenize(line) for line in lines]
    plain = preprocess(corpus, ("punctuation",))
    expected = [preprocess_text(line, "en", ("punctuation",)) for line in lines]
    assert [plain.unit_tokens(unit) for unit in range(len(plain))] == expected


@pytest.mark.parametrize("cutting", [Cutting(), Cutting(keep_case=True), Cutting(at_spaces=True)])
def test_the_compiled_scanner_agrees_with_the_tokenizer(cutting):
    parts = [*"aB1.,:?()\"'-/ \t\xa0é…．\u0301\u0600", "www.", "http://", "e.g", "word", "犬"]
    generator = np.random.default_rng(0)
    corpus = corpus_of(*("".join(generator.choice(parts, 8)) for _ in range(5000))).tokenized(cutting)
    for unit in range(len(corpus)):
        assert corpus.unit_tokens(unit) == tokenize(corpus.unit_text(unit), "en", cutting)


def test_more_distinct_words_than_the_scanner_remembers(monkeypatch):
    monkeypatch.setattr("embedviz.text.scanning._MOST_FILLED", 600)
    words = [f"w{n}" for n in range(1000)]
    corpus = corpus_of(" ".join(words), "w999 w0 new")
    assert (corpus.unit_tokens(0), corpus.unit_tokens(1)) == (words, ["w999", "w0", "new"])
    assert corpus.words[:2] == ["w0", "w999"]


def test_batches_join_up(monkeypatch):
    monkeypatch.setattr("embedviz.text.corpus._BATCH_BYTES", 5)
    monkeypatch.setattr("embedviz.text.corpus._BLOCK_TOKENS", 1)
    corpus = corpus_of(("b, a", "x"), ("a longer line than a batch", "y"), ("a", "x"))
    assert (corpus.words[0], corpus.counts[0], corpus.word_count) == ("a", 4, 9)
    assert list(corpus.offsets) == [0, 3, 9, 10]
    assert [corpus.unit_source(unit) for unit in range(3)] == ["x", "y", "x"]
    assert corpus.source_counts().toarray()[:, 0].tolist() == [2, 2]
    assert list(preprocess(corpus, ("punctuation",)).offsets) == [0, 2, 8, 9]
