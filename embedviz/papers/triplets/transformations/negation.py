"""Not-negation: put "not" on the main verb, or take away the negation that it has."""

from __future__ import annotations

from typing import TYPE_CHECKING

from embedviz.papers.triplets.transformations import grammar
from embedviz.papers.triplets.transformations.grammar import NEGATIVE_WORDS, SUBJECTS, child, children, lemma, refuse_if
from embedviz.papers.triplets.transformations.reporting import negated_report, reported_first

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_POSITIVE = {"nobody": "somebody", "nothing": "something", "noone": "someone"}
_AFTER_NEGATION = {"any": "some", "anything": "something", "anyone": "someone", "anybody": "somebody"}
_AFTER_NEGATION |= {"anywhere": "somewhere", "yet": "already"}
_NEEDS_NEGATION = {"either", "anymore", "ever", "until", "nor", "even", "necessarily", "immediately", "only", "but"}
_BEFORE_NOT = {"also", "still", "probably", "apparently", "certainly", "reportedly", "currently", "now", "therefore"}
_RESISTS_NEGATION = {"already", "almost", "nearly", "just", "only", "finally", "eventually", "since", "once", "ever"}
_MASS_NOUNS = {"water", "milk", "food", "money", "time", "evidence", "information", "rice", "meat", "snow", "oil"}
_MASS_NOUNS |= {"bread", "butter", "music", "work", "hope", "doubt", "coffee", "tea", "sugar", "cheese", "room", "word"}


def negate(doc: Doc) -> str:
    if grammar.is_question(doc) and len(doc) > 2 and doc[1].lower_ == "n't" and doc[0].lower_ != "ai":
        # Such questions often defeat the parser, and need none.
        return grammar.edited(doc, {doc[0]: grammar.full_form(doc[0]), doc[1]: ""} | _positive_words(doc[1]))
    verb = grammar.main_verb(doc)
    if word := grammar.negation(verb):
        return grammar.edited(doc, _without_not(verb, word) | _positive_words(word))
    if word := _negative_argument(verb):
        return grammar.edited(doc, _without_no(word) | _positive_words(word))
    for word in verb.children:
        negative = {word.lower_, *(part.lower_ for part in word.lefts)} & NEGATIVE_WORDS
        if negative and word.dep_ not in ("ccomp", "advcl", "conj"):
            raise grammar.DoesNotApply(f"“{min(negative)}” already makes it negative.")
        refuse_if(word.dep_ == "advmod" and word.lower_ in _RESISTS_NEGATION, f"“not” does not go with “{word}”.")
    if reported_first(verb):
        return negated_report(verb)
    refuse_if(any(clause.i < verb.i for clause in children(verb, "ccomp")), "It has two main clauses.")
    return grammar.edited(doc, _with_not(verb))


def _with_not(verb: Token) -> dict[Token, str]:
    doc, subject = verb.doc, child(verb, *SUBJECTS)
    if subject is None:
        refuse_if(verb.tag_ != "VB" or grammar.auxiliaries(verb), "The parser found no subject.")
        return {verb: f"do not {verb.lower_}"}
    universal = subject.left_edge.lower_.startswith(("each", "every"))
    refuse_if(universal, f"“not” would be ambiguous after “{subject.left_edge}”.")
    tensed = grammar.finite(verb)
    has_auxiliary = tensed != verb or lemma(verb) == "be"
    if tensed.i < subject.i:
        refuse_if(not (has_auxiliary and grammar.is_question(doc)), "The subject comes after its verb.")
        last = subject.right_edge
        return {last: f"{last.text} not"}
    if has_auxiliary:
        last = tensed.nbor() if tensed.i + 1 < len(doc) and tensed.nbor().lower_ in _BEFORE_NOT else tensed
        return {last: f"{grammar.full_form(last)} not"}
    joined = [other for other in grammar.joined_verbs(verb) if not grammar.auxiliaries(other)]
    refuse_if(joined and any(word.lower_ != "and" for word in children(verb, "cc")), "It contrasts two verbs.")
    unclear = len(doc) > 20 or any(other.tag_ != verb.tag_ for other in joined)
    refuse_if(grammar.joined_verbs(verb) and unclear, "It is unclear which of its verbs “not” would cover.")
    edits = {each: lemma(each) for each in [verb, *joined]}
    first = verb  # "often eats" becomes "does not often eat"
    if (before := doc[verb.i - 1]).dep_ == "advmod" and before.head == verb and not before.n_lefts:
        first = verb if before.lower_ in {*_BEFORE_NOT, "then", "later"} else before
    return edits | {first: f"{grammar.do_support(verb, subject)} not {edits.get(first, first.lower_)}"}


def _without_not(verb: Token, word: Token) -> dict[Token, str]:
    refuse_if(word.lower_ not in ("not", "n't", "never"), f"“{word}” cannot simply be removed.")
    edits, first = {word: ""}, [*grammar.auxiliaries(verb), verb][0]
    refuse_if(word.doc[word.i + 1 : word.i + 3].text in (", and", ", or"), "It has two negations.")
    refuse_if(first.lower_ == "ai", "“ain't” has no positive form.")
    if word.i and (before := word.nbor(-1)).lower_ in ("ca", "wo", "sha"):
        edits[before] = grammar.full_form(before)
    if first != verb and first.lower_ in ("do", "does", "did") and not grammar.is_question(verb.doc):
        tag = {"do": "VB", "does": "VBZ", "did": "VBD"}[first.lower_]
        verbs = [verb, *(other for other in grammar.joined_verbs(verb) if not grammar.auxiliaries(other))]
        edits |= {first: ""} | {each: grammar.inflect(lemma(each), tag) for each in verbs if each.tag_ == "VB"}
    return edits


def _negative_argument(verb: Token) -> Token | None:
    for noun in children(verb, "nsubj", "nsubjpass", "attr", "dobj"):
        for word in (noun, noun.left_edge):
            if word.lower_ in ("no", *_POSITIVE):
                return word
    return None


def _without_no(word: Token) -> dict[Token, str]:
    if word.lower_ in _POSITIVE:
        return {word: _POSITIVE[word.lower_]}
    refuse_if(word.dep_ != "det" or word.i + 1 == len(word.doc), "“no” cannot simply be removed.")
    following, noun = word.nbor(), word.head
    if following.lower_ == "one":
        return {word: "", following: "someone"}
    if noun.tag_ in ("NNS", "NNPS") or noun.lower_ in _MASS_NOUNS:
        return {word: "some"}
    vowel = following.lower_.startswith((*"aeiou", "hour", "honest"))
    return {word: "an" if vowel and not following.lower_.startswith(("uni", "use", "eu")) else "a"}


def _positive_words(removed: Token) -> dict[Token, str]:
    """Words such as "any" need a negation before them, so they change with it."""
    later = list(removed.doc[removed.i + 1 :])
    for word in later:
        at_all = word.lower_ == "all" and word.nbor(-1).lower_ == "at"
        needs = at_all or (word.lower_ in _NEEDS_NEGATION and (word.lower_ != "but" or word.head.dep_ == "ROOT"))
        refuse_if(needs, f"“{'at all' if at_all else word}” would make no sense without the negation.")
    return {word: _AFTER_NEGATION[word.lower_] for word in later if word.lower_ in _AFTER_NEGATION}
