"""Passives and swapped arguments, for a plain transitive clause and for "X asks Y to do Z"."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from embedviz.catalogue.wordnet import wordnet
from embedviz.papers.triplets.transformations import grammar, nouns
from embedviz.papers.triplets.transformations.grammar import SENTENCE_ADVERBS, child, children, lemma, refuse_if
from embedviz.papers.triplets.transformations.parsing import check_reading
from embedviz.papers.triplets.transformations.polarity import check_free_of_negation
from embedviz.text.steps.auxiliaries import verb_tags
from embedviz.text.steps.negation import total_uses

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_OBJECT_CASE = {"i": "me", "he": "him", "she": "her", "we": "us", "they": "them"}
_SUBJECT_CASE = {"me": "I", "him": "he", "her": "she", "us": "we", "them": "they"}
_ASKING = {"ask", "tell", "order", "urge", "invite", "persuade", "allow", "encourage", "force", "advise", "teach"}
_ASKING |= {"beg", "remind", "warn", "convince", "require", "instruct", "expect"}
# What follows these is a measure or a state, and nothing that is acted upon.
_NOT_ACTIONS = {"be", "have", "cost", "weigh", "lack", "become", "mean", "equal", "total", "last", "seem", "rise"}
_NOT_ACTIONS |= {"fall", "gain", "slip", "go", "come", "stand", "sit", "look", "say", "average", "remain", "get", "lie"}
_NOT_ACTIONS |= {"feel", "sound", "matter", "stay", "sleep", "arrive", "hope", "wish", "rain", "snow"}
_NO_PASSIVE = {"resemble", "fit", "suit", "want", "face", "include", "involve", "contain", "mark", "let", "feature"}
_NO_PASSIVE |= {"escape", "star", "represent"}
_MEASURES = {"percent", "%", "cent", "point", "mile", "year", "month", "week", "day", "hour", "minute", "time"}
_MEASURES |= {"indoors", "indoor", "outdoors", "outdoor", "dollar", "euro", "pound", "home", "way", "night"}
_MOTION = {"run", "walk", "climb", "speed", "slide", "ski", "snowboard", "skate", "skateboard", "jump", "grind", "ride"}
_IDIOMS = {("take", "place"), ("take", "part"), ("take", "effect")}
_IDIOMS |= {("take", "care"), ("make", "sense"), ("take", "turn")}
_IDIOMS |= {("take", "office"), ("decline", "comment"), ("make", "way"), ("give", "birth"), ("make", "face")}
_IDIOMS |= {("take", noun) for noun in ("shower", "bath", "nap", "walk", "break", "look", "seat", "rest", "while")}
_IDIOMS |= {("catch", "cold"), ("catch", "fire"), ("make", "friend"), ("make", "it"), ("pay", "attention")}
_IDIOMS |= {("lose", "track"), ("keep", "track"), ("lose", "touch"), ("lose", "count"), ("change", "mind")}
_IDIOM_VERBS = {"move", "lose", "keep", "take", "make", "give", "set", "leave", "catch", "change"}
_PATHS = {"into", "onto", "off", "to", "between", "through", "over", "across"}
_PATHS |= {"down", "up", "along", "around", "toward", "towards"}
_POSSESSIVES = {"his", "her", "its", "their"}


class _Clause(NamedTuple):
    before: Span
    subject: Token
    verb: Token
    object: Token
    object_words: Span
    particle: str
    after: Span  # without the closing punctuation


def passive(doc: Doc) -> str:
    clause = _transitive(doc)
    verb, after = clause.verb, clause.after
    wish = lemma(verb) in ("like", "love", "prefer") and any(aux.norm_ == "would" for aux in grammar.auxiliaries(verb))
    wish |= any(word.lower_ in ("rather", "sooner") for word in doc[: verb.i])
    refuse_if(wish or lemma(verb) in _NO_PASSIVE, f"“{lemma(verb)}” has no natural passive here.")
    _check_attachments(clause)
    middle = doc[clause.subject.right_edge.i + 1 : verb.i]
    auxiliaries = [aux for aux in grammar.auxiliaries(verb) if aux.lemma_ != "do"]
    refuse_if(verb.tag_ == "VBG" and len(auxiliaries) > 1, "Its passive would need “be being” or “been being”.")
    tensed = grammar.finite(verb)
    chain = [*map(grammar.full_form, auxiliaries), {"VBG": "being", "VBN": "been"}.get(verb.tag_, "be")]
    if tensed.tag_ != "MD":
        first = "be" if not auxiliaries or chain[0] in ("am", "is", "are", "was", "were") else "have"
        chain[0] = grammar.agreeing(first, grammar.is_past(tensed, clause.subject), clause.object)
    adverbs = [word for word in middle if word not in grammar.auxiliaries(verb)]
    manner = [word.norm_ for word in adverbs if word.norm_.endswith("ly") and word.norm_ not in SENTENCE_ADVERBS]
    early = [word.norm_ for word in adverbs if word.norm_ not in manner]
    done = [chain[0], *early, *chain[1:], *manner, grammar.inflect(lemma(verb), "VBN"), clause.particle]
    agent = f"by {_in_case(grammar.phrase(clause.subject), clause.subject, _OBJECT_CASE)}"
    # "Put into a pan by a man" reads better than the reverse, but after a clause "by" would belong to that clause.
    simple = all(word.pos_ not in ("VERB", "AUX", "PUNCT", "SCONJ") and word.lower_ != "by" for word in after)
    agent_first = len(after) > 8 or after.text in ("too", "as well", "yet")
    ending = [after.text, agent] if simple and not agent_first else [agent, after.text]
    subject = _in_case(clause.object_words, clause.object, _SUBJECT_CASE)
    return grammar.assemble(doc, [_opening(clause, subject), *done, *ending, doc[after.end :].text])


def _check_attachments(clause: _Clause) -> None:
    """Decline where the parser may have attached a phrase to the wrong word, since the passive would move it."""
    verb, doc = clause.verb, clause.verb.doc
    for word in doc[clause.object.i + 1 :]:
        loose = word.tag_ == "VBG" and word.dep_ in ("acl", "advcl") and not child(word, "nsubj", "mark")
        refuse_if(loose, f"It is unclear whom “{word}” describes.")
    refuse_if(
        lemma(verb) == "tell" and "to" not in [word.lower_ for word in clause.after[:2]], "It only reports speech."
    )
    filling = lemma(verb) in ("fill", "cover", "load") and "with" in [word.lower_ for word in clause.object_words]
    refuse_if(filling or len(clause.object_words) > 10, "It is unclear where the object ends.")
    refuse_if(len(grammar.phrase(clause.subject)) > 10 and len(clause.after), "Its subject is too long to move inside.")
    refuse_if(clause.subject.right_edge.text.endswith("."), "Its subject ends in an abbreviation.")


def swap_arguments(doc: Doc) -> str:
    clause = _transitive(doc)
    verb, old = clause.verb, grammar.phrase(clause.subject)
    refuse_if(old.text.lower() == clause.object_words.text.lower(), "Its subject and object are the same words.")
    refuse_if(lemma(verb) in ("meet", "marry", "resemble"), f"“{lemma(verb)}” means the same both ways.")
    tensed = grammar.finite(verb)
    forms = {aux: grammar.full_form(aux) for aux in grammar.auxiliaries(verb)}
    past = grammar.is_past(tensed, clause.subject)
    if tensed.tag_ != "MD" and (not past or tensed.lemma_ == "be"):
        if forms.get(tensed) in ("has", "have"):
            base = "have"
        else:
            base = lemma(verb) if tensed == verb else tensed.lemma_
        forms[tensed] = grammar.agreeing(base, past, clause.object)
    verbs = [forms.get(word, "not" if word.norm_ == "not" else word.text) for word in doc[old.end : verb.i + 1]]
    new_subject = _in_case(clause.object_words, clause.object, _SUBJECT_CASE)
    new_object = _in_case(old, clause.subject, _OBJECT_CASE)
    # A pronoun goes before a particle: "picks her up".
    objects = [new_object, clause.particle] if clause.subject.tag_ == "PRP" else [clause.particle, new_object]
    return grammar.assemble(doc, [_opening(clause, new_subject), *verbs, *objects, doc[clause.after.start :].text])


def _opening(clause: _Clause, subject: str) -> str:
    return "".join(word.text_with_ws for word in clause.before) + subject


def _transitive(doc: Doc) -> _Clause:
    check_reading(doc)
    subject, verb = grammar.statement(doc)
    refuse_if(subject.dep_ == "nsubjpass" or child(verb, "auxpass"), "It is passive already.")
    target = _object(verb)
    refuse_if(subject.dep_ != "nsubj" or subject.i > verb.i, "Its subject is not a plain noun phrase.")
    refuse_if(lemma(verb) in _NOT_ACTIONS, f"“{lemma(verb)}” does not act on an object here.")
    refuse_if(subject.lower_ == "it" and lemma(verb) in ("take", "make"), "“it” stands for nothing that acts.")
    if negator := grammar.negation(verb):
        check_free_of_negation(negator)
    refuse_if(grammar.joined_verbs(verb), "Its subject has a second verb.")
    second = children(verb, "dative", "oprd") + children(verb, "dobj")[1:]
    refuse_if(any(word.pos_ != "ADP" for word in second), "The verb has two objects.")
    refuse_if(any(word.i < verb.i for word in children(verb, "advcl", "ccomp")), "It opens with another clause.")
    for other in children(verb, "advcl", "xcomp", "ccomp"):
        bare = other.dep_ == "ccomp" and not any(word.tag_ == "TO" or word.dep_ == "mark" for word in other.lefts)
        refuse_if(bare, "It is unclear where the object ends.")
        refuse_if(lemma(verb) not in _ASKING and not child(other, "mark"), f"“{other}” depends on who the subject is.")
    refuse_if(_is_result(target), f"“{target}” says what the object becomes.")
    measure = target.lemma_ in _MEASURES or target.pos_ not in ("NOUN", "PROPN", "PRON")
    measure |= target.lower_.endswith("wards") and target.lower_ not in ("awards", "rewards")
    measure |= target.lower_ in ("lot", "bit", "little") and not child(target, "prep")
    refuse_if(measure or (lemma(verb), target.lemma_) in _IDIOMS, f"“{target}” is not a thing that is acted on.")
    words = _object_words(target)
    # In "is playing a guitar and singing", the parser can take "singing" for a second object.
    joined = re.search(r" and (?:is |are )?(\w+ing)\b", doc[verb.i :].text)
    refuse_if(verb.tag_ == "VBG" and joined and verb_tags(joined[1]), "Its subject has a second verb.")
    # A counted noun without an article is part of a set phrase, as in "move house" and "lose track".
    bare = target.tag_ == "NN" and not target.n_lefts and lemma(verb) in _IDIOM_VERBS and nouns.is_counted(target)
    refuse_if(bare, f"“{lemma(verb)} {target}” is a set phrase.")
    particle = child(verb, "prt")
    refuse_if(particle and lemma(verb) in _MOTION, f"“{particle} {words}” is a path, and no object.")
    gap = [word for word in doc[verb.i + 1 : words.start] if word != particle]
    refuse_if(gap or words.start <= verb.i, "Other words stand between the verb and its object.")
    stop = words.end + 1 if particle and particle.i == words.end else words.end
    refuse_if(particle and particle.i >= stop, "The verb's particle is far from it.")
    _check_movable(grammar.phrase(subject), verb, words)
    after = doc[stop : max(stop, grammar.content_end(doc))]
    _check_rest(after)
    return _Clause(doc[: subject.left_edge.i], subject, verb, target, words, particle.text if particle else "", after)


def _object(verb: Token) -> Token:
    if target := child(verb, "dobj"):
        return target
    clause = child(verb, "ccomp")  # the parser often reads "Y to do Z" as one clause
    request = lemma(verb) in _ASKING and clause and any(aux.tag_ == "TO" for aux in clause.lefts)
    if request and clause and (target := child(clause, "nsubj")):
        return target
    raise grammar.DoesNotApply("The parser found no direct object.")


def _is_result(noun: Token) -> bool:
    """In "painted the house red", the parser takes the adjective for the object."""
    after_noun = noun.i > 0 and noun.nbor(-1).pos_ == "NOUN"
    return after_noun and total_uses(wordnet(), noun.lower_, "a") > total_uses(wordnet(), noun.lower_, "n")


def _object_words(noun: Token) -> Span:
    """The parser often attaches "into a pan" to the object, when it belongs to the verb and must stay behind."""
    verb = lemma(noun.head)
    placing = verb in ("put", "place", "pour", "drop", "lay", "add", "remove", "take", "spread", "sprinkle", "ride")
    for word in noun.rights:
        request = verb in _ASKING and word.left_edge.tag_ == "TO"
        amount = any(part.like_num for part in word.subtree) and word.lower_ == "to"  # "5 cents to 25 cents"
        path = word.dep_ == "prep" and word.lower_ != "of" and (word.lower_ in _PATHS or placing)
        if request or (path and not amount):
            return noun.doc[noun.left_edge.i : word.left_edge.i]
    return grammar.phrase(noun)


def _check_movable(subject: Span, verb: Token, target: Span) -> None:
    doc = verb.doc
    between = doc[subject.end : verb.i]
    refuse_if(any(word.dep_ not in ("aux", "neg", "advmod") for word in between), "Its subject has an aside.")
    refuse_if(any(word.lower_ in ("all", "both", "each") for word in between), "A word after the subject counts it.")
    for words in (subject, target):
        tangled = any(word.text in ",:;" or word.text in ("--", "—") for word in words) or not grammar.balanced(
            words.text
        )
        refuse_if(tangled or len(words) > 14, f"“{words[:6]}…” is too involved to move.")
        for word in words:
            scoped = word.lower_ in (*grammar.NEGATIVE_WORDS, "not") or word.lower_.startswith("any")
            refuse_if(scoped, f"“{word}” would change its meaning if it moved.")
    for word in doc[verb.i :]:
        bound = word.lower_.endswith(("self", "selves")) or (word.lower_ == "other" and word.nbor(-1).lower_ == "each")
        bound |= (
            word.tag_ == "PRP$"
            and word.lower_ in _POSSESSIVES
            and (word.i < target.end or not child(verb, "ccomp", "xcomp"))
        )
        refuse_if(bound, f"“{word}” may point back to the subject.")


def _check_rest(after: Span) -> None:
    if len(after) and after[0].pos_ in ("AUX", "VERB", "NUM", "ADJ", "NOUN", "DET", "SYM"):
        time = "npadvmod" in (after[0].dep_, after[0].head.dep_) and after[0].pos_ in ("ADJ", "NOUN", "DET")
        refuse_if(not time, "It is unclear where the object ends.")
    for word in after:
        refuse_if(word.dep_ == "pcomp" and word.tag_ == "VBG", f"“{word}” depends on who the subject is.")


def _in_case(words: Span, head: Token, forms: dict[str, str]) -> str:
    pronouns = {word for word in (head, *head.conjuncts) if word.tag_ in ("PRP", "PRP$") and word.lower_ in forms}
    if not pronouns:
        return grammar.inner_text(words)
    parts = (
        forms[word.lower_] if word in pronouns else grammar.inner_text(word.doc[word.i : word.i + 1]) for word in words
    )
    return "".join(part + word.whitespace_ for part, word in zip(parts, words, strict=True)).strip()
