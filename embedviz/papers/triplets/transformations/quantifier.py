"""Quantifier negation: "A girl is dancing" becomes "There is no girl dancing"."""

from __future__ import annotations

from typing import TYPE_CHECKING

from embedviz.papers.triplets.transformations import grammar, nouns
from embedviz.papers.triplets.transformations.grammar import child, children, refuse_if
from embedviz.papers.triplets.transformations.parsing import check_reading
from embedviz.papers.triplets.transformations.polarity import objects_after_no

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_NOBODY = {"someone": "no one", "somebody": "nobody", "something": "nothing"}
_QUANTIFIERS = {"a", "an", "the", "some", "several", "many", "few"}
_VAGUE_AMOUNTS = {"lot", "lots", "couple", "number", "total", "majority"}
_VAGUE_AMOUNTS |= {"rest", "percent", "half", "hundreds", "thousands", "bit", "plenty", "loads"}


def negate_quantifier(doc: Doc) -> str:
    check_reading(doc)
    subject, verb = grammar.statement(doc)
    negative = any(word.lower_ in grammar.NEGATIVE_WORDS or word.dep_ == "neg" for word in doc)
    refuse_if(negative, "It is negative already.")
    refuse_if(any(child(other, *grammar.SUBJECTS) for other in verb.conjuncts), "It has two main clauses.")
    refuse_if(any(word.lower_ == "but" for word in doc), "It contrasts two things.")
    if subject.dep_ == "expl" and (thing := child(verb, "attr")):
        refuse_if(
            any(word.lower_ in ("only", "just", "always", "too") for word in doc[: thing.i]), "“no” does not fit there."
        )
        return grammar.assemble(
            doc, [doc[: thing.left_edge.i].text, _none_of(thing), doc[thing.right_edge.i + 1 :].text]
        )
    refuse_if(subject.left_edge.i > 0, "It does not begin with its subject.")
    # A long sentence about "the company" means one particular company, and "there is no company that" would not deny it.
    named = any(word.pos_ == "PROPN" for word in grammar.phrase(subject)) or (len(doc) > 14 and verb.tag_ != "VBG")
    indefinite = doc[0].lower_ in ("a", "an") or subject.pos_ != "NOUN"
    refuse_if(not indefinite and (named or child(verb, "ccomp")), "Its subject is one particular thing or group.")
    tensed, none = grammar.finite(verb), _none_of(subject)
    be = grammar.form_of_be(grammar.is_past(tensed, subject), nouns.is_plural_alone(subject))
    rest = list(doc[subject.right_edge.i + 1 :])
    refuse_if(not rest or rest[0].is_punct, "Its subject has an aside.")
    edits = objects_after_no(verb)
    if tensed.lemma_ == "be" and tensed != verb and "VBG" in (word.tag_ for word in grammar.verb_group(verb)):
        joined = grammar.joined_verbs(verb)
        copulas = {tensed, *(grammar.finite(other) for other in joined if grammar.auxiliaries(other))}
        mixed = any(other.tag_ not in ("VBG", "VBN") for other in joined)
        if not mixed and all(word.lemma_ == "be" for word in copulas):
            kept = [word for word in rest if word not in copulas]
            return grammar.assemble(doc, ["there", be, none, _text(kept, edits)])
    refuse_if(child(subject, "relcl"), "Its subject has a relative clause already.")
    refuse_if(rest[0].lower_ in ("all", "both", "each"), "A word after the subject counts it.")
    edits[rest[0]] = grammar.full_form(rest[0])
    return grammar.assemble(doc, ["there", be, none, "that", _text(rest, edits)])


def _text(words: list[Token], edits: dict[Token, str]) -> str:
    return "".join(edits.get(word, word.text) + word.whitespace_ for word in words)


def _none_of(noun: Token) -> str:
    words = grammar.phrase(noun)
    if noun.lower_ in _NOBODY:
        return f"{_NOBODY[noun.lower_]} {noun.doc[noun.i + 1 : words.end].text}"
    refuse_if(noun.pos_ != "NOUN", "Its subject is a name or a pronoun, which cannot follow “no”.")
    refuse_if(any(word.text == "," for word in noun.doc[noun.i : words.end]), "Its subject has an aside.")
    refuse_if(children(noun, "conj", "appos"), "Its subject has several parts.")
    unfit_start = f"“no” cannot replace the start of “{words}”."
    refuse_if(noun.lower_ in _VAGUE_AMOUNTS or child(noun, "poss", "predet"), unfit_start)
    start = words.start
    while start < noun.i and (
        (word := noun.doc[start]).lower_ in _QUANTIFIERS or (word.like_num and word.head == noun)
    ):
        start += 1
    kept = noun.doc[start : words.end]
    plural = nouns.is_plural_alone(noun)
    amount = kept[0].lower_ in ("little", "much", "enough", "more") and not (plural or nouns.is_counted(noun))
    particular = any(word.tag_ in ("DT", "JJS", "JJR", "CD", "PRP$", "RBS") for word in noun.doc[start : noun.i])
    refuse_if(amount or particular or (start == words.start and not plural), unfit_start)
    return f"no {grammar.inner_text(kept)}"
