"""Parsing everyday sentences with a parser that learned from edited text.

It misreads contractions, and short sentences without a full stop. So it is shown stand-ins: the contractions written
out, and a closing mark. Its analysis is then put on the words as they were typed, and a token's `norm_` is its full form.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import tee
from typing import TYPE_CHECKING

from embedviz.catalogue.wordnet import wordnet
from embedviz.papers.triplets.transformations import grammar, nouns
from embedviz.papers.triplets.transformations.grammar import child, children, refuse_if
from embedviz.text.steps.auxiliaries import auxiliary, verb_tags
from embedviz.text.steps.filters import FUNCTION_WORDS
from embedviz.text.steps.negation import total_uses
from embedviz.text.syntax import english

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_FULL_FORMS = {"'ll": "will", "'re": "are", "'m": "am", "'ve": "have", "n't": "not"}
_BEFORE_NT = {"ca": "can", "wo": "will", "sha": "shall"}
# After these words 's is never a possessive.
_PRONOUNS = {"he", "she", "it", "that", "there", "here", "who", "what", "where", "when", "why", "how"}
# Nor is it before these.
_AFTER_VERB = {"a", "an", "the", "my", "your", "our", "not", "been", "got", "on", "in", "at", "under", "too", "so"}
_LIKELIER_READING = {"'s": "is", "'d": "would"}
_SHORT = 8  # in a sentence of fewer tokens, the parser has too little context to tell nouns from verbs
_MISREAD = "The parser's reading of it is not grammatical, so a variant would not be either."


def parse_all(texts: Iterable[str]) -> Iterator[Doc]:
    nlp = english()
    originals, to_parse = tee(map(nlp.make_doc, texts))
    parses = nlp.pipe((_stand_in(doc, _full_forms(doc)) for doc in to_parse), batch_size=64)
    for doc, parse in zip(originals, parses, strict=True):
        forms = _full_forms(doc)
        first = _annotated(doc, parse, forms)
        # Where the tagger takes a noun's 's for a verb, a second reading says which verb.
        has_open_verb = any(word.lower_ == "'s" and word.tag_ == "VBZ" and word.i not in forms for word in first)
        if _is_sound(first) and not has_open_verb:
            yield first
        else:
            yield next(filter(_is_sound, _second_readings(doc, forms)), first)


def check_reading(doc: Doc) -> None:
    """Decline a parse that cannot be right, since every transformation but inversion builds on it."""
    for word in doc:
        ending = word.lower_ if word.i and word.nbor(-1).is_alpha and not word.nbor(-1).whitespace_ else ""
        refuse_if(ending in ("na", "ta"), "It has a spoken form such as “gonna”, which cannot be inflected.")
        refuse_if(ending in ("nt", "s", "m", "ve", "re", "ll", "d"), "A contraction lacks its apostrophe.")
        refuse_if(doc[word.i : word.i + 2].text.lower() == "ain't", "“ain't” has no other forms.")
    verb = grammar.main_verb(doc)
    is_known = verb.pos_ == "AUX" or verb_tags(verb.norm_) or grammar.is_ambiguous(verb)
    refuse_if(len(doc) < _SHORT and not is_known and not grammar.auxiliaries(verb), _MISREAD)
    if subject := child(verb, "nsubj", "nsubjpass"):
        refuse_if(not grammar.agrees(subject, verb), _MISREAD)
        refuse_if(subject.lower_ == "which" and not grammar.is_question(doc), _MISREAD)
        # In "Dogs chase cats" the parser takes "dogs chase" for the subject and "cats" for the verb.
        is_triple = len(doc) < 5 and subject.i == 1 and nouns.is_plural_form(doc[0]) and nouns.is_plural_form(verb)
        refuse_if(is_triple and "VB" in verb_tags(subject.lower_), _MISREAD)
        # In "Fruit rots fast" it takes "fruit rots" for the subject and "fast" for the verb.
        is_short_compound = len(doc) < _SHORT and child(subject, "compound")
        if is_short_compound and "VBZ" in verb_tags(subject.lower_) and verb.tag_ == "VBP":
            uses = {pos: total_uses(wordnet(), verb.lower_, pos) for pos in "vnar"}
            refuse_if(verb.pos_ == "VERB" and uses["v"] < max(uses.values()), _MISREAD)
        # In "The cat's knocked it over" it takes "the cat's" for the subject.
        refuse_if(subject.right_edge.lower_ == "'s" or doc[verb.i - 1].tag_ == "POS", _MISREAD)


def _is_sound(doc: Doc) -> bool:
    try:
        check_reading(doc)
        verb = grammar.main_verb(doc)
        return bool(child(verb, *grammar.SUBJECTS) and grammar.finite(verb))
    except grammar.DoesNotApply:
        return False


def _full_forms(doc: Doc) -> dict[int, str]:
    """By position. A contracted verb whose reading is open stands for itself."""
    forms = {}
    for word in doc:
        following = [later.lower_ for later in doc[word.i + 1 :]]
        if word.lower_ in _FULL_FORMS:
            forms[word.i] = _FULL_FORMS[word.lower_]
        elif word.lower_ in _BEFORE_NT and following[:1] == ["n't"]:
            forms[word.i] = _BEFORE_NT[word.lower_]
        elif word.i and (word.lower_ == "'d" or (word.lower_ == "'s" and _is_surely_verb(word, following))):
            forms[word.i] = _auxiliary(word)
    return forms


def _is_surely_verb(ending: Token, following: list[str]) -> bool:
    previous = ending.nbor(-1).lower_
    follows_subject = ending.i < 4 and previous != "let"  # later on it can name a place, as in "at Joe's on Friday"
    return previous in _PRONOUNS or (follows_subject and not _AFTER_VERB.isdisjoint(following[:1]))


def _auxiliary(ending: Token) -> str:
    following = [word.lower_ for word in ending.doc[ending.i + 1 :]]
    return auxiliary(ending.nbor(-1).lower_, ending.lower_, following) or ending.lower_


def _second_readings(doc: Doc, forms: dict[int, str]) -> Iterator[Doc]:
    """Other stand-ins to try when the first parse has no subject with a verb."""
    nlp = english()
    for word in doc[1:-1]:
        if word.lower_ == "'s" and word.i not in forms and word.nbor(-1).lower_ != "let":
            as_verb = forms | {word.i: _auxiliary(word)}
            reading = _annotated(doc, nlp(_stand_in(doc, as_verb)), as_verb)
            if not _has_bare_noun(reading[word.i]):
                yield reading
    # The parser takes the verb "like" for a preposition, and a plural subject for the start of a compound noun.
    if like := next((word for word in doc[1:4] if word.lower_ == "like"), None):
        reading = _annotated(doc, nlp(_stand_in(doc, forms | {like.i: "enjoy"})), forms)
        if nouns.is_plural_form(reading[like.i - 1]) or reading[like.i - 1].lower_ in ("i", "do"):
            yield reading
    if 1 < len(doc) < _SHORT and nouns.is_plural_form(doc[0]) and "VB" in verb_tags(doc[1].lower_):
        reading = _annotated(doc, nlp(_stand_in(doc, forms | {0: "They"})), forms)
        reading[0].tag_, reading[0].pos_, reading[0].lemma_ = "NNS", "NOUN", doc[0].lower_
        if doc[0].lower_ not in FUNCTION_WORDS and reading[1].dep_ == "ROOT":
            yield reading


def _has_bare_noun(ending: Token) -> bool:
    """Whether 's is a possessive after all: "the dog's bowl" does not say that the dog is bowl."""
    following = ending.nbor().lower_
    if not verb_tags(following) & {"VBG", "VBN"} and _is_mostly_noun(following):
        return True
    return any(noun.tag_ == "NN" and not child(noun, "det", "poss") for noun in children(ending, "attr"))


def _is_mostly_noun(word: str) -> bool:
    uses = {pos: total_uses(wordnet(), word, pos) for pos in "nar"}
    return uses["n"] > uses["a"] + uses["r"]


def _stand_in(doc: Doc, forms: dict[int, str]) -> Doc:
    from spacy.tokens import Doc

    words = [_shown(word, forms) for word in doc]
    spaces = [bool(word.whitespace_) or word.i + 1 in forms for word in doc]
    if words and words[-1][-1].isalnum():
        words.append("?" if grammar.is_question(doc) else ".")
        spaces.append(False)
    stand_in = Doc(doc.vocab, words=words, spaces=spaces)
    for word, shown in zip(doc, stand_in, strict=False):
        if shown.text == word.text:
            shown.norm_ = word.norm_  # the tokenizer's norms are among the parser's features
    return stand_in


def _shown(word: Token, forms: dict[int, str]) -> str:
    form = forms.get(word.i, word.text)
    if form == "had" and _is_had_better(word):
        return "would"
    return _LIKELIER_READING.get(form, form) if word.i in forms else form


def _is_had_better(had: Token) -> bool:
    """Whether "had" is a modal verb, as in "had better hurry" but not in "had better luck"."""
    following = [word.lower_ for word in had.doc[had.i + 1 : had.i + 3]]
    if len(following) < 2 or following[0] not in ("better", "best"):
        return False
    word = following[1]
    is_verb = "VB" in verb_tags(word) and total_uses(wordnet(), word, "v") >= total_uses(wordnet(), word, "n")
    return had.lower_ == "'d" or word == "not" or is_verb


def _annotated(doc: Doc, parse: Doc, forms: dict[int, str]) -> Doc:
    from spacy.tokens import Doc

    parsed = parse[: len(doc)]
    annotated = Doc(
        doc.vocab,
        words=[word.text for word in doc],
        spaces=[bool(word.whitespace_) for word in doc],
        tags=[word.tag_ for word in parsed],
        pos=[word.pos_ for word in parsed],
        lemmas=[word.lemma_ for word in parsed],
        heads=[word.head.i if word.head.i < len(doc) else word.i for word in parsed],
        deps=[word.dep_ for word in parsed],
    )
    for word in annotated:
        word.norm_ = forms.get(word.i, word.lower_)
    # The tagger often takes the capital of a short sentence's first word for the sign of a name.
    if 1 < len(doc) < _SHORT and annotated[0].pos_ == "PROPN" and doc[1].is_lower and nouns.is_common_noun(doc[0]):
        annotated[0].pos_, annotated[0].tag_ = "NOUN", "NNS" if nouns.is_plural_form(doc[0]) else "NN"
    return annotated
