"""Which verb 's, 'd and ain't stand for, judged by the words that follow. None means that those words do not decide.

The word lists are model-written.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import dropwhile

LOOKAHEAD = 6  # how many of the following words can matter
_SUBJECTS = {"i", "you", "he", "she", "it", "we", "they"}
_QUESTION_WORDS = {"what", "where", "when", "why", "how", "who"}
_ADVERBS = {"not", "never", "just", "already", "always", "also", "ever", "even", "still", "often", "once", "now", "all"}
_ADVERBS |= {"almost", "long", "since", "soon", "sometimes", "then", "both", "much", "either", "somehow"}
# These participles have no passive, so they can only follow "has".
_ALWAYS_PERFECT = {"been", "got", "gotten", "had", "come", "become", "arrived", "happened", "died", "slept", "lived"}
_ALWAYS_PERFECT |= {"fallen", "risen", "disappeared", "appeared", "seemed", "stayed", "remained", "occurred", "rained"}
_ALWAYS_PERFECT |= {"snowed", "begun", "tried", "agreed", "refused", "failed", "waited", "looked", "talked", "gone"}
# These participles usually name a state, so without an object they follow "is".
_STATES = {"tired", "bored", "married", "excited", "interested", "worried", "scared", "supposed", "pleased", "born"}
_STATES |= {"surprised", "confused", "annoyed", "disappointed", "frightened", "embarrassed", "exhausted", "crowded"}
_STATES |= {"engaged", "divorced", "based", "located", "allowed", "dressed", "stuck", "upset", "satisfied", "ashamed"}
_STATES |= {"complicated", "concerned", "convinced", "delighted", "amazed", "determined", "involved", "wet", "fit"}
# These keep an object in the passive: "he's called a genius" beside "he's called a taxi".
_TWO_OBJECTS = {"called", "named", "considered", "given", "offered", "paid", "told", "asked", "shown", "taught"}
_TWO_OBJECTS |= {"allowed", "denied", "charged", "owed", "elected", "appointed", "deemed", "fed", "labelled", "labeled"}
_DETERMINERS = {"a", "an", "the", "my", "your", "his", "her", "its", "our", "their", "some", "any", "no", "another"}
_DETERMINERS |= {"this", "these", "those", "several", "many", "two", "three", "four", "five", "all", "every", "enough"}
_OBJECTS = {"me", "you", "him", "it", "us", "them", "himself", "herself", "something", "nothing", "everything"}
_OBJECTS |= {"anything", "someone", "somebody", "everyone", "everybody", "anyone"}
# A phrase with one of these says when or how, and is no object: "it's closed all day".
_ADVERBIAL_NOUNS = {"day", "days", "night", "week", "weeks", "month", "months", "year", "years", "time", "times", "way"}
_ADVERBIAL_NOUNS |= {"morning", "afternoon", "evening", "weekend", "summer", "winter", "hour", "hours", "minutes"}
_ADVERBIAL_NOUNS |= {"lot", "bit", "little", "over", "more", "longer", "same", "around", "miles"}


def auxiliary(subject: str, ending: str, following: Sequence[str]) -> str | None:
    """`ending` is "'s" or "'d". All words are in lower case, and punctuation marks count as words."""
    words = list(dropwhile(_is_adverb, following[:LOOKAHEAD]))
    if not words or not words[0][0].isalnum():
        return "is" if ending == "'s" and following and following[0].isalpha() else None
    if subject in _QUESTION_WORDS:
        return _in_question(subject, ending, words)
    return _is_or_has(words) if ending == "'s" else _had_or_would(words)


def for_aint(subject: str, following: Sequence[str]) -> str | None:
    reading = auxiliary("it", "'s", following)
    if reading is None or subject not in (*_SUBJECTS, "that", "this"):
        return None
    if subject not in ("i", "you", "we", "they"):
        return reading
    if reading == "has":
        return "have"
    return "am" if subject == "i" else "are"


def _in_question(question_word: str, ending: str, words: list[str]) -> str | None:
    """Here the subject may come next, and 's and 'd can also be "does" and "did"."""
    if words[0] not in (*_SUBJECTS, "that", "this"):
        if ending == "'s":
            return _is_or_has(words)
        return _had_or_would(words) if question_word == "who" else None
    verb = next(dropwhile(_is_adverb, words[1:]), "")
    if ending == "'d" or (verb != "like" and verb_tags(verb) & {"VB", "VBN"}):
        return "has" if ending == "'s" and verb in ("been", "got", "gone") else None
    return "is"


def _is_or_has(words: list[str]) -> str | None:
    verb, *rest = words
    if verb in _ALWAYS_PERFECT:
        return "has"
    if "VBN" not in verb_tags(verb):
        return "is"
    if _begins_with_object(rest):
        return None if verb in _TWO_OBJECTS and rest[0] not in _OBJECTS else "has"
    made_of = verb == "made" and rest[:1] in (["of"], ["from"], ["in"])
    by_agent = rest[:1] == ["by"] and not any(word[0].isdigit() or word == "now" for word in rest[1:2])
    return "is" if verb in _STATES or made_of or by_agent else None


def _had_or_would(words: list[str]) -> str | None:
    word = words[0]
    if word in ("better", "best") or word in _DETERMINERS:
        return "had"
    if word in ("rather", "sooner"):
        return "would"
    tags = verb_tags(word)
    if "VBN" in tags:
        # "Put" and "come" are infinitives too. So is "found", but of a much rarer verb.
        return None if "VB" in tags and word not in ("found", "wound", "ground", "bound") else "had"
    return "would" if "VB" in tags else None


def _begins_with_object(words: list[str]) -> bool:
    if not words or (words[0] in _DETERMINERS and _ADVERBIAL_NOUNS.intersection(words[1:3])):
        return False
    return words[0] in _OBJECTS or words[0] in _DETERMINERS


def _is_adverb(word: str) -> bool:
    from lemminflect import getAllLemmas

    return word in _ADVERBS or (word.endswith("ly") and set(getAllLemmas(word)) == {"ADV"})


@lru_cache(maxsize=50_000)
def verb_tags(word: str) -> frozenset[str]:
    """The Penn Treebank tags that the word can have as a verb."""
    from lemminflect import getAllInflections, getAllLemmas

    tags = set()
    for lemma in getAllLemmas(word, "VERB").get("VERB", ()):
        forms = getAllInflections(lemma, "VERB")
        tags |= {tag for tag, spellings in forms.items() if word in spellings}
        # The lexicon lists some participles, such as "walked" and "learnt", only as past tenses.
        if word in forms.get("VBD", ()) and ("VBN" not in forms or word.endswith(("ed", "nt", "lt", "got"))):
            tags.add("VBN")
    # It also lacks some regular forms, such as "knitted", and new verbs, such as "googled".
    if not tags and word.endswith("ed") and not getAllLemmas(word).keys() - {"VERB"}:
        tags = {"VBD", "VBN"}
    return frozenset(tags)
