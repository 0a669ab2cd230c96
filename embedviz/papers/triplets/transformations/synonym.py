"""Synonym substitution: another verb from WordNet, in a sense that fits the way the verb is used.

WordNet lists many senses for a common verb, and most of their synonyms make nonsense ("ride" gives "sit"). So for common
verbs, `verb_choices.tsv` says which of WordNet's relatives fits which pattern. Any other verb is replaced only if one
of its senses dominates, and that sense dominates the synonym too.
"""

from __future__ import annotations

import csv
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from embedviz.catalogue.wordnet import WordNet, wordnet
from embedviz.papers.triplets.transformations import grammar
from embedviz.papers.triplets.transformations.grammar import child, children, lemma
from embedviz.papers.triplets.transformations.nouns import kinds
from embedviz.papers.triplets.transformations.parsing import check_reading
from embedviz.papers.triplets.transformations.polarity import check_free_of_negation

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

# WordNet's sentence frames for each pattern: "Somebody ----s something" is 8, and so on.
_FRAMES = {"alone": {1, 2}, "object": {8, 9, 10, 11}, "clause": {26}, "to": {28}, "object to": {24}}
_DOMINANT_SHARE = 0.8
_LEAST_USES = 3
_LINKS = ("@", "~", "$")  # a step to a broader, a narrower or a grouped sense


def substitute_synonym(doc: Doc) -> str:
    check_reading(doc)
    root = grammar.main_verb(doc)
    verbs = [
        verb for verb in doc if verb.pos_ == "VERB" and verb.dep_ not in ("amod", "compound", "aux", "auxpass", "prep")
    ]
    grammar.refuse_if(not verbs, "Its only verb is “be”.")
    net = wordnet()
    for verb in sorted(verbs, key=lambda verb: verb != root):
        if synonym := _synonym(net, verb):
            if lemma(verb) in ("lift", "help") and (negator := grammar.negation(verb)):
                check_free_of_negation(negator)  # "not lift a finger" and "cannot help it" are idioms
            tag = "VBD" if verb.tag_ == "VBP" and _is_past(verb) else verb.tag_
            particle = dict.fromkeys(children(verb, "prt"), "")
            return grammar.edited(doc, particle | {verb: grammar.inflect(synonym, tag)})
    named = root if root in verbs else verbs[0]
    raise grammar.DoesNotApply(f"WordNet has no synonym that surely fits “{named}” here.")


def _is_past(verb: Token) -> bool:
    subject = child(verb, "nsubj")
    return subject is not None and grammar.is_past(verb, subject)


def _synonym(net: WordNet, verb: Token) -> str | None:
    name = " ".join([lemma(verb), *(particle.lower_ for particle in children(verb, "prt"))])
    pattern, target = _pattern(verb), child(verb, "dobj", "nsubjpass")
    later = (word.lower_ for word in verb.doc[verb.i + 1 :] if not (word.pos_ == "ADV" and word.lower_.endswith("ly")))
    following = next(later, "")
    if not verb.tag_.startswith("VB") or following == "-" or (verb.i and verb.nbor(-1).text == "-"):
        return None
    missed_particle = pattern == "object" and " " not in name and following in ("away", "back", "up", "down", "out")
    if missed_particle or following.endswith(("self", "selves")) or _is_form_unclear(verb):
        return None
    if name not in verb_choices():
        # A preposition may be the verb's own ("depend on"), and then need not suit its synonym.
        bound = (pattern == "alone" and child(verb, "prep")) or (verb.tag_ == "VBN" and not grammar.auxiliaries(verb))
        return None if bound or " " in name else _dominant_synonym(net, name, pattern)
    for choice in verb_choices()[name]:
        words, synonym = set(choice["with"].split()), choice["synonym"]
        fits = not words or (following in words if pattern == "alone" else target and words & kinds(net, target.lemma_))
        fits = fits or (pattern == "alone" and "." in words and not following.isalpha())
        # An added particle may neither meet another nor come before a pronoun.
        clash = " " in synonym and (
            following in ("up", "down", "still", "out", "around") or (target and target.tag_ == "PRP")
        )
        if choice["pattern"] == pattern and fits and not clash and synonym in relatives(net, name):
            return synonym
    return None


def _is_form_unclear(verb: Token) -> bool:
    """Whether the synonym could need another form than the verb's tag says, or could not take that form."""
    auxiliaries = grammar.auxiliaries(verb)
    # After 'd, "put" is an infinitive or a participle. In "is used to" and "is lost", the participle is an adjective.
    open_reading = any(map(grammar.is_ambiguous, auxiliaries))
    state = [aux.norm_ for aux in auxiliaries] in (["am"], ["is"], ["are"]) and verb.tag_ == "VBN"
    no_progressive = verb.tag_ == "VBG" and lemma(verb) in ("think", "see")
    state |= any(lemma(aux) == "get" for aux in auxiliaries)
    return open_reading or no_progressive or (state and not child(verb, "agent"))


def _pattern(verb: Token) -> str:
    has_object = child(verb, "dobj", "nsubjpass", "auxpass") is not None
    if child(verb, "dative", "oprd", "acomp", "attr") and not (has_object and child(verb, "dative")):
        return "other"
    if (clause := child(verb, "xcomp", "ccomp")) is None:
        return "object" if has_object else "alone"
    if any(aux.tag_ == "TO" for aux in clause.lefts):
        return "object to" if has_object or child(clause, "nsubj") else "to"
    return "clause" if clause.dep_ == "ccomp" and not has_object else "other"


@cache
def verb_choices() -> dict[str, list[dict[str, str]]]:
    choices: dict[str, list[dict[str, str]]] = {}
    with Path(__file__).with_name("verb_choices.tsv").open(encoding="utf-8", newline="") as table:
        for row in csv.DictReader((line for line in table if not line.startswith("#")), delimiter="\t", restval=""):
            choices.setdefault(row["verb"], []).append(row)
    return choices


@cache
def relatives(net: WordNet, verb: str) -> set[str]:
    """The verbs that share a sense with this one, or are one link away."""
    senses = [net.synset(offset, "v") for offset in net.senses(verb, "v")]
    linked = [net.synset(link.offset, "v") for sense in senses for link in sense.pointers if link.symbol in _LINKS]
    return {other for sense in senses + linked for other in sense.lemmas} - {verb}


@cache
def _dominant_synonym(net: WordNet, verb: str, pattern: str) -> str | None:
    if (sense := _dominant_sense(net, verb)) is None:
        return None
    synset = net.synset(sense, "v")
    fitting = {position for frame, position in synset.frames if frame in _FRAMES.get(pattern, ())}
    usable = [word for position, word in enumerate(synset.lemmas, 1) if fitting & {0, position}]
    options = [
        word for word in usable if word.isalpha() and word[:4] != verb[:4] and _dominant_sense(net, word) == sense
    ]
    return max(options, key=lambda word: net.uses(word, sense)) if options and verb in usable else None


def _dominant_sense(net: WordNet, verb: str) -> int | None:
    uses = {offset: net.uses(verb, offset) for offset in net.senses(verb, "v")}
    enough = max(_LEAST_USES, _DOMINANT_SHARE * sum(uses.values()))
    return next((offset for offset, count in uses.items() if count >= enough), None)
