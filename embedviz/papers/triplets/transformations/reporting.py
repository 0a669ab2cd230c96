"""The clause under "say" and its kin, whether it comes after the verb or before it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from embedviz.papers.triplets.transformations import grammar
from embedviz.papers.triplets.transformations.grammar import SUBJECTS, child, children, lemma, refuse_if
from embedviz.papers.triplets.transformations.parsing import check_reading
from embedviz.text.steps.auxiliaries import verb_tags

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

# Verbs that put their clause forward as true. "Deny" and "doubt" do not.
REPORTING_VERBS = {
    *("say", "tell", "state", "report", "announce", "claim", "add", "note", "write", "explain", "insist", "argue"),
    *("admit", "confirm", "declare", "warn", "reveal", "acknowledge", "believe", "think", "know", "suppose", "predict"),
    *("estimate", "conclude", "testify", "allege", "mention", "reply", "remark", "realize", "notice", "show", "find"),
}
_QUOTES = '"“”'


def embedded_clause(doc: Doc) -> str:
    check_reading(doc)
    speaker, verb = grammar.statement(doc)
    refuse_if(lemma(verb) not in REPORTING_VERBS, "Its main verb is not “say”, “think” or one of their kin.")
    denied = grammar.negation(verb) or speaker.left_edge.lower_ in grammar.NEGATIVE_WORDS
    refuse_if(denied, "The clause is not put forward as true.")
    text = _words_before(verb) if reported_first(verb) else _words_after(verb)
    refuse_if(not grammar.balanced(text) or text.endswith(",''"), "A quotation or bracket runs beyond the clause.")
    return grammar.assemble(doc, [_closed(text) if doc.text.rstrip(_QUOTES)[-1] in ".!" else text])


def reported_first(verb: Token) -> bool:
    """As in "It is late, she said"."""
    return lemma(verb) in REPORTING_VERBS and any(clause.i < verb.i for clause in children(verb, "ccomp"))


def negated_report(verb: Token) -> str:
    """ "It is late, she did not say" is no English, so the speaker moves to the front."""
    doc, words = verb.doc, _words_before(verb)
    speaker = child(verb, "nsubj")
    no_place = "The verb follows the words that it reports, and cannot take “not” there."
    if speaker is None or grammar.auxiliaries(verb) or verb.conjuncts or not grammar.balanced(words):
        raise grammar.DoesNotApply(no_place)
    refuse_if(doc[0].pos_ == "CCONJ", f"“{doc[0]}” ties it to an earlier sentence.")
    name = grammar.phrase(speaker)
    rest = doc[max(verb.i + 1, name.end) : grammar.content_end(doc)].text
    refuse_if("," in rest, no_place)
    who = name.text.strip(", ")
    if "," in who:
        who += ","  # this closes an aside, as in "Ann, the mayor,"
    clause = f', "{_closed(words)}"' if doc[0].text in _QUOTES else f"that {_closed(words)}"
    return grammar.assemble(doc, [who, grammar.do_support(verb, speaker), "not", lemma(verb), rest, clause])


def _words_before(verb: Token) -> str:
    doc, speaker = verb.doc, child(verb, *SUBJECTS)
    start = min(verb.i, speaker.left_edge.i if speaker else verb.i)
    clause = next(clause for clause in children(verb, "ccomp") if clause.i < verb.i)
    _check_whole(clause)
    refuse_if(any(other.i > verb.i for other in children(verb, "ccomp")), "The reported words come in two parts.")
    refuse_if(not doc[:start].text.rstrip(_QUOTES + "' ").endswith(","), "No comma marks where the clause ends.")
    refuse_if(doc[start - 1].i < clause.i, "The reported words come in two parts.")
    return _unquoted(grammar.inner_text(doc[:start]))


def _words_after(verb: Token) -> str:
    doc = verb.doc
    if (clause := child(verb, "ccomp")) is None:
        raise grammar.DoesNotApply(f"No clause follows “{verb}”.")
    _check_whole(clause)
    start, stop = clause.left_edge.i, len(doc)
    if later := [word for word in children(verb, "cc", "conj", "ccomp", "advcl", "dep") if word.i > clause.i]:
        raise grammar.DoesNotApply(f"It is unclear whether the clause ends before “{later[0]}”.")
    if mark := child(clause, "mark"):
        refuse_if(mark.lower_ != "that" or mark.i != start, f"The clause depends on “{mark}”.")
        start += 1
    elif doc[start - 1].text in _QUOTES:
        start -= 1
    elif doc[start].text not in _QUOTES:
        opening = next(word for word in clause.children if not word.is_punct)
        refuse_if(opening.dep_ not in SUBJECTS, f"“{grammar.phrase(opening)}” may belong to either clause.")
    refuse_if(doc[start].tag_.startswith("W") and doc[start].head == clause, "The clause is a question.")
    second = any(word.lower_ == "that" and word.nbor(-1).lower_ in ("and", "but") for word in doc[start:])
    refuse_if(second, "It reports two clauses.")
    return _unquoted(doc[start:stop].text.lstrip(",: "))


def _check_whole(clause: Token) -> None:
    refuse_if(child(clause, *SUBJECTS) is None, "The reported words have no subject of their own.")
    tensed = grammar.finite(clause)
    subjunctive = tensed.tag_ == "VBP" and any(word.lower_ in ("he", "she", "it") for word in children(clause, "nsubj"))
    refuse_if(subjunctive and "VBD" not in verb_tags(tensed.lower_), "The clause is a demand, and has no tense.")


def _unquoted(text: str) -> str:
    """Without the closing punctuation, and without quotation marks if they enclose all of it."""
    text = text.strip(",. ")
    if sum(map(text.count, _QUOTES)) <= 2 and text[0] in _QUOTES and text[-1] in _QUOTES:
        return text[1:-1].strip(",. ")
    return text[:-1].rstrip(",. ") + text[-1] if text[-1] in _QUOTES else text


def _closed(text: str) -> str:
    return text if text.endswith(("!", "?")) else f"{text}."
