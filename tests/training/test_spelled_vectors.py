import embedviz


def test_letters_give_an_unseen_word_a_vector(planted_file):
    embedviz.train(planted_file, "letters", "cbow-char", epochs=3)
    assert {word[:5] for word in embedviz.neighbors("letters", "slangy").word} == {"slang"}
