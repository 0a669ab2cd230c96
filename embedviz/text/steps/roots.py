"""The two steps that give a word's forms one spelling."""

from embedviz.catalogue.wordnet import wordnet
from embedviz.languages import LANGUAGES
from embedviz.text.corpus import Corpus
from embedviz.text.steps.negation import total_uses

STEMMED_LANGUAGES = ("en", "fr", "de", "es", "it", "pt", "nl", "pl", "tr", "el", "ru", "ar", "hi")
_WORDNET_CLASSES = {"NOUN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r"}


def stem(corpus: Corpus) -> Corpus:
    from Stemmer import Stemmer

    stems = Stemmer(LANGUAGES[corpus.language].name.lower(), 0).stemWords(corpus.words)
    return corpus.rewritten([root or word] for root, word in zip(stems, corpus.words, strict=True))


def lemmatize(corpus: Corpus) -> Corpus:
    """Of a word's possible lemmas, the most used: "saw" is "see", and "evening" is not "even"."""
    from lemminflect import getAllLemmas

    lexicon = wordnet()

    def lemma(word: str) -> str:
        readings = [(lemmas[0], _WORDNET_CLASSES[kind]) for kind, lemmas in getAllLemmas(word).items()]
        return max(readings, key=lambda reading: total_uses(lexicon, *reading))[0] if readings else word

    return corpus.rewritten([lemma(word.removesuffix("'s"))] for word in corpus.words)
