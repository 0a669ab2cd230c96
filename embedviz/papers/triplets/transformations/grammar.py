"""What the transformations share: reading a parse, inflecting verbs, and putting text back together."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

import regex

from embedviz.papers.triplets.transformations.nouns import SAME_IN_PLURAL, is_plural
from embedviz.text.steps.auxiliaries import verb_tags

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
FINITE = ("VBZ", "VBP", "VBD", "MD")
NEGATIVE_WORDS = {"no", "nobody", "nothing", "none", "neither", "nor", "nowhere", "hardly", "barely", "scarcely"}
NEGATIVE_WORDS |= {"seldom", "rarely"}
# These comment on the whole clause, so they stand before "not" and right after the first auxiliary.
SENTENCE_ADVERBS = {"also", "still", "probably", "apparently", "certainly", "reportedly", "currently", "now", "perhaps"}
SENTENCE_ADVERBS |= {"therefore", "sometimes", "definitely", "clearly", "obviously", "hopefully", "maybe", "surely"}
_USUAL_FORMS = {"waked": "woken", "quitted": "quit", "born": "borne"}  # where the lexicon lists a rare form first
_EITHER_NUMBER = SAME_IN_PLURAL | {"family", "team", "couple", "band", "government"}
_QUESTION = re.compile(
    r"""(?:(?:what|where|when|why|how|who|which)(?:\ [a-z]+)?\ )?
        (?: am | is | are | was | were | does | did | has | can | ca | could | will | wo | would | shall | should
          | may | might | must | (?:do|have)(?=\ (?:n't\ )?(?:i|you|we|they)\b) )\b
      | (?:what|where|when|how)\ ' | (?:who|why)\b""",
    re.VERBOSE,
)


class DoesNotApply(Exception):
    """The message says why, in a sentence for the user."""


def refuse_if(condition: object, reason: str) -> None:
    if condition:
        raise DoesNotApply(reason)


def check_sentence(doc: Doc, max_characters: int) -> None:
    from lemminflect import getAllLemmas

    refuse_if(len(doc.text) > max_characters, "The text is too long to be one sentence.")
    words = [token for token in doc if token.is_alpha]
    # Names in the Latin alphabet say nothing about the language, so they are left out.
    judged = [word for word in words if not regex.match(r"(?=\p{Latin})\p{Lu}", word.text) or word.pos_ != "PROPN"]
    unknown = [
        word for word in judged if not (word.is_stop or word.lower_ in ("gon", "na", "nt") or getAllLemmas(word.norm_))
    ]
    # Beside English function words, one unknown word is more likely a typing mistake than another language.
    allowed = 1 if any(word.is_stop for word in words) else 0
    foreign = not judged or (len(unknown) > allowed and len(unknown) >= 0.4 * len(judged))
    refuse_if(foreign, "This does not look like an English sentence.")
    refuse_if(len(list(doc.sents)) > 1, "The parser reads this as more than one sentence.")


def children(token: Token, *relations: str) -> list[Token]:
    return [child for child in token.children if child.dep_ in relations]


def child(token: Token, *relations: str) -> Token | None:
    return next(iter(children(token, *relations)), None)


def phrase(token: Token) -> Span:
    return token.doc[token.left_edge.i : token.right_edge.i + 1]


def main_verb(doc: Doc) -> Token:
    root = doc[:].root
    refuse_if(root.pos_ not in ("VERB", "AUX"), "The parser found no main verb.")
    return root


def statement(doc: Doc) -> tuple[Token, Token]:
    """The subject and the main verb of a sentence that is no question and no command."""
    verb = main_verb(doc)
    refuse_if(is_question(doc), "It is a question.")
    refuse_if(doc[0].lower_ in ("what", "how"), "It is a question or an exclamation.")
    if (subject := child(verb, *SUBJECTS)) is None:
        raise DoesNotApply("The parser found no subject.")
    refuse_if(any(aux.i < subject.i for aux in auxiliaries(verb)), "The subject comes after its verb.")
    return subject, verb


def is_question(doc: Doc) -> bool:
    """Without a closing mark, the order of the first words decides."""
    if doc[-1].is_punct:
        return doc.text.endswith("?")
    return _QUESTION.match(" ".join(word.lower_ for word in doc)) is not None


def auxiliaries(verb: Token) -> list[Token]:
    return [aux for aux in children(verb, "aux", "auxpass") if aux.i < verb.i]


def verb_group(verb: Token) -> list[Token]:
    """The verb after its auxiliaries, as in "has been eating"."""
    return [*auxiliaries(verb), verb]


def finite(verb: Token) -> Token:
    """The word that carries the clause's tense."""
    first = verb_group(verb)[0]
    refuse_if(first.tag_ not in FINITE, "The parser found no verb with a tense.")
    return first


def negation(verb: Token) -> Token | None:
    return next((word for each in [verb, *auxiliaries(verb)] for word in children(each, "neg")), None)


def joined_verbs(verb: Token) -> list[Token]:
    """The verbs that share this one's subject, as "left" does in "She ate and left"."""
    return [other for other in verb.conjuncts if other.i > verb.i and not child(other, *SUBJECTS)]


def lemma(verb: Token) -> str:
    """spaCy's lemma, unless the word is no form of it: it takes "singing" from "singe"."""
    from lemminflect import getAllInflections, getAllLemmas

    options = getAllLemmas(verb.norm_, "VERB").get("VERB", ())
    guess = verb.lemma_.lower()
    forms = {form for some in getAllInflections(guess, "VERB").values() for form in some}
    return guess if verb.norm_ in forms or not options else options[0]


def inflect(verb: str, tag: str) -> str:
    from lemminflect import getInflection

    head, space, particle = verb.partition(" ")
    form = head if tag in ("VB", "VBP") else getInflection(head, tag)[0]
    return _USUAL_FORMS.get(form, form) + space + particle


def full_form(aux: Token) -> str:
    refuse_if(is_ambiguous(aux), f"“{aux}” can stand for more than one verb here.")
    return aux.norm_


def is_ambiguous(aux: Token) -> bool:
    """As in "he'd put it there", which can be "had put" or "would put"."""
    return aux.norm_ in ("'s", "'d")


def agrees(subject: Token, verb: Token) -> bool:
    """False only where the subject and the tensed verb clearly differ in number."""
    tensed = verb_group(verb)[0]
    if subject.pos_ != "NOUN" or tensed.pos_ != "VERB" or child(subject, "prep", "conj", "nummod", "appos"):
        return True
    if subject.lower_ in _EITHER_NUMBER:
        return True
    tags = verb_tags(tensed.lower_)
    return "VBD" in tags or ("VBP" if is_plural(subject) else "VBZ") in tags or tensed.tag_ not in ("VBP", "VBZ")


def agreeing(verb: str, past: bool, subject: Token) -> str:
    """The verb's finite form after this subject."""
    plural = is_plural(subject)
    speaker = subject.lower_ in ("i", "me") and not plural
    if verb == "be":
        return "am" if speaker and not past else form_of_be(past, plural)
    if past:
        return inflect(verb, "VBD")
    return inflect(verb, "VBP" if plural or speaker else "VBZ")


def form_of_be(past: bool, plural: bool) -> str:
    if past:
        return "were" if plural else "was"
    return "are" if plural else "is"


def do_support(verb: Token, subject: Token) -> str:
    if is_past(verb, subject):
        return "did"
    return "does" if verb.tag_ == "VBZ" else "do"


def is_past(verb: Token, subject: Token) -> bool:
    # The tagger often takes "cut" and "put" for the present tense, which after "she" would be "cuts" and "puts".
    third_singular = subject.lower_ not in ("i", "who") and not is_plural(subject)
    tags = verb_tags(verb.norm_)
    return verb.tag_ == "VBD" or (verb.tag_ == "VBP" and "VBD" in tags and (third_singular or "VBP" not in tags))


def inner_text(words: Span) -> str:
    """The words as they are written in the middle of a sentence."""
    from lemminflect import getAllLemmas

    first = next((word for word in words.doc if not word.is_punct), None)
    if not len(words) or first is None or words[0] != first:
        return words.text
    is_name = first.pos_ == "PROPN" or first.text == "I" or first.text[1:] != first.lower_[1:]
    is_name |= not (first.is_stop or first.like_num or getAllLemmas(first.lower_))
    return words.text if is_name else first.lower_ + words.text[len(first) :]


def capitalised(text: str) -> str:
    return regex.sub(r"^([\"'“‘(]*)(\p{Ll})(?!\p{Lu})", lambda match: match[1] + match[2].upper(), text)


def assemble(doc: Doc, parts: Iterable[str]) -> str:
    """Parts as one sentence, which begins with a capital unless the original was typed without."""
    text = re.sub(r" +([,.;:!?])(?=\s|$|[\"”])", r"\1", " ".join(" ".join(parts).split()))
    text = re.sub(r"\bcan not\b", "cannot", text)
    return text if doc.text[0].islower() else capitalised(text)


def edited(doc: Doc, edits: dict[Token, str]) -> str:
    """The sentence with some words replaced. An empty string removes a word."""
    text = ""
    for token in doc:
        if token not in edits:
            text += token.text_with_ws
            continue
        new = edits[token]
        if token.is_title and token.text != "I":
            new = capitalised(new)
        attached = token.i and not doc[token.i - 1].whitespace_ and doc[token.i - 1].is_alpha  # as in "it's"
        if attached and not new.startswith("'"):
            text += " "
        text += new + token.whitespace_
    return assemble(doc, [text])


def content_end(doc: Doc) -> int:
    """Where the closing punctuation begins."""
    return len(doc) - 1 if doc[-1].text in (".", "!", "?") else len(doc)


def balanced(text: str) -> bool:
    return text.count('"') % 2 == 0 and all(text.count(a) == text.count(b) for a, b in ("()", "[]", "“”"))
