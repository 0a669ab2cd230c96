"""Words that need a negation ("any", "at all") or resist one ("some", "already"). The lists are model-written."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from embedviz.papers.triplets.transformations import grammar, nouns
from embedviz.papers.triplets.transformations.grammar import SUBJECTS, child, refuse_if

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_AFTER_NOT = {
    "some": "any",
    "something": "anything",
    "someone": "anyone",
    "somebody": "anybody",
    "somewhere": "anywhere",
}
_WITHOUT_NOT = {negative: positive for positive, negative in _AFTER_NOT.items()} | {"yet": "already"}
_NEEDS_NEGATION = re.compile(
    r"""\b(
      either | anymore | ever | until | till | nor | even | necessarily | immediately | only | whatsoever | at\ all
    | any\ (?:more|longer|better|good|further|different) | in\ (?:years|ages|months|weeks|days) | a\ (?:single|bit)
    | budge | bother(?:ed)?\ (?:to|with|\w+ing) | (?<=not\ )(?:really\ )?mind | (?<=never\ )mind | care\ less
    | lift(?:ed)?\ a\ finger | a\ (?:wink|thing|clue|damn|soul|penny|word)(?!\ of) | big\ deal
    | (?<!too\ )(?<!so\ )(?<!how\ )(?<!as\ )much | (?:take|takes|took|taken|be|stay|last|wait|for)\ long
    | (?<=not\ )(?:all\ )?that\ (?!\w+\ (?:is|was|are|were)\b)(?!one\b)\w+$
    )\b""",
    re.VERBOSE,
)
_CANNOT_IDIOM = re.compile(
    r"\b(?:can|could) not (?:stand|bear|seem|wait|help (?:it|but|\w+ing))\b|\b(?:need|dare) not\b"
)
_RESISTS_NEGATION = re.compile(
    r"\b(?:a few|a bit|(?:far|way|much) too|somewhat|pretty(?= \w+$)|(?:kind|sort) of(?= \w+$)|at last|plenty)\b"
)
_RESISTING_ADVERBS = {"already", "almost", "nearly", "just", "only", "finally", "eventually", "since", "once", "ever"}
_AMOUNTS = {"lots", "loads", "many", "much", "enough", "several", "few", "little", "such", "hundreds", "thousands"}
_RESISTING_DEGREES = {"fairly", "rather", "slightly", "pretty", "almost", "nearly"}


def check_free_of_negation(negator: Token) -> None:
    """Decline if words after the negator make sense only with it."""
    doc = negator.doc
    if found := _CANNOT_IDIOM.search(_spelled_out(doc, 0)) or _NEEDS_NEGATION.search(_spelled_out(doc, negator.i)):
        raise grammar.DoesNotApply(f"“{found[0]}” makes sense only with its negation.")
    for word in doc[negator.i + 1 :]:
        refuse_if(word.lower_ == "but" and word.head.dep_ == "ROOT", "“but” makes sense only with its negation.")


def positive_words(removed: Token) -> dict[Token, str]:
    """The edits that follow from removing a negator: "any" becomes "some"."""
    check_free_of_negation(removed)
    doc, verb = removed.doc, removed.head
    still = any(word.lower_ == "still" for word in doc[: removed.i])
    refuse_if(still and verb.tag_ in ("VBN", "VB"), "“still” would not fit without the negation.")
    return {word: _WITHOUT_NOT[word.lower_] for word in doc[removed.i + 1 :] if word.lower_ in _WITHOUT_NOT}


def negative_words(verb: Token) -> dict[Token, str]:
    """The edits that follow from adding "not" to the verb: "some" becomes "any", and a final "too" becomes "either"."""
    doc = verb.doc
    for word in doc:
        resists = word.dep_ == "advmod" and word.head == verb and word.lower_ in _RESISTING_ADVERBS
        resists |= word.lower_ in _RESISTING_DEGREES and word.i == verb.i + 1 and verb.lemma_ == "be"
        refuse_if(resists, f"“not” does not go with “{word}”.")
    if not child(verb, "ccomp", "advcl") and (found := _RESISTS_NEGATION.search(_spelled_out(doc, verb.i))):
        raise grammar.DoesNotApply(f"“not” does not go with “{found[0]}”.")
    if grammar.is_question(doc):
        return {}
    own = [word for word in doc[verb.i + 1 :] if _clause_of(word) == verb]
    for word in own:
        is_size = word.head.pos_ == "NOUN" and (nouns.is_plural(word.head) or nouns.is_counted(word.head))
        refuse_if(doc[word.i - 1 : word.i + 1].text == "a little" and not is_size, "“not” does not go with “a little”.")
    if verb.lemma_ == "be" and not child(verb, "expl"):
        own = [word for word in own if word.dep_ != "attr"]  # "she is not someone who lies" keeps its word
    edits = _some_to_any(own)
    if child(verb, "expl") and (thing := child(verb, "attr")) and _is_bare(thing):
        edits[thing.left_edge] = f"any {thing.left_edge.text}"  # "there is not any sand"
    return edits | {word: "either" for word in own if word.lower_ == "too" and word.i + 1 == grammar.content_end(doc)}


def objects_after_no(verb: Token) -> dict[Token, str]:
    """The edits for a clause under "there is no": "that needs some rain" becomes "that needs any rain"."""
    return _some_to_any([word for word in verb.doc[verb.i + 1 :] if _clause_of(word) == verb])


def _some_to_any(words: list[Token]) -> dict[Token, str]:
    # "Some 20 people" is an estimate, and "some day" a time.
    return {
        word: _AFTER_NOT[word.lower_]
        for word in words
        if word.lower_ in _AFTER_NOT and word.head.dep_ not in ("nummod", "npadvmod") and not child(word.head, "nummod")
    }


def _is_bare(noun: Token) -> bool:
    first = noun.left_edge
    return noun.pos_ == "NOUN" and first.tag_ in ("NN", "NNS", "JJ") and first.lower_ not in _AMOUNTS


def _clause_of(word: Token) -> Token:
    """The nearest verb above the word that heads a clause of its own, or else the main verb."""
    heads = (above for above in word.ancestors if child(above, *SUBJECTS) or above.dep_ in ("acl", "relcl", "advcl"))
    return next(heads, word.sent.root)


def _spelled_out(doc: Doc, start: int) -> str:
    return " ".join(word.norm_ for word in doc[start : grammar.content_end(doc)])
