"""A noun's number, and whether it can be counted. The word lists are model-written."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from embedviz.catalogue.wordnet import WordNet, wordnet

if TYPE_CHECKING:
    from spacy.tokens import Token

_ALWAYS_PLURAL = {"we", "us", "you", "they", "them", "these", "those", "both", "many", "several", "few"}
_ALWAYS_PLURAL |= {"people", "police", "cattle", "clothes", "scissors", "trousers", "pants", "jeans", "glasses"}
_SINGULAR_IN_S = {"news", "measles", "mumps", "diabetes", "rabies", "billiards", "chess", "maths", "series", "species"}
_SINGULAR_IN_S |= {"physics", "mathematics", "economics", "politics", "linguistics", "gymnastics", "athletics"}
_SINGULAR_IN_S |= {"ethics", "genetics", "aerobics", "robotics", "statistics", "acrobatics", "checkers", "lens"}
SAME_IN_PLURAL = {"fish", "sheep", "deer", "salmon", "trout", "aircraft", "series", "species", "staff", "crew"}
_AMOUNTS = {"lot", "lots", "couple", "number", "most", "some", "all", "half", "percent", "plenty", "rest", "loads"}
_PLURAL_DETERMINERS = {"these", "those", "both", "many", "several", "few"}
_SINGULAR_DETERMINERS = {"a", "an", "one", "this", "that", "each", "every", "another"}
# The lexicon allows these a plural, or WordNet calls them objects, but after "no" they are not counted.
_MASS_NOUNS = {"room", "paper", "light", "soap", "internet", "money", "cash", "mail", "furniture", "work", "medicine"}
_MASS_NOUNS |= {"glass", "wood", "string", "tape", "fish", "chicken", "lamb", "help", "school", "ice", "fuel", "paint"}
_MASS_NOUNS |= {"makeup", "gear", "kit", "stuff", "cloth", "thread", "rope", "wire", "film", "foil", "transport", "art"}
_MASS_NOUNS |= {"laundry", "jewelry", "linen", "stock", "post", "shelter", "cover", "toothpaste", "deodorant", "ammo"}
_MASS_NOUNS |= {"beef", "salmon", "turkey", "duck", "poultry", "livestock", "staff"}
_MASS_ENDINGS = ("ware", "wear", "ery", "ing", "age", "ment", "work")  # cutlery, clothing, baggage, equipment
# The lexicon allows these a mass use, but after "no" they are counted.
_COUNT_NOUNS = {"way", "choice", "reason", "answer", "point", "reply", "excuse", "chance", "place", "ticket", "class"}
_COUNT_NOUNS |= {"difference", "solution", "cure", "limit", "charge", "fee", "rule", "queue", "name", "sign", "need"}
_COUNT_NOUNS |= {"lift", "signal", "garden", "view", "date", "deadline", "refund", "discount", "appointment"}
_COUNT_NOUNS |= {
    "battery",
    "building",
    "painting",
    "garage",
    "apartment",
    "meeting",
    "message",
    "sandwich",
    "apple",
    "receipt",
}
_MASS_KINDS = {"substance", "food", "foodstuff", "material", "natural_phenomenon", "weather", "ice"}
_ALSO_NAMES = {
    "china",
    "turkey",
    "ginger",
    "basil",
    "rosemary",
    "olive",
    "amber",
    "clay",
    "jade",
    "ruby",
    "pearl",
    "rose",
}
_COUNTED_KINDS = {"artifact", "body_part", "social_group"}


def is_plural(noun: Token) -> bool:
    """Whether the phrase that the noun heads takes a plural verb."""
    if any(word.lower_ == "and" and word.dep_ == "cc" for word in noun.children):
        return True
    if noun.lower_ in _AMOUNTS:
        for counted in (word for of in noun.rights if of.lower_ == "of" for word in of.rights):
            return is_plural(counted)
    if noun.like_num:
        return noun.lower_ not in ("one", "1")
    numbered = any(word.dep_ == "nummod" and word.lower_ != "1" for word in noun.lefts)
    several = (numbered or _has_left(noun, _PLURAL_DETERMINERS)) and not _has_left(noun, _SINGULAR_DETERMINERS)
    if noun.lower_ in ("deer", "sheep") and not noun.n_lefts:
        return True
    return is_plural_alone(noun) or (several and noun.lower_ in SAME_IN_PLURAL)


def is_plural_alone(noun: Token) -> bool:
    """The number of the noun itself, whatever stands around it."""
    if noun.text == "US" or noun.lower_ in _SINGULAR_IN_S:
        return False
    if noun.pos_ == "PROPN":
        return noun.tag_ == "NNPS"
    # The tagger also calls "zucchini" and "sheep" plural, even after "a".
    tagged = noun.tag_ == "NNS" and (noun.lower_.endswith("s") or not _has_left(noun, _SINGULAR_DETERMINERS))
    return tagged or is_plural_form(noun)


def _has_left(noun: Token, words: set[str]) -> bool:
    return any(word.lower_ in words for word in noun.lefts)


def is_plural_form(word: Token) -> bool:
    """Whether the lexicon knows the word as a plural noun, whatever the tagger made of it."""
    from lemminflect import getAllLemmas

    lemmas = getAllLemmas(word.lower_, "NOUN").get("NOUN", ())
    inflected = bool(lemmas) and word.lower_ not in lemmas and word.lower_ not in _SINGULAR_IN_S
    return inflected or word.lower_ in _ALWAYS_PLURAL


def is_common_noun(word: Token) -> bool:
    """Whether a capitalised word is a plural or a mass noun, such as "Kittens" or "Garlic", and so no name."""
    from lemminflect import getAllInflections

    if is_plural_form(word) or word.lower_ in _SINGULAR_IN_S:
        return True
    has_mass_use = word.lower_ in getAllInflections(word.lower_, "NOUN").get("NNS", ())
    return has_mass_use and word.lower_ not in _ALSO_NAMES and bool(kinds(wordnet(), word.lower_) & _MASS_KINDS)


def is_counted(noun: Token) -> bool:
    """Whether "a" surely fits before this singular noun."""
    from lemminflect import getAllInflections

    word = noun.lower_
    plurals = getAllInflections(word, "NOUN").get("NNS", ())
    if word in _MASS_NOUNS or word in _SINGULAR_IN_S:
        return False
    if word in _COUNT_NOUNS:
        return True
    categories = kinds(wordnet(), word, senses=1)
    if categories & {"person", "animal"}:
        return True
    if categories & {"substance", "food", "fabric", "drug", "toiletry", "material"}:
        return False
    # The lexicon lists a noun as its own plural if it has a mass use.
    if plurals and word not in plurals:
        return True
    return len(plurals) > 1 and bool(categories & _COUNTED_KINDS) and not word.endswith(_MASS_ENDINGS)


def indefinite_article(following: str) -> str:
    vowel = following.startswith((*"aeiou", "hour", "honest", "hono", "heir", "8"))
    sounds_like_consonant = following.startswith(("uni", "use", "usu", "ute", "uti", "uk", "eu", "ewe", "one", "once"))
    return "an" if following.startswith(("unin", "unim", "unid")) or (vowel and not sounds_like_consonant) else "a"


@cache
def kinds(net: WordNet, noun: str, senses: int = 2) -> set[str]:
    """The noun, and what its commonest senses are kinds of."""

    def broader(offset: int) -> Iterator[str]:
        synset = net.synset(offset, "n")
        yield synset.lemmas[0].replace(" ", "_")
        for link in synset.pointers:
            if link.symbol == "@":
                yield from broader(link.offset)

    return {noun.lower(), *(kind for offset in net.senses(noun.lower(), "n")[:senses] for kind in broader(offset))}
