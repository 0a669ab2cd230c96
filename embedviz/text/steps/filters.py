"""The steps that drop words."""

from functools import cache

from embedviz.text.corpus import Corpus
from embedviz.text.steps.contractions import expanded
from embedviz.text.tokenizer import is_word, normalise

# Nouns, verbs, adjectives and adverbs are the open classes, so in English it is enough to list the closed ones.
# The lists are model-written. A word of several classes is here if its usual class is.
_CLOSED_CLASSES = {
    "determiners": "a an the this that these those each every either neither some any no all both another",
    "pronouns": """i me my mine myself you your yours yourself yourselves u ur he him his himself she her hers herself
        it its itself we us our ours ourselves they them their theirs themselves who whom whose what which whoever
        whatever whichever there someone somebody something anyone anybody anything everyone everybody everything nobody
        nothing none thou thee thy thine thyself ye""",
    "prepositions": """about above across after against along amid among amongst around as at before behind below
        beneath beside besides between beyond by despite down during except for from in inside into near of off on onto
        out outside over per since than through throughout till to toward towards under unlike until unto up upon
        versus via vs with within without""",
    "conjunctions": "and or but nor although because if though unless whereas whether while whilst lest",
    "auxiliaries": """am is are was were be been being have has had do does did can could may might must shall should
        will would ought hath hast doth dost shalt wilt s""",
    "numerals": """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
        sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand
        million billion trillion""",
    "interjections": "oh ah aha alas hey hi hello hmm huh lol oops please ugh uh um wow yeah yep yes",
}
FUNCTION_WORDS = frozenset(word for words in _CLOSED_CLASSES.values() for word in words.split())


def remove_punctuation(corpus: Corpus) -> Corpus:
    return corpus.keeping([is_word(word) for word in corpus.words])


def keep_content_words(corpus: Corpus) -> Corpus:
    """Nouns, verbs, adjectives and adverbs, decided once for each different word."""
    if corpus.language == "en":
        return corpus.keeping([_is_content_word(word.lower()) for word in corpus.words])
    from embedviz.text.syntax import word_classes

    corpus = remove_punctuation(corpus)
    kinds = word_classes(corpus, corpus.words)
    return corpus.keeping([kind in ("noun", "verb", "adjective", "adverb") for kind in kinds])


def _is_content_word(word: str) -> bool:
    """Since "not" is an adverb, "wasn't" stays: the filter never turns a sentence into its opposite."""
    has_letters = word[0].isalpha() or any(map(str.isalpha, word))
    return has_letters and not FUNCTION_WORDS.issuperset(expanded(word.removesuffix("'s")))


def remove_stop_words(corpus: Corpus) -> Corpus:
    stop_words, english = _stop_words(corpus.language), corpus.language == "en"
    words = map(str.lower, corpus.words)
    return corpus.keeping([not stop_words.issuperset(expanded(word) if english else [word]) for word in words])


@cache
def _stop_words(language: str) -> frozenset[str]:
    import spacy

    listed = spacy.util.get_lang_class(language).Defaults.stop_words
    return frozenset(normalise(word, language).rstrip("'") for word in listed)
