from embedviz.text.endings import join_endings
from embedviz.text.syntax import word_classes
from tests.planted import corpus_of


def test_japanese_parts_of_speech_and_endings():
    corpus = corpus_of(*["犬が走るからね。猫だ"] * 20, "猫が走るのさ", language="ja")
    assert word_classes(corpus, ["犬", "走る", "が"]) == ["noun", "verb", "function word"]
    joined = join_endings(corpus)
    assert joined.unit_tokens(0) == ["犬", "が", "走る", "からね", "。", "猫", "だ"]
    assert joined.unit_tokens(20) == ["猫", "が", "走る", "の", "さ"]  # too rare to join


def test_english_parts_of_speech(real_data):
    real_data("english-syntax")
    corpus = corpus_of("the old owl quickly ate a mouse .")
    assert word_classes(corpus, ["the", "old", "quickly", "ate", "mouse"]) == [
        "function word",
        "adjective",
        "adverb",
        "verb",
        "noun",
    ]


def test_sent2vec_reads_sentences():
    cut = corpus_of(("One. Two two! Three", "a"), ("Four.", "b")).in_sentences()
    assert [(" ".join(cut.unit_tokens(n)), cut.unit_source(n)) for n in range(len(cut))] == [
        ("one .", "a"),
        ("two two !", "a"),
        ("three", "a"),
        ("four .", "b"),
    ]
