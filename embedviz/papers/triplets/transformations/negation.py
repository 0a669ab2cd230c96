"""Not-negation: put "not" on the main verb, or take away the negation that it has."""

from __future__ import annotations

from typing import TYPE_CHECKING

from embedviz.papers.triplets.transformations import grammar, nouns
from embedviz.papers.triplets.transformations.grammar import NEGATIVE_WORDS, SUBJECTS, child, children, lemma, refuse_if
from embedviz.papers.triplets.transformations.parsing import check_reading
from embedviz.papers.triplets.transformations.polarity import negative_words, positive_words
from embedviz.papers.triplets.transformations.reporting import negated_report, reported_first
from embedviz.text.steps.auxiliaries import verb_tags

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_POSITIVE = {"nobody": "somebody", "nothing": "something", "noone": "someone"}
_AFTER_MODAL = {"better", "best", "rather", "sooner"}  # as in "had better not" and "would rather not"
_SAID_WITHOUT_SUBJECT = {"thank", "see", "need", "want", "hope", "love"}  # "see you later" is no command
# After "no", these make a set phrase that has no positive form.
_SET_PHRASES = {"use", "good", "wonder", "matter", "such", "other", "more", "longer", "less", "further", "big", "end"}


def negate(doc: Doc) -> str:
    if grammar.is_question(doc) and len(doc) > 2 and doc[1].lower_ == "n't" and doc[0].lower_ != "ai":
        # The parser often misreads such a question, but removing its "n't" needs no parse.
        return grammar.edited(doc, {doc[0]: grammar.full_form(doc[0]), doc[1]: ""} | positive_words(doc[1]))
    check_reading(doc)
    if len(doc) > 2 and doc[:2].text.lower() == "let's":
        if doc[2].lower_ == "not":
            return grammar.edited(doc, {doc[2]: ""} | positive_words(doc[2]))
        return grammar.edited(doc, {doc[1]: "'s not"} | negative_words(doc[2]))
    verb = grammar.main_verb(doc)
    refuse_if(doc[0].lower_ in ("what", "how") and not grammar.is_question(doc), "It is an exclamation.")
    refuse_if(doc[-1].text == "?" and any(word.text == "," for word in doc[-5:-2]), "It ends in a question tag.")
    if word := grammar.negation(verb):
        return grammar.edited(doc, _without_not(verb, word) | positive_words(word))
    if word := _negative_argument(verb):
        return grammar.edited(doc, _without_no(word) | positive_words(word))
    for word in verb.children:
        parts = word.subtree if word.dep_ in ("prep", "acomp", "xcomp") else [word, *word.lefts]
        negative = {part.norm_ for part in parts} & NEGATIVE_WORDS
        if word.dep_ in ("acomp", "advmod", "attr", "prep", "nsubj") and word.left_edge.lower_ == "not":
            negative.add("not")
        if negative and word.dep_ not in ("ccomp", "advcl", "conj"):
            raise grammar.DoesNotApply(f"“{min(negative)}” already makes it negative.")
    polarity_edits = negative_words(verb)
    if reported_first(verb):
        return negated_report(verb)
    refuse_if(any(clause.i < verb.i for clause in children(verb, "ccomp")), "It has two main clauses.")
    return grammar.edited(doc, polarity_edits | _with_not(verb))


def _with_not(verb: Token) -> dict[Token, str]:
    doc, subject = verb.doc, child(verb, *SUBJECTS)
    if subject is None:
        return _negated_command(verb)
    opening = subject.left_edge
    quantified = opening.lower_.startswith(("each", "every", "any")) or opening.lower_ in ("all", "few")
    refuse_if(quantified, f"“not” would be ambiguous after “{opening}”.")
    tensed = grammar.finite(verb)
    refuse_if(subject.lower_ == "i" and verb.lower_ in ("hope", "guess", "bet"), f"“I {verb}” does not take “not”.")
    if lemma(tensed) == "get":
        verb = tensed  # the "got" of "got lost" needs "do", like a main verb
    has_auxiliary = tensed != verb or lemma(verb) == "be" or verb.tag_ == "MD" or verb.lower_ == "ought"
    if tensed.i < subject.i:
        refuse_if(not (has_auxiliary and grammar.is_question(doc)), "The subject comes after its verb.")
        refuse_if(doc[0].tag_.startswith("W") and doc[0].lower_ != "why", "“not” seldom fits such a question.")
        last = subject.right_edge
        return {last: f"{last.text} not"}
    if has_auxiliary:
        return _not_after(tensed)
    joined = [other for other in grammar.joined_verbs(verb) if not grammar.auxiliaries(other)]
    refuse_if(joined and any(word.lower_ != "and" for word in children(verb, "cc")), "It contrasts two verbs.")
    unclear = len(doc) > 20 or any(other.tag_ != verb.tag_ for other in joined)
    refuse_if(grammar.joined_verbs(verb) and unclear, "It is unclear which of its verbs “not” would cover.")
    edits = {each: lemma(each) for each in [verb, *joined]}
    # "Not" goes before an adverb such as "often": "often eats" becomes "does not often eat".
    first = verb
    if (before := doc[verb.i - 1]).dep_ == "advmod" and before.head == verb and not before.n_lefts:
        first = verb if before.lower_ in {*grammar.SENTENCE_ADVERBS, "then", "later"} else before
    return edits | {first: f"{grammar.do_support(verb, subject)} not {edits.get(first, first.lower_)}"}


def _negated_command(verb: Token) -> dict[Token, str]:
    refuse_if(verb.tag_ != "VB" or grammar.auxiliaries(verb), "The parser found no subject.")
    refuse_if("VB" not in verb_tags(verb.lower_) or verb.lower_ in _SAID_WITHOUT_SUBJECT, "Its subject is left out.")
    before = [word for word in verb.doc[: verb.i] if word.is_alpha and word.lower_ != "please"]
    refuse_if(before, "It is a command that does not begin with its verb.")
    return {verb: f"do not {verb.lower_}"}


def _not_after(tensed: Token) -> dict[Token, str]:
    following = tensed.nbor() if tensed.i + 1 < len(tensed.doc) else None
    is_negative = following and following.norm_ in ("not", "never", *NEGATIVE_WORDS)
    refuse_if(is_negative, f"“{following}” already makes it negative.")
    if following and (
        following.lower_ in grammar.SENTENCE_ADVERBS or (tensed.tag_ == "MD" and following.lower_ in _AFTER_MODAL)
    ):
        return {following: f"{following.text} not"}
    if grammar.is_ambiguous(tensed):
        return {tensed: f"{tensed.text} not"}  # "he's not left" is right under both readings
    edits = {tensed: f"{tensed.norm_} not"}
    return edits | {following: "have"} if following and following.lower_ == "'ve" else edits


def _without_not(verb: Token, word: Token) -> dict[Token, str]:
    refuse_if(word.lower_ not in ("not", "n't", "never"), f"“{word}” cannot simply be removed.")
    edits, first = {word: ""}, grammar.verb_group(verb)[0]
    refuse_if(word.doc[word.i + 1 : word.i + 3].text in (", and", ", or"), "It has two negations.")
    refuse_if(_negative_argument(verb), "It has two negations.")
    if word.i and (before := word.nbor(-1)).lower_ in ("ca", "wo", "sha"):
        edits[before] = grammar.full_form(before)
    if first != verb and first.lower_ in ("do", "does", "did") and not grammar.is_question(verb.doc):
        verb = grammar.verb_group(verb)[1]  # this is "get" in "did not get lost"
        refuse_if("VB" not in verb_tags(verb.lower_), "The parser found no infinitive after “do”.")
        tag = {"do": "VB", "does": "VBZ", "did": "VBD"}[first.lower_]
        joined = [
            other for other in grammar.joined_verbs(verb) if other.tag_ == "VB" and not grammar.auxiliaries(other)
        ]
        edits |= {first: ""} | {each: grammar.inflect(lemma(each), tag) for each in [verb, *joined]}
    return edits


def _negative_argument(verb: Token) -> Token | None:
    # In "There is no man praying", the parser can take "no man" for the subject of "praying".
    for word in verb.doc[verb.i + 1 : verb.i + 2]:
        if child(verb, "expl") and word.lower_ in ("no", *_POSITIVE):
            return word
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
    refuse_if(following.lower_ in _SET_PHRASES, f"“no {following}” is a set phrase.")
    refuse_if(child(noun, "conj"), "“no” covers several nouns.")
    refuse_if(noun.lower_ == "way" and child(noun, "relcl", "ccomp"), "“no way” is a set phrase.")
    # In "no woman cooking fish", the parser can take "fish" for the noun that "no" belongs to.
    earlier = (each for each in word.doc[word.i + 1 : noun.i] if nouns.is_counted(each))
    noun = next((each for each in earlier if "VBG" in verb_tags(each.nbor().lower_)), noun)
    if not nouns.is_plural_alone(noun) and nouns.is_counted(noun):
        return {word: nouns.indefinite_article(following.lower_)}
    is_predicate = noun.dep_ == "attr" and not child(noun.head, "expl")
    refuse_if(is_predicate, f"Neither “a” nor “some” surely fits before “{noun}” here.")
    return {word: "some"}
